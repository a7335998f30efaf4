//! One reply as it accumulates, whatever the wire.

use crate::call::Call;
use crate::event::StreamEvent;
use crate::fences::{Fences, Piece};
use crate::fields::json_text;
use crate::finish::Finish;
use crate::surrogates::Joiner;
use inlay_core::arguments::Tool;
use inlay_core::limits::{CALLS_PER_REPLY, Limit, REPLY_BYTES, clip};
use inlay_core::provider::Provider;
use serde_json::{Value, json};
use std::collections::HashMap;

const ERROR_BYTES: usize = 500;

/// A block or an item of the reply. A later request must have them in the order that they came.
#[derive(Debug, Default)]
pub struct Part {
    /// What the wire sent for it, with any signature.
    pub sent: Value,
    pub text: String,
    pub call: Option<usize>,
}

/// How much there was when a step began.
#[derive(Clone, Copy, Debug, Default)]
struct StepStart {
    parts: usize,
    calls: usize,
    reasoning: usize,
    text_length: usize,
}

#[derive(Debug, Default)]
pub struct Reply {
    pub events: Vec<StreamEvent>,
    /// Whose form `Part::sent` is in.
    pub wire: Option<Provider>,
    pub parts: Vec<Part>,
    pub reasoning: String,
    pub calls: Vec<Call>,
    pub reason: Option<String>,
    pub fences: Option<Fences>,
    /// The server ignored `stream`, and sent one response.
    pub is_whole_body: bool,
    /// It is past a limit, and takes no more.
    pub is_over: bool,
    /// From the wire's own name for a call to its index.
    keys: HashMap<String, usize>,
    joiner: Joiner,
    bytes: usize,
    /// In UTF-16 units, as a page counts it.
    text_length: usize,
    step: StepStart,
    fenced: Option<usize>,
}

impl Reply {
    /// Counts what is about to be kept, and says whether it may be.
    pub fn has_room(&mut self, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > REPLY_BYTES {
            self.refuse(&format!("{} MiB", REPLY_BYTES >> 20));
        }
        !self.is_over
    }

    fn refuse(&mut self, limit: &str) {
        if !std::mem::replace(&mut self.is_over, true) {
            self.fail(&format!("The reply is over the limit of {limit}.").into());
        }
    }

    /// Starts a part, to which text and reasoning that follow belong.
    pub fn begin(&mut self, sent: &Value) {
        if self.has_room(size_of::<Part>() + sent.to_string().len()) {
            self.parts.push(Part { sent: sent.clone(), ..Part::default() });
        }
    }

    pub fn text(&self) -> String {
        self.parts.iter().map(|part| part.text.as_str()).collect()
    }

