//! A conversation with a real model, over any OpenAI-compatible endpoint.

mod request;

use crate::chat::{Card, Chat, Speaker};
use futures::StreamExt;
use inlay_core::limits::STEPS_PER_TURN;
use inlay_host::{Provider, Tool, prompt, tools_json};
use inlay_streams::{Ending, Reader, StreamEvent};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use web_sys::AbortController;

/// The key is only here, in memory. No storage and no frame is given it.
#[derive(Clone, Copy)]
pub struct Live {
    pub endpoint: RwSignal<String>,
    pub model: RwSignal<String>,
    pub key: RwSignal<String>,
    messages: StoredValue<Vec<Value>>,
    /// User messages that wait for the running turn to end.
    queue: StoredValue<Vec<String>>,
    /// Reports that join the next request, and start none.
    notes: StoredValue<Vec<String>>,
    request: StoredValue<Option<AbortController>, LocalStorage>,
}

impl Live {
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

    fn add_user_messages(self, texts: StoredValue<Vec<String>>) {
        let texts = std::mem::take(&mut *texts.write_value());
        self.messages
            .write_value()
            .extend(texts.into_iter().map(|text| json!({"role": "user", "content": text})));
    }
}

/// Does nothing until an endpoint is set up.
pub fn send(chat: Chat, text: String) {
    if untrack(|| chat.live.is_set_up()) {
        chat.live.queue.write_value().push(text);
        start_if_idle(chat);
    }
}

pub fn end_turn(chat: Chat) {
    chat.busy.set(false);
    start_if_idle(chat);
}

fn start_if_idle(chat: Chat) {
    if chat.live.queue.read_value().is_empty() || !chat.begin_turn() {
        return;
    }
    chat.live.add_user_messages(chat.live.notes);
    chat.live.add_user_messages(chat.live.queue);
    spawn_local(async move {
        if let Err(message) = turn(chat).await
            && !chat.stopping.get_untracked()
        {
            chat.say(Speaker::Error, &message);
        }
        end_turn(chat);
    });
}

async fn turn(chat: Chat) -> Result<(), String> {
    for _ in 0..STEPS_PER_TURN {
        if !step(chat).await? || chat.stopping.get_untracked() {
            return Ok(());
        }
    }
    Err(format!("Stopped after {STEPS_PER_TURN} requests in one turn. Send a message to go on."))
}

/// One request. Returns whether the model called a tool, and so has more to say.
async fn step(chat: Chat) -> Result<bool, String> {
    let live = chat.live;
    live.add_user_messages(live.notes);
    let body = format!(
        r#"{{"model":{},"stream":true,"messages":{},"tools":{}}}"#,
        json!(live.model.get_untracked().trim()),
        json!(*live.messages.read_value()),
        tools_json(Tool::ShowWidget, Provider::Openai),
    );
    live.request.set_value(AbortController::new().ok());
    let signal = live.request.read_value().as_ref().map(AbortController::signal);
    let mut events =
        request::post(&live.endpoint.get_untracked(), &live.key.get_untracked(), &body, signal)
            .await?;

    let (mut reader, mut shown) = (Reader::default(), Shown::default());
    while let Some(data) = events.next().await {
        reader.push(&data).into_iter().for_each(|event| shown.add(chat, event));
    }
    reader.end().into_iter().for_each(|event| shown.add(chat, event));

    if shown.text.is_some() || !reader.calls().is_empty() {
        live.messages.write_value().push(reader.chat_message());
    }
    for (index, call) in reader.calls().iter().enumerate() {
        let card = shown.cards.get(&index).filter(|_| call.ending != Some(Ending::Cut));
        let result = chat.run_tool(&call.id, &call.name, &call.arguments, card).await;
        live.messages
            .write_value()
            .push(json!({"role": "tool", "tool_call_id": call.id, "content": result}));
    }
    shown.failure.map_or(Ok(!reader.calls().is_empty()), Err)
}

/// What one reply has put in the transcript.
#[derive(Default)]
struct Shown {
    text: Option<RwSignal<String>>,
    is_text_last: bool,
    cards: BTreeMap<usize, Card>,
    failure: Option<String>,
}

impl Shown {
    fn add(&mut self, chat: Chat, event: StreamEvent) {
        match event {
            StreamEvent::Text { text } => match self.text.filter(|_| self.is_text_last) {
                Some(shown) => shown.write().push_str(&text),
                None => {
                    (self.text, self.is_text_last) = (Some(chat.say(Speaker::Model, &text)), true)
                }
            },
            StreamEvent::CallStart { index, name, .. } if Tool::from_name(&name).is_some() => {
                self.cards.extend(chat.add_card(&name).map(|card| (index, card)));
                self.is_text_last = false;
            }
            StreamEvent::CallDelta { index, delta } => {
                self.cards.get(&index).iter().for_each(|card| card.element.push(&delta))
            }
            StreamEvent::CallEnd { index, ending: Ending::Cut, .. } => {
                self.cards.get(&index).iter().for_each(|card| card.element.cut())
            }
            StreamEvent::Error { message } => {
                self.failure = Some(format!("The server reported an error: {message}"))
            }
            StreamEvent::Finish { reason: None } => {
                self.failure = Some(
                    "The stream was dropped before the reply ended. Send a message to go on."
                        .to_owned(),
                );
            }
            _ => {}
        }
    }
}
