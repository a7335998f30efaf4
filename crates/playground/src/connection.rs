//! The model that the user has connected, and what it has been sent.

use inlay_host::{Tool, prompt};
use leptos::prelude::*;
use serde_json::{Value, json};
use web_sys::AbortController;

/// The key is only here, in memory. No storage and no frame is given it.
#[derive(Clone, Copy)]
pub struct Connection {
    pub endpoint: RwSignal<String>,
    pub model: RwSignal<String>,
    pub key: RwSignal<String>,
    pub messages: StoredValue<Vec<Value>>,
    /// User messages that wait for the running turn to end.
    pub queue: StoredValue<Vec<String>>,
    /// Reports that join the next request, and start none.
    pub notes: StoredValue<Vec<String>>,
    pub request: StoredValue<Option<AbortController>, LocalStorage>,
}

impl Connection {
    pub fn new() -> Self {
        Self {
            endpoint: RwSignal::default(),
            model: RwSignal::default(),
            key: RwSignal::default(),
            messages: StoredValue::new(vec![
                json!({"role": "system", "content": prompt(Tool::ShowWidget)}),
            ]),
            queue: StoredValue::default(),
            notes: StoredValue::default(),
            request: StoredValue::new_local(None),
        }
    }

    pub fn is_set_up(self) -> bool {
        !self.endpoint.read().trim().is_empty() && !self.model.read().trim().is_empty()
    }

    pub fn note(self, note: Option<String>) {
        self.notes.write_value().extend(note);
    }

    pub fn abort(self) {
        self.request.read_value().iter().for_each(AbortController::abort);
    }

    pub fn add_user_messages(self, texts: StoredValue<Vec<String>>) {
        let texts = std::mem::take(&mut *texts.write_value());
        self.messages
            .write_value()
            .extend(texts.into_iter().map(|text| json!({"role": "user", "content": text})));
    }
}
