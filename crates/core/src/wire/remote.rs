//! What a card asks of its host.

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
