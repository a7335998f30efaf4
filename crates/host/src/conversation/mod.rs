//! One conversation's state, as a fold over its events.
//!
//! A new call is first judged, which changes nothing, and its outcome is then applied as an event.
//! A stored call is only applied. So a reopened conversation is in the state that the live one was,
//! and no later rule can refuse what was once accepted.

mod applying;
mod due;
mod judging;
mod requests;
mod widgets;

use crate::authority::Authority;
use crate::config::Config;
use crate::data::OtherTools;
use crate::edit::{Edit, EditedArguments, StateChange};
use crate::event::{Drawn, Event, StoredOutcome};
use crate::id::result_seq_of;
use crate::lineage::Version;
use crate::notes::StoredNote;
use crate::widget::WidgetResult;
use crate::width::is_narrow;
pub use due::{CardValues, Sender};
use inlay_core::wire::VERSION_LABEL;
pub use judging::Call;
use serde::Serialize;
use std::collections::BTreeSet;
use widgets::Widgets;

/// How a tool call ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Outcome {
    /// The tool result to send to the model: a receipt, the guidelines or an error.
    pub text: String,
    pub is_error: bool,
    /// For the card's `accept`.
    pub result_seq: u64,
    /// Present for an accepted widget.
    pub result: Option<WidgetResult>,
    /// The `result_seq` of the widget that this one replaces.
    pub replaces: Option<u64>,
    /// For an edit: the whole result, to give to its card.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub args: Option<EditedArguments>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub edits: Option<Vec<Edit>>,
    /// For an edit: the model's sentence on what it changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub summary: Option<String>,
    /// For an edit: the keys of `inlay.state` that it sets.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub state: Option<StateChange>,
    /// Every version that this one comes from, nearest first. The user's work may be in any of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<Version>>", optional))]
    pub earlier: Vec<Version>,
    /// The `result_seq` of the call that read this widget's data. An edit inherits it. The app may
    /// since have dropped that call, and the card must then say that its data is gone.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub data_from: Option<u64>,
}

impl Outcome {
    /// What to store beside the result's text, for [`Event::Call`].
    pub fn to_stored(&self) -> StoredOutcome {
        let Self { result_seq, replaces, .. } = *self;
        match self.result {
            _ if self.is_error => StoredOutcome::Refused { reason: self.text.clone() },
            None => StoredOutcome::Answered,
            Some(_) => StoredOutcome::Drawn(Drawn {
                replaces,
                args: self.args.clone(),
                edits: self.edits.clone(),
                state: self.state.clone(),
                data_from: self.data_from.filter(|seq| *seq != result_seq),
                ..Drawn::new(result_seq)
            }),
        }
    }
}

/// [`Outcome::earlier`] and [`Outcome::data_from`], for a card that asks later.
#[derive(Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Origins {
    pub earlier: Vec<Version>,
    pub data_from: Option<u64>,
}

/// To reopen a stored conversation, [`apply`](Self::apply) its events in order.
#[derive(Debug, Default)]
pub struct Conversation {
    config: Config,
    turn: u64,
    /// The seq of the next call that does not bring its own.
    next_seq: u64,
    /// What that was when this turn began.
    turn_seq: u64,
    widgets: Widgets,
    /// The `result_seq` of each call that got the guidelines.
    guided: BTreeSet<u64>,
    other_tools: OtherTools,
    /// As far as the model has been told.
    is_narrow: bool,
    authority: Authority,
}

impl Conversation {
    pub fn new(config: Config) -> Self {
        Self { config, ..Self::default() }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// For a host in which what the model may use changes during the conversation.
    pub fn set_config(&mut self, config: Config) {
        self.config = config;
    }

    /// Takes in the next event. For a call, it gives what the call's card needs.
    pub fn apply(&mut self, event: Event) -> Option<Outcome> {
        match event {
            Event::Turn => {
                (self.turn, self.turn_seq) = (self.turn + 1, self.next_seq);
                self.other_tools.begin_turn();
            }
            Event::Withdrawn => {
                self.widgets.remove_turn(self.turn);
                self.guided.retain(|result_seq| *result_seq <= self.turn_seq);
                self.other_tools.withdraw_turn();
            }
            Event::Source { result_seq, source } => self.widgets.keep_source(result_seq, source),
            Event::Call(call) => return Some(self.apply_call(call)),
            Event::OtherTool { id, name, state } => self.other_tools.set(id, name, state),
            Event::Note { note: StoredNote::Values { result_seq, values, gone } } => {
                // The app may have dropped the widget and kept this note, so its id stays taken.
                self.next_seq = self.next_seq.max(result_seq.saturating_add(1));
                if values.iter().any(|value| value.label == VERSION_LABEL) {
                    self.widgets.forget_values_of_other_versions(result_seq);
                }
                self.widgets.get_mut(result_seq)?.told.update(values, &gone);
            }
            Event::Note { note: StoredNote::Width { width } } => self.is_narrow = is_narrow(width),
            Event::Note { .. } => {}
            Event::Dropped { result_seq } => self.widgets.remove(result_seq),
        }
        None
    }

    /// Call this for each new user message.
    pub fn begin_turn(&mut self) {
        self.apply(Event::Turn);
    }

    pub fn has_widget(&self, result_seq: u64) -> bool {
        self.widgets.get(result_seq).is_some()
    }

    pub fn origins(&self, result_seq: u64) -> Option<Origins> {
        let widget = self.widgets.get(result_seq)?;
        Some(Origins { earlier: widget.earlier.clone(), data_from: widget.data_from })
    }

    /// A widget's source as its card draws it, with no fence. Past a limit some are dropped, and
    /// their ids stay valid.
    pub fn source(&self, id: &str) -> Option<&str> {
        self.widgets.source(result_seq_of(id)?)
    }

    fn next_result_seq(&self) -> u64 {
        self.next_seq.saturating_add(1)
    }
}
