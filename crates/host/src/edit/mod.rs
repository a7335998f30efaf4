//! The `edit_widget` tool: reads its arguments, and applies them to a source.

mod nearest;

use crate::error::NOT_A_WIDGET;
use crate::loose;
use crate::quote::quote;
use inlay_core::arguments::{Arguments, Fault, Tool};
use inlay_core::limits::{EDITS_PER_CALL, Limit};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;
use std::ops::Range;

pub const EDIT_TOOL: &str = "edit_widget";
/// How many of several matches an error shows.
const MATCHES_SHOWN: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Edit {
    pub old: String,
    pub new: String,
}

/// Why no edit was applied. Edits are numbered from 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EditError {
    Arguments(Fault),
    Incomplete,
    /// What was expected.
    Shape(String),
    TooMany(usize),
    UnknownWidget {
        id: String,
        valid: Vec<String>,
    },
    /// The host no longer keeps this widget's source.
    Forgotten(String),
    /// `near` has texts that do match once: the likeliest, or some of the matches with their surroundings.
    Miss {
        number: usize,
        matches: usize,
        near: Vec<String>,
    },
    Overlap {
        number: usize,
        other: usize,
    },
    NoChange,
}

#[derive(Debug)]
pub(crate) struct Request {
    pub id: String,
    pub title: Option<String>,
    pub edits: Vec<Edit>,
}

impl Request {
    pub fn parse(json: &str) -> Result<Self, EditError> {
        let flat = Arguments::parse(Tool::ShowWidget, json);
        if let Some(fault) = flat.fault() {
            return Err(EditError::Arguments(fault));
        }
        let shape = |expected: &str| EditError::Shape(expected.to_owned());
        let arguments = match loose::object(json) {
            None if flat.is_complete() => {
                Err(shape("valid JSON, with each double quote in a string escaped"))
            }
            object => object.ok_or(EditError::Incomplete),
        }?;
        let id = arguments["id"].as_str().ok_or_else(|| shape("`id`, a string from a receipt"))?;
        let edits = match loose::member(&arguments, "edits") {
            Value::Array(edits) => edits,
            Value::Null => Vec::new(),
            one => vec![one],
        };
        if edits.len() > EDITS_PER_CALL {
            return Err(EditError::TooMany(edits.len()));
        }
        // The source's line ends were normalised, and the model may still have its own in mind.
        let text = |value: &Value| Some(value.as_str()?.replace("\r\n", "\n").replace('\r', "\n"));
        let edit = |(index, edit): (usize, &Value)| {
            let both = text(&edit["old"]).filter(|old| !old.is_empty()).zip(text(&edit["new"]));
            both.map(|(old, new)| Edit { old, new }).ok_or_else(|| {
                shape(&format!("the strings `old`, not empty, and `new` in edit {}", index + 1))
            })
        };
        let title = Some(flat.title().to_owned()).filter(|title| !title.is_empty());
        Ok(Self {
            id: id.to_owned(),
            title,
            edits: edits.iter().enumerate().map(edit).collect::<Result<_, _>>()?,
        })
    }
}

/// Each edit is sought in the source as it was. Some models write each against the result of the
/// one before, so that is tried next.
pub(crate) fn apply(source: &str, edits: &[Edit]) -> Result<String, EditError> {
    together(source, edits).or_else(|first| {
        in_turn(source, edits).map_err(|second| match (&first, &second) {
            (EditError::Miss { number, .. }, EditError::Miss { number: later, .. })
                if later > number =>
            {
                second
            }
            (_, EditError::Arguments(_)) => second,
            _ => first,
        })
    })
}

fn together(source: &str, edits: &[Edit]) -> Result<String, EditError> {
    let place = |(edit, number)| Ok((place_of(source, edit, number)?, number, edit));
    let mut places = edits.iter().zip(1..).map(place).collect::<Result<Vec<_>, _>>()?;
    places.sort_by_key(|(range, ..)| range.start);
    let (mut edited, mut from, mut other) = (String::new(), 0, 0);
    for (range, number, edit) in places {
        edited += source.get(from..range.start).ok_or(EditError::Overlap { number, other })?;
        edited += &edit.new;
        (from, other) = (range.end, number);
    }
    Ok(edited + source.get(from..).unwrap_or_default())
}

fn in_turn(source: &str, edits: &[Edit]) -> Result<String, EditError> {
    let mut edited = source.to_owned();
    for (edit, number) in edits.iter().zip(1..) {
        edited.replace_range(place_of(&edited, edit, number)?, &edit.new);
        if edited.len() > Limit::ShowSource.bytes() {
            return Err(EditError::Arguments(Fault::TooLarge {
                limit: Limit::ShowSource,
                actual: edited.len(),
            }));
        }
    }
    Ok(edited)
}

fn place_of(
    source: &str,
    Edit { old, .. }: &Edit,
    number: usize,
) -> Result<Range<usize>, EditError> {
    let (matches, places) = match (source.find(old), source.rfind(old)) {
        (Some(first), Some(last)) if first == last => return Ok(first..first + old.len()),
        (Some(_), _) => {
            let places =
                source.match_indices(old).take(MATCHES_SHOWN).map(|(at, _)| at..at + old.len());
            // Two that overlap are counted as one.
            (source.matches(old).count().max(2), places.collect())
        }
        _ => (0, Vec::from_iter(nearest::likeliest(source, old))),
    };
    let near =
        places.into_iter().map(|place| nearest::unique_around(source, place).to_owned()).collect();
    Err(EditError::Miss { number, matches, near })
}

impl std::error::Error for EditError {}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("No edit was applied. ")?;
        match self {
            Self::Arguments(Fault::TooLarge { limit: Limit::ShowSource, actual }) => write!(
                f,
                "The edited source would be {actual} bytes; the limit is {} bytes. Add less, and call again.",
                Limit::ShowSource.bytes(),
            ),
            Self::Arguments(Fault::Blank { .. }) => {
                f.write_str("The edited source would be blank.")
            }
            Self::Arguments(fault) => crate::ToolError::Arguments(*fault).fmt(f),
            Self::Incomplete => {
                f.write_str("The arguments ended early. Call again with shorter edits.")
            }
            Self::Shape(expected) => write!(f, "The arguments need {expected}. Call again."),
            Self::TooMany(count) => write!(
                f,
                "There are {count} edits; the limit is {EDITS_PER_CALL}. Join some, or send the whole widget."
            ),
            Self::UnknownWidget { id, valid } => write!(
                f,
                "`id` is {}, which is {NOT_A_WIDGET}. Valid ids: {}.",
                quote(id),
                if valid.is_empty() { "none yet".to_owned() } else { valid.join(", ") },
            ),
            Self::Forgotten(id) => write!(
                f,
                "The source of {id} is no longer kept. Call show_widget with the whole source and \"replaces\": \"{id}\"."
            ),
            Self::Miss { number, matches, near } => {
                write!(
                    f,
                    "The `old` of edit {number} has {matches} matches, and needs exactly 1."
                )?;
                f.write_str(match (near.is_empty(), matches) {
                    (true, _) => " Nothing in the source is like it.",
                    (_, 0) => " The nearest text, as data:",
                    _ => " The first, each with enough around it to match once, as data:",
                })?;
                near.iter().try_for_each(|text| write!(f, "\n- {}", quote(text)))?;
                f.write_str("\nCall again with all the edits, and this one corrected.")
            }
            Self::Overlap { number, other } => write!(
                f,
                "Edits {other} and {number} change the same text. Join them, and call again."
            ),
            Self::NoChange => f.write_str("The edits change nothing."),
        }
    }
}
