//! What happens in a conversation. A host stores these, in its own form, and gives them back in
//! order to reopen it.

use crate::data::Reading;
use crate::edit::{Edit, EditedArguments, StateChange};
use crate::lineage::Version;
use crate::notes::StoredNote;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ConversationEvent"))]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "an event is applied at once, and never kept")]
pub enum Event {
    /// A message in the user's role began a turn. Repairs are limited by the turn.
    Turn,
    /// The reply in this turn was taken back, to be written again.
    Withdrawn,
    /// One of Inlay's tools was answered.
    Call(StoredCall),
    /// Another tool was called, or answered. A widget's `data` may name it.
    OtherTool { id: String, name: String, state: ToolState },
    /// The model was sent one of Inlay's notes.
    Note { note: StoredNote },
    /// A widget's source, from a host that gave its call with a blank one. That saves reading every
    /// earlier version for each request.
    Source { result_seq: u64, source: String },
    /// The host has dropped a widget: it keeps only so many, or the call's result was never stored.
    Dropped { result_seq: u64 },
}

/// A call to one of Inlay's tools, and how it ended.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StoredCall {
    pub id: String,
    pub name: String,
    /// The argument JSON.
    pub arguments: String,
    pub outcome: StoredOutcome,
    /// Data is stored with its result.
    pub has_data: bool,
    /// It shared a file with an earlier call, which the app has dropped.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub is_data_gone: bool,
    /// That data's shapes, for a host that will have the receipt worded again.
    pub readings: Vec<Reading>,
}

impl StoredCall {
    pub fn new(id: &str, name: &str, arguments: &str, outcome: StoredOutcome) -> Self {
        let (id, name, arguments) = (id.to_owned(), name.to_owned(), arguments.to_owned());
        Self {
            id,
            name,
            arguments,
            outcome,
            has_data: false,
            is_data_gone: false,
            readings: Vec::new(),
        }
    }
}

/// How a call ended. It is stored beside the result's text, and is never judged again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum StoredOutcome {
    Drawn(Drawn),
    /// It succeeded, and has no card.
    Answered,
    Refused {
        reason: String,
    },
}

/// An accepted widget.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Drawn {
    pub result_seq: u64,
    /// The `result_seq` of the widget that it replaces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<u64>,
    /// An edit's whole result, and its changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<EditedArguments>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edits: Option<Vec<Edit>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<StateChange>,
    /// For an edit: the `result_seq` of the call whose result holds its data.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_from: Option<u64>,
    /// Its earlier versions, from a host that may not give their calls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Vec<Version>>,
    /// These two are for a host that names each card's record. The tag tells this call from the one
    /// in its place in a regenerated reply, and `chat` tells a fork where the work was kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chat: Option<String>,
}

impl Drawn {
    pub fn new(result_seq: u64) -> Self {
        Self { result_seq, ..Self::default() }
    }
}

/// How far a call to one of the app's own tools has got.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ToolState {
    Running,
    /// Its text stays with the host, which finds it again by `place`: any number that it chooses.
    Returned {
        place: u64,
    },
    Failed {
        reason: String,
    },
}
