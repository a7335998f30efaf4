//! What a card asks of its host.

use crate::report::{Finding, Remark, Seen};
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
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ReportRequest"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CallReport {
    pub call_id: String,
    pub findings: Vec<Remark>,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub seen: Option<Seen>,
}

/// A [`CallReport`] in which every finding is a fault. Programs build it as a literal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReportRequest {
    pub call_id: String,
    pub findings: Vec<Finding>,
}

/// The user pressed "Fix this" on the widget that a stored result drew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FixRequest"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RepairRequest {
    pub result_seq: f64,
    pub findings: Vec<Remark>,
}

impl RepairRequest {
    pub fn new(result_seq: f64, findings: Vec<Remark>) -> Self {
        Self { result_seq, findings }
    }
}

/// A [`RepairRequest`] in which every finding is a fault. Programs build it as a literal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FixRequest {
    pub result_seq: f64,
    pub findings: Vec<Finding>,
}

impl From<FixRequest> for RepairRequest {
    fn from(FixRequest { result_seq, findings }: FixRequest) -> Self {
        Self::new(result_seq, findings.into_iter().map(Remark::from).collect())
    }
}
