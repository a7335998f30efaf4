//! Provider events in, call events out. It does no I/O and does not parse SSE: give [`Reader`] the
//! `data` of each event.
//!
//! ```
//! use inlay_streams::{Reader, StreamEvent};
//!
//! let mut reader = Reader::default();
//! let events = reader.push(r#"{"choices":[{"delta":{"content":"Hi"}}]}"#);
//! assert_eq!(events, [StreamEvent::Text { text: "Hi".into() }]);
//! ```

mod ai_sdk;
mod anthropic;
mod chat;
mod event;
mod fields;
mod reply;
mod responses;
mod surrogates;

pub use event::{Ending, StreamEvent};
use fields::text;
pub use reply::Call;
use reply::Reply;
use serde_json::Value;

/// Reads one reply. The wire is told from the shape of each event.
#[derive(Debug, Default)]
pub struct Reader {
    reply: Reply,
}

impl Reader {
    pub fn push(&mut self, data: &str) -> Vec<StreamEvent> {
        match (data.trim(), serde_json::from_str::<Value>(&surrogates::mark_halves(data))) {
            ("", _) => {}
            ("[DONE]", _) => _ = self.reply.reason.get_or_insert_with(|| "done".to_owned()),
            (_, Ok(event)) => self.read(&event),
            (_, Err(error)) => {
                self.reply.fail(&format!("An event in the stream is not JSON: {error}").into())
            }
        }
        std::mem::take(&mut self.reply.events)
    }

    /// The body has ended, in good order or not.
    pub fn end(&mut self) -> Vec<StreamEvent> {
        self.reply.end_calls();
        self.reply.events.push(StreamEvent::Finish { reason: self.reply.reason.clone() });
        std::mem::take(&mut self.reply.events)
    }

    pub fn calls(&self) -> &[Call] {
        &self.reply.calls
    }

    /// The reply as a Chat Completions message, to send back in later requests.
    pub fn chat_message(&self) -> Value {
        chat::message(&self.reply)
    }

    fn read(&mut self, event: &Value) {
        let reply = &mut self.reply;
        match text(&event["type"]) {
            "error" => reply.fail(
                [&event["error"], &event["errorText"], event]
                    .into_iter()
                    .find(|v| !v.is_null())
                    .unwrap_or(event),
            ),
            "" => chat::read(reply, event),
            kind if kind.starts_with("response.") => responses::read(reply, kind, event),
            kind if kind.contains('_') => anthropic::read(reply, kind, event),
            kind => ai_sdk::read(reply, kind, event),
        }
    }
}
