//! The part of a widget that the user points at, and their question about it.

use serde::{Deserialize, Serialize};

/// An element, or a point of a chart. What does not apply is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "WidgetPart"))]
#[serde(default)]
#[non_exhaustive]
pub struct Part {
    /// A tag's name, or "data point".
    pub kind: String,
    pub text: String,
    pub row: String,
    pub column: String,
    pub series: String,
    pub value: String,
    /// The text around it.
    pub beside: String,
    /// Among the elements like it, as in "3 of 7".
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>", optional))]
    pub place: String,
    /// Ways in which the source may spell it, best first.
    pub anchors: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AskRequest {
    pub result_seq: f64,
    pub question: String,
    pub part: Part,
}

impl AskRequest {
    pub fn new(result_seq: f64, question: &str, part: Part) -> Self {
        Self { result_seq, question: question.to_owned(), part }
    }
}

/// A part, as the frame found it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Picked {
    /// Its place in reading order, if it was picked by that.
    pub index: Option<i32>,
    /// Its left, top, width and height in the frame.
    pub bounds: [f64; 4],
    #[cfg_attr(feature = "typescript", ts(type = "Partial<WidgetPart>"))]
    pub part: Part,
}

/// How the user points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Pointer {
    At(i32, i32),
    /// A place in reading order. It wraps round at both ends.
    Index(i32),
}
