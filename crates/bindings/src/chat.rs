//! The turn loop, and the reader of each reply.

use crate::{json, parse};
use inlay_chat::Chat;
use inlay_streams::Reader;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct ReaderBinding(Reader);

#[wasm_bindgen]
impl ReaderBinding {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The events, and whether to stop reading.
    pub fn push(&mut self, data: &str) -> Result<String, JsError> {
        json((self.0.push(data), self.0.is_over()))
    }

    pub fn end(&mut self) -> Result<String, JsError> {
        json(self.0.end())
    }

    #[wasm_bindgen(js_name = chatMessage)]
    pub fn chat_message(&self) -> String {
        self.0.chat_message().to_string()
    }
}

#[wasm_bindgen]
pub struct ChatBinding(Chat);

#[wasm_bindgen]
impl ChatBinding {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str) -> Result<ChatBinding, JsError> {
        Ok(Self(Chat::new(parse(setup)?).map_err(|message| JsError::new(&message))?))
    }

    pub fn open(&mut self, messages: &str) -> Result<String, JsError> {
        json(self.0.open(parse(messages)?))
    }

    pub fn body(&self, messages: &str) -> Result<String, JsError> {
        Ok(self.0.body(parse(messages)?))
    }

    pub fn reader(&self) -> ReaderBinding {
        ReaderBinding(self.0.reader())
    }

    pub fn handle(&mut self, event: &str) -> Result<String, JsError> {
        json(self.0.handle(parse(event)?))
    }

    pub fn replied(
        &mut self,
        reader: &ReaderBinding,
        answers: &str,
        error: Option<String>,
    ) -> Result<String, JsError> {
        json(self.0.replied(&reader.0, parse(answers)?, error))
    }
}

#[wasm_bindgen(js_name = isRefusalOfThinking)]
pub fn is_refusal_of_thinking(error: &str) -> bool {
    inlay_chat::is_refusal_of_thinking(error)
}
