//! What a frame read of its widget, from which the card writes the digest. All of it is untrusted.

use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct ShownContent {
    pub content_height: u32,
    /// In tenths of a pixel, or zero if there is no text.
    pub smallest_text: u32,
    /// The percentage that a scrolling box hides: sideways, and downwards.
    pub out_of_view: [u32; 2],
    pub drawings: u32,
    pub controls: u32,
    pub charts: Vec<ShownChart>,
    pub tables: Vec<ShownTable>,
    /// In reading order. There may be more than these.
    pub texts: Vec<ShownText>,
    pub text_count: usize,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ShownChart {
    pub name: String,
    pub series: Vec<ShownSeries>,
}

/// A point is its name and its value, in words.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ShownSeries {
    pub name: String,
    pub count: usize,
    /// All of them, or else the first and the last.
    pub points: Vec<String>,
    /// The lowest and the highest.
    pub range: Option<[String; 2]>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ShownTable {
    pub count: usize,
    /// All of them, or else the first few and the last.
    pub rows: Vec<String>,
}

/// A line of text, or a figure with its label.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ShownText {
    pub text: String,
    /// It is in an SVG, where a computed number is most often an axis's.
    pub is_drawn: bool,
}
