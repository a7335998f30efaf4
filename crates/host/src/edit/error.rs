//! Why no edit was applied, in words for the model.

use super::state::STATE_BYTES;
use crate::error::{CUT_ADVICE, UnknownWidget, describe};
use crate::quote::quote;
use inlay_core::arguments::Fault;
use inlay_core::limits::{EDITS_PER_CALL, Limit};

/// Edits are numbered from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum EditError {
    #[error("{UNAPPLIED} {}", describe_result(.0))]
    Arguments(Fault),
    #[error("{UNAPPLIED} The arguments ended early. {CUT_ADVICE}")]
    Incomplete,
    /// What was expected.
    #[error("{UNAPPLIED} The arguments need {0}. Call again.")]
    Shape(String),
    #[error(
        "{UNAPPLIED} There are {0} edits; the limit is {EDITS_PER_CALL}. Join some, or send the whole widget."
    )]
    TooMany(usize),
    #[error(
        "{UNAPPLIED} `state` is {0} bytes of JSON; the limit is {STATE_BYTES} bytes. Give only the keys \
         that must change, and call again."
    )]
    StateTooLarge(usize),
    #[error("{UNAPPLIED} `id` is {0}")]
    UnknownWidget(UnknownWidget),
    #[error(
        "{UNAPPLIED} The source of {0} is no longer kept. Call show_widget with the whole source and \
         \"replaces\": \"{0}\"."
    )]
    Forgotten(String),
    #[error(
        "{UNAPPLIED} The data of {0} is no longer in the conversation. Call show_widget with the whole \
         source, its `data`, and \"replaces\": \"{0}\"."
    )]
    DataGone(String),
    /// `near` has texts that do match once: the likeliest, or some of the matches with their surroundings.
    #[error(
        "{UNAPPLIED} The `old` of edit {number} has {matches} matches, and needs exactly 1. {}\n\
         Call again with all the edits, and this one corrected.",
        describe_near(*.matches, .near)
    )]
    Miss { number: usize, matches: usize, near: Vec<String> },
    #[error(
        "{UNAPPLIED} Edits {other} and {number} change the same text. Join them, and call again."
    )]
    Overlap { number: usize, other: usize },
    #[error("{UNAPPLIED} The edits change nothing.")]
    NoChange,
}

const UNAPPLIED: &str = "No edit was applied.";

fn describe_result(fault: &Fault) -> String {
    match fault {
        Fault::TooLarge { limit: Limit::ShowSource, actual } => format!(
            "The edited source would be {actual} bytes; the limit is {} bytes. Add less, and call again.",
            Limit::ShowSource.bytes(),
        ),
        Fault::Blank { .. } => "The edited source would be blank.".to_owned(),
        _ => describe(fault),
    }
}

fn describe_near(matches: usize, near: &[String]) -> String {
    let lead = match (near, matches) {
        ([], _) => "Nothing in the source is like it.",
        (_, 0) => "The nearest text, as data:",
        _ => "The first, each with enough around it to match once, as data:",
    };
    near.iter().fold(lead.to_owned(), |text, near| format!("{text}\n- {}", quote(near)))
}
