//! Puts what a frame observed into words.

use super::finding::{Code, Remark, Severity};
use crate::limits::{FINDING_BYTES, MIN_CONTRAST, MIN_TEXT_PIXELS, clip};
use crate::tagged::read_by_type;
use serde::Deserialize;

const LABEL_BYTES: usize = 60;
const ERROR_BYTES: usize = 200;

/// One thing that a frame saw. All of it is untrusted.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(tag = "type"))]
#[serde(remote = "Self")]
#[serde(rename_all = "kebab-case")]
pub enum Observation {
    ScriptError {
        message: String,
        line: Option<u32>,
    },
    BlockedResource {
        url: String,
    },
    Blank,
    ClippedText {
        label: String,
        side: Side,
        pixels: u32,
    },
    OverlappingText {
        label: String,
        other: String,
        pixels: u32,
    },
    /// `scale` is the drawing's, in percent.
    TinyText {
        label: String,
        size: f64,
        scale: u32,
    },
    LowContrast {
        label: String,
        ratio: f64,
        ink: String,
        backdrop: String,
    },
    /// A label is wider than the box that it was put in.
    SpilledText {
        label: String,
        pixels: u32,
    },
    /// A label or an element reaches past the card's right edge.
    TooWide {
        subject: String,
        pixels: u32,
    },
    /// A library came in another major version than the one asked for.
    LibraryVersion {
        package: String,
        asked: String,
        got: String,
    },
    /// The widget used something that its sandbox denies.
    Denied {
        feature: String,
    },
    /// Measuring failed or stopped early.
    NotMeasured {
        reason: String,
    },
}

read_by_type!(Observation);

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    const fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Top => "top",
            Self::Bottom => "bottom",
        }
    }
}

/// An observation, and how many more labels have the same fault.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tally {
    pub observation: Observation,
    pub others: u32,
}

impl From<Observation> for Tally {
    fn from(observation: Observation) -> Self {
        Self { observation, others: 0 }
    }
}

impl Tally {
    /// `width` is the frame's, in CSS pixels.
    pub fn remark(&self, source: &str, width: u32) -> Remark {
        let mut message = self.observation.message(source, width);
        if self.others > 0 {
            message += &format!(" Labels with the same fault: {} more.", self.others);
        }
        let (code, severity) = match self.observation.fault() {
            Some(code) => (code.name(), Severity::Fault),
            None if matches!(self.observation, Observation::LibraryVersion { .. }) => {
                (Remark::LIBRARY_VERSION, Severity::Note)
            }
            None if matches!(self.observation, Observation::Denied { .. }) => {
                (Remark::DENIED_FEATURE, Severity::Note)
            }
            None => (Remark::NOT_MEASURED, Severity::Note),
        };
        Remark::new(code, clip(&message, FINDING_BYTES), severity)
    }
}

impl Observation {
    /// The kind of fault that this is, if it is one.
    pub const fn fault(&self) -> Option<Code> {
        Some(match self {
            Self::ScriptError { .. } => Code::ScriptError,
            Self::BlockedResource { .. } => Code::BlockedResource,
            Self::Blank => Code::Blank,
            Self::ClippedText { .. } => Code::ClippedText,
            Self::OverlappingText { .. } => Code::OverlappingText,
            Self::TinyText { .. } => Code::TinyText,
            Self::LowContrast { .. } => Code::LowContrast,
            Self::SpilledText { .. } | Self::TooWide { .. } => Code::Overflow,
            Self::LibraryVersion { .. } | Self::Denied { .. } | Self::NotMeasured { .. } => {
                return None;
            }
        })
    }

    fn message(&self, source: &str, width: u32) -> String {
        let named = |label: &str| located(clip(label, LABEL_BYTES), source);
        match self {
            Self::ScriptError { message, line } => {
                let message = clip(message, ERROR_BYTES);
                let text = |line: u32| source.lines().nth((line as usize).checked_sub(1)?);
                match line.and_then(|line| Some((line, text(line)?))) {
                    Some((line, text)) => {
                        format!("{message} at line {line}: {}", clip(text.trim(), 2 * LABEL_BYTES))
                    }
                    None => message.to_owned(),
                }
            }
            Self::BlockedResource { url } => format!(
                "{} did not load: a widget has no network. Inline it, or use a listed library.",
                located(clip(url, ERROR_BYTES), source)
            ),
            Self::Blank => "Nothing visible was drawn.".to_owned(),
            Self::ClippedText { label, side, pixels } => format!(
                "The label {} is cut off by {pixels} px at the {}, in a card {width} px wide. Move \
                 it, shorten it, or enlarge its container or viewBox.",
                named(label),
                side.name()
            ),
            Self::OverlappingText { label, other, pixels } => format!(
                "The labels {} and {} overlap by {pixels} px. Move them apart.",
                named(label),
                named(other)
            ),
            Self::TinyText { label, size, scale } => format!(
                "The label {} is drawn {} px high, at {scale}% scale in a card {width} px wide; \
                 the minimum is {MIN_TEXT_PIXELS} px. Use a larger font or a narrower viewBox.",
                named(label),
                short_of(*size)
            ),
            Self::LowContrast { label, ratio, ink, backdrop } => format!(
                "The label {} has contrast {}:1 ({} on {}); the minimum is {MIN_CONTRAST}:1. Take \
                 both colours from theme variables.",
                named(label),
                short_of(*ratio),
                clip(ink, LABEL_BYTES),
                clip(backdrop, LABEL_BYTES)
            ),
            Self::SpilledText { label, pixels } => format!(
                "The label {} is {pixels} px too wide for its box. Widen the box or shorten the \
                 label.",
                named(label)
            ),
            Self::TooWide { subject, pixels } => format!(
                "{} reaches {pixels} px past the right edge of a card {width} px wide. Let it wrap \
                 or shrink.",
                named(subject)
            ),
            Self::LibraryVersion { package, asked, got } => {
                format!("{package} {asked} is not shipped, so the widget got version {got}.")
            }
            Self::Denied { feature } => {
                format!("The sandbox denied {}, and the user was told.", named(feature))
            }
            Self::NotMeasured { reason } => {
                format!("The widget was not measured: {}", clip(reason, ERROR_BYTES))
            }
        }
    }
}

/// One decimal place, rounded down, so that a figure under a minimum never reads as the minimum.
fn short_of(figure: f64) -> String {
    let tenths = (figure * 10.0) as u32;
    format!("{}.{}", tenths / 10, tenths % 10)
}

/// The text in quotes, with its source line where that can be told.
fn located(text: &str, source: &str) -> String {
    let is_only_match = |_: &usize| source.matches(text).nth(1).is_none() || text.len() > 12;
    let at = source.find(&format!(">{text}<")).or(source.find(text).filter(is_only_match));
    match at.and_then(|at| source.get(..at)).filter(|_| !text.is_empty()) {
        Some(before) => format!("“{text}” (line {})", before.matches('\n').count() + 1),
        None => format!("“{text}”"),
    }
}
