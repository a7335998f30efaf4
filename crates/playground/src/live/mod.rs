//! A conversation with a real model, over any OpenAI-compatible endpoint.

mod request;

use crate::chat::{Card, Chat, Speaker};
use futures::StreamExt;
use inlay_core::limits::STEPS_PER_TURN;
use inlay_host::{Provider, Tool, request_tools};
use inlay_streams::{Ending, Reader, StreamEvent};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use web_sys::AbortController;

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

#[derive(Serialize)]
struct Body<'a, Tools> {
    model: &'a str,
    stream: bool,
    messages: &'a [Value],
    tools: Tools,
}

/// One request. Returns whether the model called a tool, and so has more to say.
async fn step(chat: Chat) -> Result<bool, String> {
    let live = chat.live;
    live.add_user_messages(live.notes);
    let body = serde_json::to_string(&Body {
        model: live.model.get_untracked().trim(),
        stream: true,
        messages: &live.messages.read_value(),
        tools: request_tools(Tool::ShowWidget, Provider::Openai),
    })
    .map_err(|error| error.to_string())?;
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
