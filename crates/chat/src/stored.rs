//! Reads a stored history back into what the user saw.

use crate::effect::ToolResult;
use crate::forms::{self, Ours};
use crate::setup::Setup;
use inlay_host::{Provider, Shown, StoredNote, StoredOutcome, StoredSource, is_own_tool, released};
use inlay_streams::{Ending, Reader, StreamEvent};
use serde::Serialize;
use serde_json::Value;
use std::collections::{HashMap, VecDeque};

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ChatEntry"))]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a history is read once, and then dropped")]
pub enum Entry {
    /// It began a turn.
    User(Shown),
    Text {
        text: String,
    },
    /// One of Inlay's. Give it to the host as [`Event::Call`](inlay_host::Event::Call), or if it has no
    /// `outcome`, to [`restore`](inlay_host::Conversation::restore).
    Call {
        id: String,
        name: String,
        arguments: String,
        is_cut: bool,
        result: String,
        outcome: Option<StoredOutcome>,
        sources: Vec<StoredSource>,
    },
    ToolResult(ToolResult),
    /// The user never saw it. Give it to the host as [`Event::Note`](inlay_host::Event::Note).
    Note {
        note: StoredNote,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reopened {
    #[cfg_attr(feature = "typescript", ts(type = "object[]"))]
    pub messages: Vec<Value>,
    pub entries: Vec<Entry>,
}

/// Also gives how many messages follow the last one that began a turn.
pub fn reopen(setup: &mut Setup, mut messages: Vec<Value>) -> (Reopened, Option<usize>) {
    // Inlay's part is this release's. The app's part stands unless the app gives a new one.
    if messages.first().is_some_and(|first| first["role"] == "system") {
        let first = messages.remove(0);
        let stored = text_of(&first["content"]);
        let own = Ours::of(&first).prompt.and_then(|ours| stored.strip_suffix(&ours));
        let own = own.map_or_else(|| released::app_prompt(&stored), str::trim_end);
        setup.system.get_or_insert_with(|| own.to_owned());
    }
    let mut transcript = Transcript { fences: setup.fences, ..Transcript::default() };
    messages.iter().for_each(|message| transcript.read(message));
    if setup.provider == Provider::Openai {
        messages.insert(0, forms::system(setup));
    }
    let entries = transcript.entries.into_iter().map(as_tool_result_if_not_ours).collect();
    (Reopened { messages, entries }, transcript.reply_length)
}

fn as_tool_result_if_not_ours(entry: Entry) -> Entry {
    match entry {
        Entry::Call { id, name, result, outcome, .. } if !is_own_tool(&name) => {
            let is_error = match outcome {
                Some(outcome) => matches!(outcome, StoredOutcome::Refused { .. }),
                None => released::is_failure(&result),
            };
            Entry::ToolResult(ToolResult { id, name, text: result, is_error })
        }
        entry => entry,
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Content is a string, or a list of blocks of which some are text.
fn text_of(content: &Value) -> String {
    let blocks = content.as_array().into_iter().flatten();
    let blocks = blocks.flat_map(|block| [&block["text"], &block["refusal"]]);
    [content].into_iter().chain(blocks).map(text).collect()
}

/// The three forms share no key, so it reads any of them.
#[derive(Default)]
struct Transcript {
    fences: bool,
    entries: Vec<Entry>,
    reply_length: Option<usize>,
    /// By call id, the entries that await a result. A fenced block's has none.
    unanswered: HashMap<String, VecDeque<usize>>,
}

impl Transcript {
    fn read(&mut self, message: &Value) {
        self.reply_length = self.reply_length.map(|length| length + 1);
        let content = &message["content"];
        let blocks = content.as_array().into_iter().flatten();
        match (text(&message["role"]), text(&message["type"])) {
            ("tool", _) => self.answer(text(&message["tool_call_id"]), content, message),
            (_, "function_call_output") => {
                self.answer(text(&message["call_id"]), &message["output"], message)
            }
            (_, "function_call") => {
                self.call(&message["call_id"], message, text(&message["arguments"]))
            }
            ("user", _) => {
                for result in blocks.filter(|block| block["type"] == "tool_result") {
                    self.answer(text(&result["tool_use_id"]), &result["content"], result);
                }
                self.read_said(message);
            }
            ("assistant", _) if message["tool_calls"].is_array() => self.read_calls(message),
            ("assistant", _) => {
                self.unanswered.remove("");
                // A citation splits a sentence into blocks.
                let mut said = text(content).to_owned();
                for block in blocks {
                    said += text(block.get("text").unwrap_or(&block["refusal"]));
                    if block["type"] == "tool_use" {
                        self.say(&std::mem::take(&mut said));
                        self.call(&block["id"], block, &block["input"].to_string());
                    }
                }
                self.say(&said);
            }
            _ => {}
        }
    }

    /// The text of a message in the user's role.
    fn read_said(&mut self, message: &Value) {
        let (ours, text) = (Ours::of(message), text_of(&message["content"]));
        let is_typed = ours.is_said || ours.note.is_some() || ours.outcome.is_some();
        match ours.note.or_else(|| released::note(&text).filter(|_| !is_typed)) {
            None if ours.outcome.is_some() => self.answer("", &message["content"], message),
            // In an earlier format, a fenced block's result is worded like any report.
            Some(StoredNote::Report) if !is_typed => self.answer("", &message["content"], message),
            Some(note) => self.entries.push(Entry::Note { note }),
            None if text.is_empty() => {}
            None => {
                let shown = ours.shown.or_else(|| released::shown(&text).filter(|_| !is_typed));
                self.entries.push(Entry::User(shown.unwrap_or(Shown { text, widget: None })));
                self.reply_length = Some(0);
            }
        }
    }

    /// A Chat Completions message, whose calls follow its text unless we noted otherwise.
    fn read_calls(&mut self, message: &Value) {
        let (said, calls_at, mut from) =
            (text_of(&message["content"]), Ours::of(message).calls_at, 0);
        for (index, call) in message["tool_calls"].as_array().into_iter().flatten().enumerate() {
            let noted = calls_at.get(index).copied();
            let to = noted.filter(|to| said.get(from..*to).is_some()).unwrap_or(said.len());
            self.say(said.get(from..to).unwrap_or_default());
            self.call(&call["id"], &call["function"], text(&call["function"]["arguments"]));
            from = to;
        }
        self.say(said.get(from..).unwrap_or_default());
    }

    fn say(&mut self, said: &str) {
        let mut reader = if self.fences { Reader::with_fences() } else { Reader::default() };
        let mut events = reader.push_text(said);
        events.extend(reader.end());
        let start = self.entries.len();
        for event in events {
            let is_same_passage = self.entries.len() > start;
            match (event, self.entries.last_mut()) {
                (StreamEvent::Text { text }, Some(Entry::Text { text: before }))
                    if is_same_passage =>
                {
                    *before += &text
                }
                (StreamEvent::Text { text }, _) => self.entries.push(Entry::Text { text }),
                (StreamEvent::CallEnd { index, arguments, ending, .. }, _) => {
                    if let Some(call) = reader.calls().get(index) {
                        self.add("", &call.id, &call.name, arguments, ending == Ending::Cut);
                    }
                }
                _ => {}
            }
        }
    }

    fn call(&mut self, id: &Value, function: &Value, arguments: &str) {
        let name = text(&function["name"]);
        self.add(text(id), text(id), name, arguments.to_owned(), arguments == "{}");
    }

    fn add(&mut self, key: &str, id: &str, name: &str, arguments: String, is_cut: bool) {
        self.unanswered.entry(key.to_owned()).or_default().push_back(self.entries.len());
        let (id, name) = (id.to_owned(), name.to_owned());
        self.entries.push(Entry::Call {
            id,
            name,
            arguments,
            is_cut,
            result: String::new(),
            outcome: None,
            sources: Vec::new(),
        });
    }

    fn answer(&mut self, key: &str, content: &Value, stored: &Value) {
        let at = self.unanswered.get_mut(key).and_then(VecDeque::pop_front);
        if let Some(Entry::Call { arguments, is_cut, result, outcome, sources, .. }) =
            at.and_then(|at| self.entries.get_mut(at))
        {
            let ours = Ours::of(stored);
            (*result, *sources) = (text_of(content), ours.sources);
            // Of the three forms, only Anthropic's has a flag of its own.
            let flagged = (stored["is_error"] == true)
                .then(|| StoredOutcome::Refused { reason: result.clone() });
            *outcome = ours.outcome.or(flagged);
            if let Some(written) = ours.arguments {
                (*arguments, *is_cut) = (written, ours.cut);
            }
        }
    }
}
