//! One reply as it accumulates, whatever the wire.

use crate::event::{Ending, StreamEvent};
use crate::fields::json_text;
use crate::surrogates::Joiner;
use inlay_core::arguments::{Arguments, Fault, Tool};
use inlay_core::limits::{Limit, clip};
use serde_json::Value;
use std::collections::HashMap;

const ERROR_BYTES: usize = 500;
/// Finish reasons that say the model stopped of its own accord. Any other, or none, may be a cut.
const NATURAL: [&str; 8] = [
    "stop",
    "tool_calls",
    "tool-calls",
    "function_call",
    "tool_use",
    "end_turn",
    "completed",
    "done",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub id: String,
    pub name: String,
    pub arguments: String,
    pub ending: Option<Ending>,
    is_announced: bool,
    is_answered: bool,
    revised: bool,
    joiner: Joiner,
}

#[derive(Debug, Default)]
pub struct Reply {
    pub events: Vec<StreamEvent>,
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<Call>,
    pub reason: Option<String>,
    /// From the wire's own name for a call to its index.
    keys: HashMap<String, usize>,
    joiner: Joiner,
}

impl Reply {
    pub fn say(&mut self, piece: &str) {
        let text = self.joiner.join(piece);
        self.text += &text;
        self.events.extend((!text.is_empty()).then_some(StreamEvent::Text { text }));
    }

    pub fn think(&mut self, piece: &str) {
        let text = self.joiner.join(piece);
        self.reasoning += &text;
        self.events.extend((!text.is_empty()).then_some(StreamEvent::Reasoning { text }));
    }

    pub fn fail(&mut self, error: &Value) {
        let message = json_text(error.get("message").unwrap_or(error));
        self.reason = Some("error".to_owned());
        self.events.push(StreamEvent::Error { message: clip(&message, ERROR_BYTES).to_owned() });
    }

    pub fn find(&self, key: &str) -> Option<usize> {
        self.keys.get(key).copied()
    }

    pub fn name_as(&mut self, key: &str, index: usize) {
        self.keys.insert(key.to_owned(), index);
    }

    pub fn open(&mut self, key: &str, id: &str, name: &str) -> usize {
        let index = self.calls.len();
        self.calls.push(Call::default());
        self.name_as(key, index);
        self.identify(index, id, name);
        index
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
        let Some(call) = self.calls.get_mut(index).filter(|call| call.ending.is_none()) else {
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
            self.calls.get_mut(index).filter(|call| call.ending.is_none() && !whole.is_empty())
        else {
            return;
        };
        let parsed = |json: &str| serde_json::from_str::<Value>(json).ok();
        if let Some(rest) = whole.strip_prefix(&call.arguments) {
            self.extend(index, rest);
        } else if parsed(whole).is_some_and(|whole| {
            whole.as_object().is_some_and(|o| !o.is_empty())
                && Some(whole) != parsed(&call.arguments)
        }) {
            (call.arguments, call.revised) = (whole.to_owned(), true);
        }
    }

    /// The wire says that the call is over. An empty one waits for the finish reason.
    pub fn close(&mut self, index: usize) {
        if self.calls.get(index).is_some_and(|call| !is_empty(&call.arguments)) {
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

    pub fn end_calls(&mut self) {
        (0..self.calls.len()).for_each(|index| self.end(index));
    }

    pub fn end(&mut self, index: usize) {
        self.announce(index);
        let Some(call) = self.calls.get_mut(index).filter(|call| call.ending.is_none()) else {
            return;
        };
        let arguments = Arguments::parse(Tool::ShowWidget, &call.arguments);
        let was_natural = self.reason.as_deref().is_some_and(|reason| NATURAL.contains(&reason));
        let ending = match arguments.fault() {
            _ if is_empty(&call.arguments) && was_natural => Ending::Complete,
            _ if is_empty(&call.arguments) => Ending::Cut,
            _ if arguments.is_complete() => Ending::Complete,
            Some(Fault::Malformed(_) | Fault::TooLarge { limit: Limit::RawArguments, .. }) => {
                Ending::Malformed
            }
            _ => Ending::Cut,
        };
        call.ending = Some(ending);
        self.events.push(StreamEvent::CallEnd {
            index,
            arguments: call.arguments.clone(),
            ending,
            revised: call.revised,
        });
    }
}

/// A tool may take no arguments, but vLLM also sends `{}` for a call that it cut.
fn is_empty(arguments: &str) -> bool {
    matches!(arguments.trim(), "" | "{}")
}
