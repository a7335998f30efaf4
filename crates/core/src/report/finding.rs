//! The entries of a report, as hosts read them.

use crate::theme::Scheme;
use serde::{Deserialize, Serialize};

/// The kinds of [`Finding`]. Programs match on it, so it gains no variant: see [`Remark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    /// A program that reads reports as `Finding`s must neither choke on a newer code nor call its
    /// widget clean, hence the aliases.
    #[serde(alias = "not-measured", alias = "library-version", alias = "denied-feature")]
    #[serde(alias = "library-error", alias = "bad-value", alias = "bad-attribute")]
    ScriptError,
    BlockedResource,
    #[serde(alias = "empty-chart")]
    Blank,
    ClippedText,
    #[serde(alias = "crossed-text")]
    OverlappingText,
    TinyText,
    LowContrast,
    Overflow,
}

impl Code {
    pub const fn name(self) -> &'static str {
        match self {
            Self::ScriptError => "script-error",
            Self::BlockedResource => "blocked-resource",
            Self::Blank => "blank",
            Self::ClippedText => "clipped-text",
            Self::OverlappingText => "overlapping-text",
            Self::TinyText => "tiny-text",
            Self::LowContrast => "low-contrast",
            Self::Overflow => "overflow",
        }
    }
}

/// A fault. Programs build it as a literal, so it gains no field: see [`Remark`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Finding {
    pub code: Code,
    pub message: String,
}

/// Only a fault asks for a repair or raises a banner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    #[default]
    Fault,
    Note,
}

/// One entry of a report, a fault or a note.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Finding"))]
#[non_exhaustive]
pub struct Remark {
    pub code: String,
    pub message: String,
    /// A missing severity reads as `fault`.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Severity>", optional))]
    pub severity: Severity,
}

impl Remark {
    /// The code of the note which says that measuring failed or stopped early.
    pub const NOT_MEASURED: &str = "not-measured";
    /// The code of the note which says what version of a library a widget got in place of its own.
    pub const LIBRARY_VERSION: &str = "library-version";

    /// The code of the note which names a browser feature that a widget was denied.
    pub const DENIED_FEATURE: &str = "denied-feature";

    pub fn new(code: &str, message: &str, severity: Severity) -> Self {
        Self { code: code.to_owned(), message: message.to_owned(), severity }
    }

    pub fn is_fault(&self) -> bool {
        self.severity == Severity::Fault
    }
}

impl From<Finding> for Remark {
    fn from(Finding { code, message }: Finding) -> Self {
        Self { code: code.name().to_owned(), message, severity: Severity::Fault }
    }
}

/// How a widget was shown when it was measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Seen {
    /// In CSS pixels. Zero while the card is hidden.
    pub width: u32,
    pub theme: Scheme,
    /// One line on what was drawn. It quotes the widget.
    pub digest: String,
}

impl Seen {
    pub fn new(width: u32, theme: Scheme, digest: &str) -> Self {
        Self { width, theme, digest: digest.to_owned() }
    }
}
