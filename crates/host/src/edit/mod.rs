//! The `edit_widget` tool: reads its arguments, and applies them to a source.

mod error;
mod nearest;
mod state;

use crate::loose;
pub(crate) use error::EditError;
use inlay_core::arguments::{Arguments, Fault, Tool};
use inlay_core::limits::{EDITS_PER_CALL, Limit};
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub(crate) use state::STATE_BYTES;
pub use state::StateChange;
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

/// A whole widget, as the arguments of a `show_widget` call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EditedArguments {
    pub title: String,
    pub widget_code: String,
}

impl EditedArguments {
    pub fn new(title: &str, widget_code: &str) -> Self {
        Self { title: title.to_owned(), widget_code: widget_code.to_owned() }
    }

    /// From the argument JSON of an accepted `show_widget` call.
    pub fn read(json: &str) -> Self {
        let arguments = Arguments::parse(Tool::ShowWidget, json);
        Self::new(arguments.title(), arguments.source().text())
    }

    /// What an accepted edit made of it, for a host that has not stored the result. `json` is the
    /// edit's arguments.
    pub fn after_edit(&self, json: &str) -> Option<Self> {
        let after = Request::parse(json).and_then(|request| request.apply_to(self)).ok()?;
        Some(Self::read(&after.to_json()))
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

/// It is only for the user to read, so one of another type is passed over.
pub(crate) fn summary_of(json: &str) -> Option<String> {
    Some(loose::object(json)?["summary"].as_str()?.to_owned())
}

#[derive(Debug)]
pub(crate) struct Request {
    pub id: String,
    pub title: Option<String>,
    pub edits: Vec<Edit>,
    /// Its error refuses a new call, and not one that was accepted before edits had `state`.
    pub state: Result<Option<StateChange>, EditError>,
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
            state: StateChange::read(&arguments),
        })
    }

    pub fn apply_to(&self, before: &EditedArguments) -> Result<EditedArguments, EditError> {
        let title = self.title.as_ref().unwrap_or(&before.title).clone();
        Ok(EditedArguments { title, widget_code: apply(&before.widget_code, &self.edits)? })
    }
}

/// Each edit is sought in the source as it was. Some models write each against the result of the
/// one before, so that is tried next.
fn apply(source: &str, edits: &[Edit]) -> Result<String, EditError> {
    together(source, edits).or_else(|first| {
        in_order(source, edits).map_err(|second| match (&first, &second) {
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

fn in_order(source: &str, edits: &[Edit]) -> Result<String, EditError> {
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
