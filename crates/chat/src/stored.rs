//! Reads a stored history back into what the user saw.

use crate::forms::OURS;
use crate::setup::Setup;
use inlay_host::{Provider, REPORT_LABEL, Source, is_note, is_own_tool};
use inlay_streams::{Ending, Reader, StreamEvent};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{HashMap, VecDeque};

/// Opens Inlay's part of a system prompt.
const HEADING: &str = "## Widgets\n";

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ChatEntry"))]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Entry {
    /// It began a turn.
    User {
        text: String,
    },
    Text {
        text: String,
    },
    /// One of Inlay's, to give to [`Conversation::restore`](inlay_host::Conversation::restore).
    Call {
        id: String,
        name: String,
        arguments: String,
        is_cut: bool,
        result: String,
        sources: Vec<Source>,
    },
    /// The user never saw it. Give it to [`restore_note`](inlay_host::Conversation::restore_note).
    Note {
        text: String,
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

pub fn reopen(setup: &mut Setup, mut messages: Vec<Value>) -> Reopened {
    // Inlay's part is this release's. The app's part stands unless the app gives a new one.
    if messages.first().is_some_and(|first| first["role"] == "system") {
        let stored = text_of(&messages.remove(0)["content"]);
        let own = stored.rsplit_once(HEADING).map_or(&*stored, |(own, _)| own);
        setup.system.get_or_insert_with(|| own.trim_end().to_owned());
    }
    let mut transcript = Transcript { fences: setup.fences, ..Transcript::default() };
    messages.iter().for_each(|message| transcript.read(message));
    if setup.provider == Provider::Openai {
        messages.insert(0, json!({"role": "system", "content": setup.prompt()}));
    }
    let is_drawn = |entry: &Entry| !matches!(entry, Entry::Call { name, .. } if !is_own_tool(name));
    Reopened { messages, entries: transcript.entries.into_iter().filter(is_drawn).collect() }
}

/// The latest result of one of the app's tools, by its call id or the tool's name.
pub fn tool_result(messages: &[Value], reference: &str) -> Option<String> {
    let mut transcript = Transcript::default();
    messages.iter().for_each(|message| transcript.read(message));
    transcript.entries.into_iter().rev().find_map(|entry| match entry {
        Entry::Call { id, name, result, .. }
            if !is_own_tool(&name) && [&id, &name].contains(&&reference.to_owned()) =>
        {
            Some(result)
        }
        _ => None,
    })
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
    /// By call id, the entries that await a result. A fenced block's has none.
    unanswered: HashMap<String, VecDeque<usize>>,
}

impl Transcript {
    fn read(&mut self, message: &Value) {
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
                match text_of(content) {
                    said if said.starts_with(REPORT_LABEL) => self.answer("", content, message),
                    said if is_note(&said) => self.entries.push(Entry::Note { text: said }),
                    said if said.is_empty() => {}
                    said => self.entries.push(Entry::User { text: said }),
                }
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

    /// A Chat Completions message, whose calls follow its text unless we noted otherwise.
    fn read_calls(&mut self, message: &Value) {
        let (said, mut from) = (text_of(&message["content"]), 0);
        for (index, call) in message["tool_calls"].as_array().into_iter().flatten().enumerate() {
            let noted = message[OURS]["callsAt"][index].as_u64().map(|at| at as usize);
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
            sources: Vec::new(),
        });
    }

    fn answer(&mut self, key: &str, content: &Value, stored: &Value) {
        let at = self.unanswered.get_mut(key).and_then(VecDeque::pop_front);
        if let Some(Entry::Call { arguments, is_cut, result, sources, .. }) =
            at.and_then(|at| self.entries.get_mut(at))
        {
            *result = text_of(content);
            *sources = Deserialize::deserialize(&stored[OURS]["sources"]).unwrap_or_default();
            if let Some(written) = stored[OURS]["arguments"].as_str() {
                (*arguments, *is_cut) = (written.to_owned(), stored[OURS]["cut"] == true);
            }
        }
    }
}
