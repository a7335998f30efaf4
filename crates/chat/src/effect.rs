//! What the loop is told, and what it asks its driver to do.

use crate::error::TurnError;
use inlay_host::{Drawn, Note, Source, StoredOutcome};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A call's result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Answer {
    pub text: String,
    pub is_error: bool,
    /// Its card reported a fault.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub has_faults: bool,
    /// It is stored with the result, since what it was read from may change.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<Source>>", optional))]
    pub sources: Vec<Source>,
    /// Present for an accepted widget.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub drawn: Option<Drawn>,
}

impl Answer {
    pub fn new(text: &str, is_error: bool) -> Self {
        Self { text: text.to_owned(), is_error, ..Self::default() }
    }

    pub(crate) fn outcome(&self) -> StoredOutcome {
        match &self.drawn {
            _ if self.is_error => StoredOutcome::Refused { reason: self.text.clone() },
            Some(drawn) => StoredOutcome::Drawn(drawn.clone()),
            None => StoredOutcome::Answered,
        }
    }
}

/// The result of one of the app's tools, which a widget's `data` may name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ToolResult {
    pub id: String,
    pub name: String,
    pub text: String,
    pub is_error: bool,
}

/// A reply is given apart, to [`Chat::replied`](crate::Chat::replied).
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ChatEvent"))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// The user's message, or an admitted follow-up. Each leads to one `EndTurn`, in order.
    /// `notes` go just before it.
    Send {
        text: String,
        notes: Vec<Note>,
    },
    /// It joins the next request, and starts none.
    Note {
        note: Note,
    },
    /// The outcome of `Run`.
    Answered {
        answer: Answer,
    },
    Stop,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ChatEffect"))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    /// Tell the host, and show this as the user's message.
    BeginTurn { text: String },
    /// Add these to the history. It can be stored and reopened after each.
    Append {
        #[cfg_attr(feature = "typescript", ts(type = "object[]"))]
        messages: Vec<Value>,
    },
    /// Tell the host, as [`Event::OtherTool`](inlay_host::Event::OtherTool).
    ToolResult(ToolResult),
    /// Send [`Chat::body`](crate::Chat::body), and read the reply.
    Request,
    /// Run one of the app's tools. Its arguments are a JSON object.
    Run { name: String, arguments: String },
    /// End the request or the tool that is running, and report it as usual.
    Abort,
    EndTurn {
        #[cfg_attr(feature = "typescript", ts(type = "{ en: string; zh: string } | null"))]
        error: Option<TurnError>,
    },
}