    /// What the server sent for a part, if that is in this provider's form.
    pub fn sent<'a>(&self, part: &'a Part, provider: Provider) -> &'a Value {
        if self.wire == Some(provider) { &part.sent } else { &Value::Null }
    }

    pub fn say(&mut self, piece: &str) {
        let text = self.joiner.join(piece);
        if text.is_empty() || !self.has_room(text.len()) {
            return;
        }
        let takes_text = |part: &Part| {
            part.call.is_none()
                && matches!(part.sent["type"].as_str(), None | Some("text" | "message"))
        };
        if !self.parts.last().is_some_and(takes_text) {
            self.parts.push(Part::default());
        }
        self.parts.last_mut().into_iter().for_each(|part| part.text += &text);
        match &mut self.fences {
            Some(fences) => fences.push(&text).into_iter().for_each(|piece| self.take(piece)),
            None => self.take(Piece::Text(text)),
        }
    }

    fn take(&mut self, piece: Piece) {
        match (piece, self.fenced) {
            (Piece::Text(text), _) => {
                self.text_length += text.encode_utf16().count();
                self.events.push(StreamEvent::Text { text });
            }
            (Piece::Open { title, replaces }, _) => {
                self.fenced = self.add_call("", Tool::ShowWidget.name(), true);
                let replaces = replaces.map(|id| format!("\"replaces\":{},", json!(id)));
                let (replaces, key) = (replaces.unwrap_or_default(), Tool::ShowWidget.source_key());
                let opening = format!("{{\"title\":{},{replaces}\"{key}\":\"", json!(title));
                self.fenced.into_iter().for_each(|index| self.extend(index, &opening));
            }
            (Piece::Source(source), Some(index)) => {
                let quoted = json!(source).to_string();
                self.extend(index, quoted.get(1..quoted.len() - 1).unwrap_or_default());
            }
            (Piece::Close, Some(index)) => {
                self.extend(index, "\"}");
                self.end(index);
            }
            (_, None) => {}
        }
    }

    /// Gives back the text, with any emoji that two events split.
    pub fn think(&mut self, piece: &str) -> String {
        let text = self.joiner.join(piece);
        if text.is_empty() || !self.has_room(text.len()) {
            return String::new();
        }
        self.reasoning += &text;
        self.events.push(StreamEvent::Reasoning { text: text.clone() });
        text
    }

    pub fn fail(&mut self, error: &Value) {
        let message = Joiner::default().join(&json_text(error.get("message").unwrap_or(error)));
        self.reason = Some("error".to_owned());
        self.events.push(StreamEvent::Error { message: clip(&message, ERROR_BYTES).to_owned() });
    }

    pub fn start_step(&mut self) {
        self.step = StepStart {
            parts: self.parts.len(),
            calls: self.calls.len(),
            reasoning: self.reasoning.len(),
            text_length: self.text_length,
        };
        self.begin(&Value::Null);
    }

    /// The server tries the step again, and takes back what it sent of it.
    pub fn reset_step(&mut self) {
        let StepStart { parts, calls, reasoning, text_length } = self.step;
        self.reason = None;
        for index in calls..self.calls.len() {
            self.end(index);
        }
        self.calls.iter_mut().skip(calls).for_each(|call| call.is_withdrawn = true);
        self.keys.retain(|_, index| *index < calls);
        self.parts.truncate(parts);
        self.reasoning.truncate(reasoning);
        self.text_length = text_length;
        self.events.push(StreamEvent::Reset { text_length, first_call: calls });
        self.start_step();
    }

    pub fn find(&self, key: &str) -> Option<usize> {
        self.keys.get(key).copied()
    }

    pub fn name_as(&mut self, key: &str, index: usize) {
        if self.keys.contains_key(key) || self.has_room(size_of::<String>() + key.len()) {
            self.keys.insert(key.to_owned(), index);
        }
    }

    pub fn open(&mut self, key: &str, id: &str, name: &str, sent: Value) -> Option<usize> {
        let fits = self.has_room(id.len() + name.len() + sent.to_string().len());
        let index = fits.then(|| self.add_call(id, name, false))??;
        self.parts.push(Part { sent, call: Some(index), ..Part::default() });
        self.name_as(key, index);
        Some(index)
    }

    fn add_call(&mut self, id: &str, name: &str, is_fenced: bool) -> Option<usize> {
        let index = self.calls.len();
        if index == CALLS_PER_REPLY {
            self.refuse(&format!("{CALLS_PER_REPLY} calls"));
            return None;
        }
        self.calls.push(Call { is_fenced, ..Call::default() });
        self.identify(index, id, name);
        Some(index)
    }

    /// A name may come after the first arguments, which wait for it, or be repeated on each piece.
    pub fn identify(&mut self, index: usize, id: &str, name: &str) {
        let Some(call) = self.calls.get_mut(index).filter(|call| !call.is_announced) else {
            return;
        };
        if call.id.is_empty() {
            call.id = id.to_owned();
        }
        if !name.is_empty() {
            call.name = name.to_owned();
            self.announce(index);
        }
    }

    fn announce(&mut self, index: usize) {
        let Some(call) = self.calls.get_mut(index).filter(|call| !call.is_announced) else {
            return;
        };
        call.is_announced = true;
        if call.id.is_empty() {
            call.id = format!("call_{index}");
        }
        self.events.push(StreamEvent::CallStart {
            index,
            id: call.id.clone(),
            name: call.name.clone(),
        });
        let delta = call.arguments.clone();
        self.events.extend((!delta.is_empty()).then_some(StreamEvent::CallDelta { index, delta }));
    }

    pub fn extend(&mut self, index: usize, piece: &str) {
        let fits = self.has_room(piece.len());
        let Some(call) = self.calls.get_mut(index).filter(|call| fits && call.ending.is_none())
        else {
            return;
        };
        let delta = call.joiner.join(piece);
        // One piece past the limit is kept, so that the host and the card can both name it.
        if !delta.is_empty() && call.arguments.len() <= Limit::RawArguments.bytes() {
            call.arguments += &delta;
            self.events
                .extend(call.is_announced.then_some(StreamEvent::CallDelta { index, delta }));
        }
    }

    /// The wire repeats the whole arguments. Some servers send nothing else.
    pub fn restate(&mut self, index: usize, whole: &str) {
        let Some(call) =
            self.calls.get(index).filter(|call| call.ending.is_none() && !whole.is_empty())
        else {
            return;
        };
        let parsed = |json: &str| serde_json::from_str::<Value>(json).ok();
        let differs = |whole: Value| {
            whole.as_object().is_some_and(|object| !object.is_empty())
                && Some(whole) != parsed(&call.arguments)
        };
        if let Some(rest) = whole.strip_prefix(&call.arguments) {
            self.extend(index, rest);
        } else if parsed(whole).is_some_and(differs)
            && self.has_room(whole.len())
            && let Some(call) = self.calls.get_mut(index)
        {
            (call.arguments, call.revised) = (Joiner::default().join(whole), true);
        }
    }

    /// The wire says that the call is over. An empty one waits for the finish reason.
    pub fn close(&mut self, index: usize) {
        if self.calls.get(index).is_some_and(|call| !call.is_empty()) {
            self.end(index);
        }
    }

    /// Gives the call its one result.
    pub fn answer(&mut self, index: usize, is_error: bool, text: String) {
        self.end(index);
        if let Some(call) = self.calls.get_mut(index).filter(|call| !call.is_answered) {
            call.is_answered = true;
            self.events.push(StreamEvent::CallResult { index, is_error, text });
        }
    }

    pub fn finish(&mut self) {
        for piece in self.fences.take().map(|mut fences| fences.end()).unwrap_or_default() {
            self.take(piece);
        }
        (0..self.calls.len()).for_each(|index| self.end(index));
        self.events.push(StreamEvent::Finish { reason: self.reason.clone() });
    }

    pub fn end(&mut self, index: usize) {
        self.announce(index);
        let Some(call) = self.calls.get_mut(index).filter(|call| call.ending.is_none()) else {
            return;
        };
        let ending = call.judge(Finish::of(self.reason.as_deref()) == Finish::Natural);
        call.ending = Some(ending);
        self.events.push(StreamEvent::CallEnd {
            index,
            arguments: call.arguments.clone(),
            ending,
            revised: call.revised,
        });
    }
}
