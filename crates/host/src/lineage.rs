//! A widget's earlier versions, among which its card looks for the user's work.

use crate::edit::StateChange;
use serde::{Deserialize, Serialize};

/// A version that is shown takes the work over, so this bounds only a run of versions that nobody saw.
const VERSIONS: usize = 200;

/// One earlier version of a widget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "EarlierVersion", optional_fields)
)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Version {
    pub result_seq: u64,
    /// Absent if the conversation no longer has the call, or the host gives calls no id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_id: Option<String>,
    /// What its own edit gave, less the keys that a nearer version gives again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<StateChange>,
}

impl Version {
    pub(crate) fn new(result_seq: u64, call_id: &str, state: Option<StateChange>) -> Self {
        let call_id = Some(call_id.to_owned()).filter(|id| !id.is_empty());
        Self { result_seq, call_id, state }
    }

    /// This version and then its own earlier ones: the lineage of a widget that replaces it.
    pub(crate) fn followed_by(self, earlier: &[Self]) -> Vec<Self> {
        let still_given = |version: &Self| Self {
            state: version.state.as_ref().and_then(|state| state.without(self.state.as_ref())),
            ..version.clone()
        };
        let rest: Vec<Self> = earlier.iter().take(VERSIONS - 1).map(still_given).collect();
        [self].into_iter().chain(rest).collect()
    }
}
