//! What the loop is told, and what it asks its driver to do.

use crate::error::TurnError;
use inlay_host::{Drawn, Note, Shown, StoredOutcome, StoredSource};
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
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<StoredSource>>", optional))]
    pub sources: Vec<StoredSource>,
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

/// The user's message, or an admitted follow-up.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ChatMessage"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Message {
    pub text: String,
    /// What the user is to see, if not the text.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub shown: Option<Shown>,
    /// They go just before it.
    pub notes: Vec<Note>,
    /// Its turn begins with [`Effect::ReadValues`].
    pub reads_values: bool,
}

impl Message {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    pub(crate) fn as_shown(&self) -> Shown {
        self.shown.clone().unwrap_or_else(|| Shown { text: self.text.clone(), widget: None })
    }
}

/// A reply is given apart, to [`Chat::replied`](crate::Chat::replied).
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ChatEvent"))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// Each of these two leads to one `EndTurn`, in order.
    Send(Message),
    /// Takes back the reply to the last message, and asks for another.
    Regenerate,
    /// The outcome of `ReadValues`.
    Values {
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
    /// Tell the host, and show this message.
    BeginTurn(Shown),
    /// Ask the cards for their values, and the host for the notes that are due.
    ReadValues,
    /// Remove this many messages from the end of the history, and what was drawn of them. Tell the
    /// host, as [`Event::Withdrawn`](inlay_host::Event::Withdrawn).
    Withdraw { count: usize },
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
    /// End the request, the tool or the reading that is running, and report it as usual.
    Abort,
    EndTurn {
        #[cfg_attr(feature = "typescript", ts(type = "{ en: string; zh: string } | null"))]
        error: Option<TurnError>,
    },
}
