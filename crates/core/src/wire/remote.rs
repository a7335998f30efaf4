//! What a card asks of its host.

use crate::report::{Finding, Seen};
use serde::{Deserialize, Serialize};

/// A widget's follow-up, named by the stored result that drew the widget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FollowUpRequest {
    /// Any JSON number, so that the host can refuse a bad one by name.
    pub result_seq: f64,
    pub text: String,
}

/// What measuring a widget found, named by the call that drew it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReportRequest {
    pub call_id: String,
    /// The call's place in the host's log, if the page knows it. A provider may repeat a call id.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub call_seq: Option<u64>,
    /// It is the first report of a card that was drawn from a stored call.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub is_redrawn: bool,
    pub findings: Vec<Finding>,
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub seen: Option<Seen>,
}

/// The user pressed "Fix this" on the widget that a stored result drew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FixRequest {
    pub result_seq: f64,
    pub findings: Vec<Finding>,
}

/// A card that is on show in place of another version of its widget has this among its values.
pub const VERSION_LABEL: &str = "[Version on show]";
