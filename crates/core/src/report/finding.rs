//! The entries of a report, as hosts read them.

use crate::theme::Scheme;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The kinds of [`Finding`]. `docs/report.md` says what each means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    ScriptError,
    LibraryError,
    BadValue,
    BadAttribute,
    BadPart,
    BlockedResource,
    Blank,
    EmptyChart,
    /// Code is drawn as text, or a `<style>` has swallowed the markup after it.
    BadSource,
    ClippedText,
    OverlappingText,
    CrossedText,
    TinyText,
    LowContrast,
    Overflow,
    LibraryVersion,
    DeniedFeature,
    UnsavedState,
    /// What an edit did with the user's work.
    CarriedWork,
    /// The version before this one stays on show.
    WorseVersion,
    /// Measuring failed or stopped early, so the lack of a fault proves nothing.
    NotMeasured,
    /// A code from a newer card, or one that a script made up.
    #[serde(untagged)]
    Other(String),
}

/// Writes the code as JSON spells it, with no quotes.
impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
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

/// One entry of a report: a fault or a note.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Finding {
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub code: Code,
    pub message: String,
    /// A missing severity reads as `fault`.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Severity>", optional))]
    pub severity: Severity,
}

impl Finding {
    pub fn new(code: Code, message: &str, severity: Severity) -> Self {
        Self { code, message: message.to_owned(), severity }
    }

    pub fn is_fault(&self) -> bool {
        self.severity == Severity::Fault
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
