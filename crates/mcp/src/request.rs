//! What the server learns of a widget, from a view or from its own browser. All of it is untrusted.

use inlay_host::{AskRequest, FieldValue, FollowUpRequest, Remark, RepairRequest, Seen};
use serde::Deserialize;

/// The detail of `inlay-report`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Report {
    pub findings: Vec<Remark>,
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub seen: Option<Seen>,
}

impl Report {
    /// A view that is out of sight, or that may not draw, reports only that it could not measure.
    pub fn is_of_a_drawing(&self) -> bool {
        self.seen.as_ref().is_some_and(|seen| !seen.digest.is_empty())
            || self.findings.iter().all(|finding| finding.code != Remark::NOT_MEASURED)
    }
}

/// What a receipt rests on.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "by", rename_all = "lowercase")]
pub enum Measurement {
    View {
        report: Report,
    },
    /// The server's own browser. `files` are the paths of what it saved.
    Headless {
        report: Report,
        files: Vec<String>,
    },
    /// The widget kept that browser busy until it was stopped.
    Stalled,
    Nobody {
        reason: String,
    },
}

/// What a view wants the model to hear.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum WidgetRequest {
    FollowUp { request: FollowUpRequest },
    Fix { request: RepairRequest },
    Ask { request: AskRequest },
    Values { values: Vec<FieldValue> },
    Report { report: Report },
}
