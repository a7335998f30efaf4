//! `show_widget`'s `data`. The host reads each reference, and only its shape comes here.

use crate::event::ToolState;
use crate::loose;
use crate::quote::quote;
use crate::shape;
use crate::tools::is_own_tool;
use inlay_core::limits::{DATA_NAMES, clip};
use inlay_core::shape::Shape;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};

const NAME_BYTES: usize = 64;
const REFERENCE_BYTES: usize = 1024;
const QUOTED_BYTES: usize = 300;
/// Enough for the nearest names of a file that is not there.
const REASON_BYTES: usize = 800;

/// One entry of `data`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reference {
    pub name: String,
    pub reference: String,
    /// If it means a tool's result: where the host said that is. Otherwise the host decides what it means.
    pub place: Option<u64>,
}

/// One, with what was read for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Source {
    pub name: String,
    pub reference: String,
    /// A picture or a workbook is a `data:` address.
    pub text: String,
    /// What the receipt says of it.
    #[cfg_attr(feature = "typescript", ts(optional, type = "object"))]
    pub shape: Option<Value>,
}

/// A [`Source`] in a conversation. Of those with one `id`, only the first has the `text`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct StoredSource {
    pub name: String,
    pub reference: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "object"))]
    pub shape: Option<Value>,
}

/// What came of reading one.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "DataReading"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Reading {
    Refused {
        reason: String,
    },
    /// From `inlay_tables::read`. For a file that is too large to read, it has only `bytes`.
    Read(#[cfg_attr(feature = "typescript", ts(type = "{ bytes: number }"))] Shape),
}

impl Reading {
    /// For a host that does not look inside a file. The model is told only its size.
    pub fn of(text: &str) -> Self {
        Self::Read(Shape { bytes: text.len(), ..Shape::default() })
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum DataError {
    #[error(
        "`data` must give at most {DATA_NAMES} short names a reference each, as in \
         {{\"sales\": \"sales.csv\"}}, and not the data itself. Call again."
    )]
    Shape,
    #[error(
        "`data` names {}, which could not be read: {}. Call again with another reference, or tell the user.",
        quote(.reference),
        quote(clip(.reason, REASON_BYTES))
    )]
    Unread { reference: String, reason: String },
    #[error(
        "`data` names {}, and that tool call failed: {}. Call again with a result that succeeded, or \
         tell the user.",
        quote(.reference),
        quote(.reason)
    )]
    ToolFailed { reference: String, reason: String },
    #[error("`data` names {}, and that tool call has not returned yet. Call again once it has.", quote(.0))]
    ToolRunning(String),
    #[error(
        "`data` is at least {bytes} bytes; the limit is {limit} bytes ({} MiB) a widget. Filter or summarise it first.",
        .limit >> 20
    )]
    TooLarge { bytes: usize, limit: usize },
}

/// The app's own tools. Each call is known by its id, and a tool's latest by the tool's name too.
#[derive(Debug, Default)]
pub(crate) struct OtherTools {
    earlier: HashMap<String, ToolState>,
    /// Apart, since a turn can be taken back.
    this_turn: HashMap<String, ToolState>,
}

impl OtherTools {
    pub fn begin_turn(&mut self) {
        self.earlier.extend(self.this_turn.drain());
    }

    pub fn withdraw_turn(&mut self) {
        self.this_turn.clear();
    }

    fn get(&self, reference: &str) -> Option<ToolState> {
        self.this_turn.get(reference).or(self.earlier.get(reference)).cloned()
    }

    pub fn set(&mut self, id: String, name: String, mut state: ToolState) {
        if let ToolState::Failed { reason } = &mut state {
            *reason = clip(reason, QUOTED_BYTES).to_owned();
        }
        if !is_own_tool(&name) {
            self.this_turn.extend([(id, state.clone()), (name, state)]);
        }
    }

    /// What a `show_widget` call's `data` refers to. An older result never stands in for a tool's
    /// latest, since the widget would show it as current.
    pub fn resolve(&self, json: &str) -> Result<Vec<Reference>, DataError> {
        let resolve = |Reference { name, reference, .. }| match self.get(&reference) {
            None => Ok(Reference { name, reference, place: None }),
            Some(ToolState::Returned { place }) => {
                Ok(Reference { name, reference, place: Some(place) })
            }
            Some(ToolState::Running) => Err(DataError::ToolRunning(reference)),
            Some(ToolState::Failed { reason }) => Err(DataError::ToolFailed { reference, reason }),
        };
        references(json)?.into_iter().map(resolve).collect()
    }
}

/// By name. Readings are stored in this order, and a database may reorder the arguments' keys.
fn references(json: &str) -> Result<Vec<Reference>, DataError> {
    let entry = |(name, reference): (&String, &Value)| {
        let reference = reference.as_str()?.trim().to_owned();
        let fits = (1..=NAME_BYTES).contains(&name.len())
            && (1..=REFERENCE_BYTES).contains(&reference.len());
        fits.then(|| Reference { name: name.clone(), reference, place: None })
    };
    let arguments =
        json.contains("data").then(|| loose::object(json)).flatten().unwrap_or_default();
    match loose::member(&arguments, "data") {
        Value::Object(data) if data.len() <= DATA_NAMES => {
            let by_name: BTreeMap<_, _> = data.iter().collect();
            by_name.into_iter().map(entry).collect::<Option<_>>().ok_or(DataError::Shape)
        }
        none if none.is_null() || none == "" => Ok(Vec::new()),
        _ => Err(DataError::Shape),
    }
}

/// `readings` are in the order of `references`, and may stop at a failure.
pub(crate) fn check(
    references: &[Reference],
    readings: &[Reading],
    limit: usize,
) -> Result<(), DataError> {
    let mut total: usize = 0;
    for (index, Reference { reference, .. }) in references.iter().enumerate() {
        let unread = |reason: &str| DataError::Unread {
            reference: reference.clone(),
            reason: reason.to_owned(),
        };
        total = match readings.get(index) {
            Some(Reading::Read(shape)) => total.saturating_add(shape.bytes),
            Some(Reading::Refused { reason }) => return Err(unread(reason)),
            None => return Err(unread("this host has nothing by that name")),
        };
        if total > limit {
            return Err(DataError::TooLarge { bytes: total, limit });
        }
    }
    Ok(())
}

/// The receipt's lines, for an accepted call.
pub(crate) fn describe(json: &str, readings: &[Reading]) -> Vec<String> {
    let line = |(Reference { name, .. }, reading): (Reference, &Reading)| match reading {
        Reading::Read(shape) => Some(shape::describe(&name, shape)),
        Reading::Refused { .. } => None,
    };
    let references = (!readings.is_empty()).then(|| references(json).ok()).flatten();
    references.into_iter().flatten().zip(readings).filter_map(line).collect()
}
