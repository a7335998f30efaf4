//! A host's own event log, and what it proves about a result.

use crate::author::Author;
use crate::edit::EDIT_TOOL;
use crate::id::exact_seq;
use inlay_core::arguments::{Arguments, Tool};
use inlay_core::refusal::Refusal;
use inlay_core::source::Kind;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The parts of a stored event that authority depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Event {
    Call {
        turn: u64,
        step: u64,
        call_id: String,
        name: String,
        arguments: String,
    },
    Result {
        turn: u64,
        step: u64,
        call_id: String,
        /// False for a result that replaces an earlier one, as pruning writes.
        appended: bool,
        is_error: bool,
        source_seqs: Vec<u64>,
        kind: Option<Kind>,
    },
}

/// One Agent's stored events, by direct lookup.
pub trait EventLog {
    fn event(&self, seq: u64) -> Option<&Event>;
}

impl EventLog for Vec<Event> {
    fn event(&self, seq: u64) -> Option<&Event> {
        self.get(usize::try_from(seq).ok()?)
    }
}

impl EventLog for BTreeMap<u64, Event> {
    fn event(&self, seq: u64) -> Option<&Event> {
        self.get(&seq)
    }
}

/// The widget that a stored result drew.
pub(crate) fn author(log: Option<&dyn EventLog>, result_seq: f64) -> Result<Author, Refusal> {
    let log = log.ok_or(Refusal::AgentNotLive)?;
    let result_seq = exact_seq(result_seq).ok_or(Refusal::InvalidSeq)?;
    let Some(Event::Result {
        turn,
        step,
        call_id,
        appended: true,
        is_error: false,
        source_seqs,
        kind,
    }) = log.event(result_seq)
    else {
        return Err(Refusal::NoSuchResult);
    };
    let &[call_seq] = source_seqs.as_slice() else { return Err(Refusal::NotAWidgetResult) };
    let arguments = match log.event(call_seq) {
        Some(Event::Call { turn: t, step: s, call_id: id, name, arguments })
            if (t, s, id) == (turn, step, call_id)
                && [Tool::ShowWidget.name(), EDIT_TOOL].contains(&name.as_str()) =>
        {
            Arguments::parse(Tool::ShowWidget, arguments)
        }
        _ => return Err(Refusal::NotAWidgetResult),
    };
    Ok(Author::new(arguments.title(), call_id, *kind, call_seq))
}
