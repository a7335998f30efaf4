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
mod call;
mod chat;
mod event;
mod fences;
mod fields;
mod finish;
mod pieces;
mod reply;
mod responses;
mod surrogates;

pub use call::Call;
pub use event::{Ending, StreamEvent};
use fields::text;
pub use finish::Finish;
pub use inlay_core::provider::Provider;
use reply::Reply;
use serde_json::Value;

/// Reads one reply. The wire is told from the shape of each event.
#[derive(Debug, Default)]
pub struct Reader {
    reply: Reply,
    dialect: chat::Dialect,
}

impl Reader {
    /// For a model that has no tools: each `widget` block in its text becomes a `show_widget` call.
    pub fn with_fences() -> Self {
        let mut reader = Self::default();
        reader.reply.fences = Some(fences::Fences::default());
        reader
    }

    pub fn push(&mut self, data: &str) -> Vec<StreamEvent> {
        match (data.trim(), serde_json::from_str::<Value>(&surrogates::mark_halves(data))) {
            _ if self.reply.is_over => {}
            ("", _) => {}
            ("[DONE]", _) => _ = self.reply.reason.get_or_insert_with(|| "done".to_owned()),
            (_, Ok(event)) => self.read(&event),
            (_, Err(error)) => {
                self.reply.fail(&format!("An event in the stream is not JSON: {error}").into())
            }
        }
        std::mem::take(&mut self.reply.events)
    }

    /// Takes the model's text as it is, with no wire around it.
    pub fn push_text(&mut self, text: &str) -> Vec<StreamEvent> {
        self.reply.say(text);
        std::mem::take(&mut self.reply.events)
    }

    /// The reply has passed a limit, and said so in an error. Stop reading, and call [`end`](Self::end).
    pub fn is_over(&self) -> bool {
        self.reply.is_over
    }

    /// The body has ended, in good order or not.
    pub fn end(&mut self) -> Vec<StreamEvent> {
        chat::finish(&mut self.reply, &mut self.dialect);
        self.reply.finish();
        std::mem::take(&mut self.reply.events)
    }

    pub fn calls(&self) -> &[Call] {
        &self.reply.calls
    }

    /// All that the model said, with any fenced blocks.
    pub fn text(&self) -> String {
        self.reply.text()
    }

    /// For each call that is not fenced or withdrawn, how many bytes of that text came before it.
    pub fn call_offsets(&self) -> Vec<usize> {
        let mut offset = 0;
        let offset_of = |part: &reply::Part| {
            offset += part.text.len();
            part.call.map(|_| offset)
        };
        self.reply.parts.iter().filter_map(offset_of).collect()
    }

    /// The provider's own word for why the reply ended.
    pub fn reason(&self) -> Option<&str> {
        self.reply.reason.as_deref()
    }

    /// The reply as a Chat Completions message, to send back in later requests.
    pub fn chat_message(&self) -> Value {
        chat::message(&self.reply, &self.dialect)
    }

    /// The reply in this provider's form, with the reasoning and signatures that the server sent.
    /// It is empty if the model neither said nor called anything.
    pub fn replay(&self, provider: Provider) -> Vec<Value> {
        let has_content = |part: &reply::Part| part.call.is_some() || !part.text.is_empty();
        match provider {
            Provider::Openai if self.reply.parts.iter().any(has_content) => {
                vec![self.chat_message()]
            }
            Provider::Openai => Vec::new(),
            Provider::OpenaiResponses => responses::replay(&self.reply),
            Provider::Anthropic => anthropic::replay(&self.reply),
        }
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
            "" if event["object"] == "response" => {
                reply.is_whole_body = true;
                responses::finish(reply, text(&event["status"]), event);
            }
            "" => chat::read(reply, &mut self.dialect, event),
            kind if kind.starts_with("response.") => responses::read(reply, kind, event),
            kind if kind.contains('_') || kind == "message" => anthropic::read(reply, kind, event),
            kind => ai_sdk::read(reply, kind, event),
        }
    }
}
