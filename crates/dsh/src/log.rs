//! dsh's stored events, as far as widgets depend on them.
//!
//! dsh numbers every event. A widget's id comes from its call's number, and the host crate takes the
//! next for its `result_seq`. The `resultSeq` that a card has is another: that of the stored result.

use inlay_host::{
    Drawn, EDIT_TOOL, EditedArguments, Kind, Refusal, StateChange, StoredNote, Tool, exact_seq,
    released,
};
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LogEvent {
    pub r#type: String,
    pub seq: u64,
    pub data: Data,
    /// `"append"`, or an object for a result that replaces an earlier one, as pruning writes.
    surface_op: serde_json::Value,
    source_event_seqs: Vec<u64>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Data {
    pub turn: u64,
    step: u64,
    pub call_id: String,
    pub name: String,
    pub arguments: String,
    message: Message,
    pub meta: Meta,
    /// These two are a message's.
    content: Vec<Block>,
    source: MessageSource,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Message {
    tool_call_id: String,
    is_error: bool,
    content: Vec<Block>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Block {
    text: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct MessageSource {
    /// A later release may have stored a kind that this one cannot read.
    note: serde_json::Value,
}

/// A widget's result's metadata, less its data.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Meta {
    kind: serde_json::Value,
    args: Option<EditedArguments>,
    state: Option<StateChange>,
    /// A call's seq.
    replaces: Option<u64>,
    pub has_data: bool,
}

impl Meta {
    pub fn drawn(&self, call_seq: u64) -> Drawn {
        let mut drawn = Drawn::new(result_of(call_seq));
        (drawn.args, drawn.replaces) = (self.args.clone(), self.replaces.map(result_of));
        drawn.state = self.state.clone();
        drawn
    }
}

/// The host crate's `result_seq` for a call.
pub fn result_of(call_seq: u64) -> u64 {
    call_seq.saturating_add(1)
}

pub fn call_of(result_seq: u64) -> u64 {
    result_seq.saturating_sub(1)
}

impl LogEvent {
    pub fn is_call(&self) -> bool {
        self.r#type == "tool/call"
    }

    fn is_appended_result(&self) -> bool {
        self.r#type == "tool/result" && self.surface_op == "append"
    }

    /// The seq of the call that this is the result of.
    pub fn answers(&self) -> Option<u64> {
        self.source_event_seqs.first().copied().filter(|_| self.is_appended_result())
    }

    /// The text of a result that failed.
    pub fn failure(&self) -> Option<String> {
        let message = &self.data.message;
        let texts: Vec<&str> = message.content.iter().map(|block| block.text.as_str()).collect();
        message.is_error.then(|| texts.join("\n"))
    }

    /// What one of our own messages told the model.
    pub fn note(&self) -> Option<StoredNote> {
        let Data { source, content, .. } = &self.data;
        let note = StoredNote::deserialize(&source.note)
            .ok()
            .or_else(|| released::note(&content.first()?.text));
        note.filter(|_| self.r#type == "user/message")
    }
}

/// A widget's stored result, as its request proved it.
pub struct Proved {
    pub call_seq: u64,
    pub is_html: bool,
}

/// Checks a card's `resultSeq` against the event that it names, and that event's sources. `events`
/// is `None` unless the Agent is live now: a cold session must not be woken to get them.
///
/// Threat: any script on the page can call the Remote, with any number.
pub fn prove(events: Option<&[LogEvent]>, result_seq: f64) -> Result<Proved, Refusal> {
    let events = events.ok_or(Refusal::AgentNotLive)?;
    let result_seq = exact_seq(result_seq).ok_or(Refusal::InvalidSeq)?;
    let at = |seq: u64| events.iter().find(|event| event.seq == seq);
    let result =
        at(result_seq).filter(|result| result.is_appended_result() && result.failure().is_none());
    let LogEvent { data: result, source_event_seqs, .. } = result.ok_or(Refusal::NoSuchResult)?;
    let &[call_seq] = source_event_seqs.as_slice() else { return Err(Refusal::NotAWidgetResult) };
    let is_its_call = |LogEvent { data: call, .. }: &&LogEvent| {
        (call.turn, call.step, &call.call_id)
            == (result.turn, result.step, &result.message.tool_call_id)
            && [Tool::ShowWidget.name(), EDIT_TOOL].contains(&call.name.as_str())
    };
    at(call_seq)
        .filter(|call| call.is_call())
        .filter(is_its_call)
        .ok_or(Refusal::NotAWidgetResult)?;
    Ok(Proved { call_seq, is_html: Kind::deserialize(&result.meta.kind).ok() == Some(Kind::Html) })
}
