//! `show_widget`'s `data`. The host reads each reference, and only its size and start come here.

use crate::loose;
use crate::quote::quote;
use inlay_core::limits::{DATA_BYTES, DATA_NAMES, clip};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;

const NAME_BYTES: usize = 64;
const REFERENCE_BYTES: usize = 1024;
const QUOTED_BYTES: usize = 300;

/// One entry of `data`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reference {
    pub name: String,
    pub reference: String,
}

/// One, with the text that was read for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Source {
    pub name: String,
    pub reference: String,
    pub text: String,
}

/// What came of reading one.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "DataReading"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Reading {
    /// `start` may be empty for one that is too large to read.
    Text {
        bytes: usize,
        start: String,
    },
    Refused {
        reason: String,
    },
}

impl Reading {
    pub fn of(text: &str) -> Self {
        Self::Text { bytes: text.len(), start: clip(text, QUOTED_BYTES).to_owned() }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DataError {
    Shape,
    Unread { reference: String, reason: String },
    TooLarge { bytes: usize },
}

/// What a `show_widget` call's argument JSON asks the host to read.
pub fn references(json: &str) -> Result<Vec<Reference>, DataError> {
    let entry = |(name, reference): (&String, &Value)| {
        let reference = reference.as_str()?.trim().to_owned();
        let fits = (1..=NAME_BYTES).contains(&name.len())
            && (1..=REFERENCE_BYTES).contains(&reference.len());
        fits.then(|| Reference { name: name.clone(), reference })
    };
    let arguments =
        json.contains("data").then(|| loose::object(json)).flatten().unwrap_or_default();
    match loose::member(&arguments, "data") {
        Value::Object(data) if data.len() <= DATA_NAMES => {
            data.iter().map(entry).collect::<Option<_>>().ok_or(DataError::Shape)
        }
        none if none.is_null() || none == "" => Ok(Vec::new()),
        _ => Err(DataError::Shape),
    }
}

/// The receipt's lines. `readings` are in the order of `references`, and may stop at a failure.
pub(crate) fn describe(
    references: &[Reference],
    readings: &[Reading],
) -> Result<Vec<String>, DataError> {
    let mut total: usize = 0;
    let line = |(index, Reference { name, reference }): (usize, &Reference)| {
        let unread = |reason: &str| DataError::Unread {
            reference: reference.clone(),
            reason: reason.to_owned(),
        };
        let (bytes, start) = match readings.get(index) {
            Some(Reading::Text { bytes, start }) => (bytes, start),
            Some(Reading::Refused { reason }) => return Err(unread(reason)),
            None => return Err(unread("this host has nothing by that name")),
        };
        total = total.saturating_add(*bytes);
        if total > DATA_BYTES {
            return Err(DataError::TooLarge { bytes: total });
        }
        let first =
            start.trim_start_matches('\u{feff}').split(['\n', '\r']).next().unwrap_or_default();
        Ok(format!(
            "inlay.data[{}] is {bytes} bytes. Its first line begins, as data: {}",
            quote(name),
            quote(clip(first, QUOTED_BYTES))
        ))
    };
    references.iter().enumerate().map(line).collect()
}

impl DataError {
    /// How each of these begins, by which a stored one is known.
    pub(crate) const OPENING: &str = "`data` ";
}

impl std::error::Error for DataError {}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape => write!(
                f,
                "`data` must give at most {DATA_NAMES} short names a reference each, as in \
                 {{\"sales\": \"sales.csv\"}}, and not the data itself. Call again."
            ),
            Self::Unread { reference, reason } => write!(
                f,
                "`data` names {}, which could not be read: {}. Call again with another reference, or tell the user.",
                quote(reference),
                quote(clip(reason, QUOTED_BYTES)),
            ),
            Self::TooLarge { bytes } => write!(
                f,
                "`data` is at least {bytes} bytes; the limit is {DATA_BYTES} bytes ({} MiB) a widget. Filter or summarise it first.",
                DATA_BYTES >> 20,
            ),
        }
    }
}
