//! Why a tool call is refused, in words for the model: what was wrong, and what to do next.

use crate::modules::MODULES;
use crate::quote::quote;
use inlay_core::arguments::{Fault, Tool};
use inlay_core::decoder::{DecodeError, Value};
use inlay_core::limits::{JSON_DEPTH, Limit, clip};

/// It ends whatever says that a call was cut. A host that knows the cause can put that in its place.
pub const CUT_ADVICE: &str =
    "If it is still wanted, send it again: a smaller one, if the reply reached your length limit.";
/// How much of a bad value an error repeats.
const ECHO_BYTES: usize = 60;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ToolError {
    #[error("{}", describe(.0))]
    Arguments(Fault),
    /// The argument JSON never closed.
    #[error(
        "The arguments ended early, after {source_bytes} bytes of source, so the widget is incomplete \
         and its scripts did not run. {CUT_ADVICE}"
    )]
    Incomplete { source_bytes: usize },
    #[error(
        "`modules` must list names from: {}. It held {}. Call again with those names only.",
        MODULES.map(|(name, _)| name).join(", "),
        quote(clip(.0, ECHO_BYTES))
    )]
    UnknownModule(String),
    #[error("There is no tool named {}. Use one of the tools on offer.", quote(clip(.0, ECHO_BYTES)))]
    UnknownTool(String),
    #[error("`replaces` is {0} Call again with one of them, or without `replaces`.")]
    UnknownWidget(UnknownWidget),
}

/// An id that names no widget. Its text goes on from the name of the argument that held it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "{}, which is not a widget {} Valid ids: {}.",
    quote(.id),
    if *.is_history_partial { NOT_HERE } else { "of this conversation." },
    if .valid.is_empty() { "none yet".to_owned() } else { .valid.join(", ") }
)]
pub struct UnknownWidget {
    pub(crate) id: String,
    pub(crate) valid: Vec<String>,
    pub(crate) is_history_partial: bool,
}

/// The conversation may well have such a widget, from before the server last started.
const NOT_HERE: &str = "that this server has. If the server has restarted since, send the whole source with show_widget.";

pub(crate) fn describe(fault: &Fault) -> String {
    match *fault {
        Fault::TooLarge { limit, actual } => {
            let simplify = "Simplify the widget or split it in two, and call again.";
            let (field, advice) = match limit {
                Limit::ShowSource => (Tool::ShowWidget.source_key(), simplify),
                Limit::RenderSource => (Tool::RenderWidget.source_key(), simplify),
                Limit::RawArguments => ("arguments", simplify),
                Limit::Title => ("title", "Shorten it to a few words, and call again."),
            };
            format!("`{field}` is {actual} bytes; the limit is {} bytes. {advice}", limit.bytes())
        }
        Fault::Blank { key } => {
            format!("`{key}` is required, but was missing or blank. Call again with it filled in.")
        }
        Fault::NotText { key, found } => {
            let found = match found {
                Value::Null => "null",
                Value::Bool(_) => "a boolean",
                Value::Number(_) => "a number",
                Value::Array => "an array",
                Value::Object => "an object",
            };
            format!("`{key}` must be a string, but was {found}. Call again with one string.")
        }
        Fault::Malformed(DecodeError::UnescapedQuote { position, found }) => format!(
            "The arguments are not valid JSON: {found:?} follows a string at character \
             {position}. Escape each double quote inside the source as \\\", and call again."
        ),
        Fault::Malformed(
            DecodeError::Unexpected { position, found }
            | DecodeError::NotAnObject { position, found },
        ) => format!(
            "The arguments are not a valid JSON object: unexpected {found:?} at character \
             {position}. Call again with one JSON object, escaping quotes inside its strings."
        ),
        Fault::Malformed(DecodeError::TooDeep { position }) => format!(
            "The arguments reach {} levels of nesting at character {position}; the limit is \
             {JSON_DEPTH}. Call again with one flat object.",
            JSON_DEPTH + 1,
        ),
    }
}
