//! Turns what a frame observed into findings that a model can act on.

use crate::fill;
use crate::limits::{FINDING_BYTES, MIN_CONTRAST, MIN_TEXT_PIXELS, clip};
use serde::{Deserialize, Serialize};

const LABEL_BYTES: usize = 60;
const ERROR_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    ScriptError,
    BlockedResource,
    Blank,
    ClippedText,
    OverlappingText,
    TinyText,
    LowContrast,
    Overflow,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Finding {
    pub code: Code,
    pub message: String,
}

/// One fault as a frame saw it. It is flat because the card's download pays for each shape.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Observation {
    pub code: Code,
    /// The label, the error's message, the URL, or the element that is too wide.
    pub subject: String,
    /// The side that is cut, the other label, the two colours, or the drawing's scale. For
    /// `overflow`, `box` means that a label leaves its own box.
    pub detail: String,
    /// In tenths: pixels, or a contrast ratio. For a script error, the line itself.
    pub amount: u32,
    /// How many more labels have the same fault.
    pub others: u32,
}

impl Observation {
    /// `width` is the frame's, in CSS pixels.
    pub fn finding(&self, source: &str, width: u32) -> Finding {
        let is_label = !matches!(self.code, Code::ScriptError | Code::BlockedResource);
        let subject = clip(&self.subject, if is_label { LABEL_BYTES } else { ERROR_BYTES });
        let detail = clip(&self.detail, LABEL_BYTES);
        let named = &located(subject, source);
        let pixels = &self.amount.div_ceil(10).to_string();
        let decimal = &format!("{}.{}", self.amount / 10, self.amount % 10);
        let width = &width.to_string();
        let mut message = match self.code {
            Code::ScriptError => match source.lines().nth((self.amount as usize).wrapping_sub(1)) {
                Some(line) => fill(
                    "{} at line {}: {}",
                    &[subject, &self.amount.to_string(), clip(line.trim(), 2 * LABEL_BYTES)],
                ),
                None => subject.to_owned(),
            },
            Code::BlockedResource => fill(
                "{} did not load: a widget has no network. Inline it, or use a listed library.",
                &[named],
            ),
            Code::Blank => "Nothing visible was drawn.".to_owned(),
            Code::ClippedText => fill(
                "The label {} is cut off by {} px at the {}, in a card {} px wide. Move it, \
                 shorten it, or enlarge its container or viewBox.",
                &[named, pixels, detail, width],
            ),
            Code::OverlappingText => fill(
                "The labels {} and {} overlap by {} px. Move them apart.",
                &[named, &located(detail, source), pixels],
            ),
            Code::TinyText => fill(
                "The label {} is drawn {} px high, at {} scale in a card {} px wide; the minimum \
                 is {} px. Use a larger font or a narrower viewBox.",
                &[named, decimal, detail, width, &MIN_TEXT_PIXELS.to_string()],
            ),
            Code::LowContrast => fill(
                "The label {} has contrast {}:1 ({}); the minimum is {}:1. Take both colours \
                 from theme variables.",
                &[named, decimal, detail, &MIN_CONTRAST.to_string()],
            ),
            Code::Overflow if detail == "box" => fill(
                "The label {} is {} px too wide for its box. Widen the box or shorten the label.",
                &[named, pixels],
            ),
            Code::Overflow => fill(
                "{} reaches {} px past the right edge of a card {} px wide. Let it wrap or shrink.",
                &[named, pixels, width],
            ),
        };
        if self.others > 0 {
            message += &fill(" Labels with the same fault: {} more.", &[&self.others.to_string()]);
        }
        Finding { code: self.code, message: clip(&message, FINDING_BYTES).to_owned() }
    }
}

/// The text in quotes, with its source line where that can be told.
fn located(text: &str, source: &str) -> String {
    let is_only_match = |_: &usize| source.matches(text).nth(1).is_none() || text.len() > 12;
    let at = source.find(&[">", text, "<"].concat()).or(source.find(text).filter(is_only_match));
    match at.and_then(|at| source.get(..at)).filter(|_| !text.is_empty()) {
        Some(before) => format!("“{text}” (line {})", before.matches('\n').count() + 1),
        None => format!("“{text}”"),
    }
}
