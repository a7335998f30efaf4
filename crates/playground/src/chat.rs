//! The conversation. `createChat` runs it, and this supplies the requests and the looks.

use crate::attachments::{self, Attachment};
use crate::connection::Connection;
use crate::package::{
    Chat, create_chat, create_host, define, define_with_three, error, forget_files, forget_work,
    from_js, get, keep_texts, once_kept, restore_texts, set, stored_form, to_js,
};
use crate::replay::{self, Reply, Script};
use crate::stored::{Ending, Stored};
use crate::{cards, history, markdown, request};
use inlay_core::provider::Provider;
use js_sys::{Date, Object, Promise};
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::VecDeque;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::Element;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Speaker {
    User,
    Widget,
    /// What a model would get, if one were connected.
    Unsent,
    Aside,
    Error,
}

#[derive(Clone, Copy)]
pub struct Playground {
    pub transcript: NodeRef<Div>,
    pub live: Connection,
    /// The chat's own word, or "opening".
    pub status: RwSignal<String>,
    /// When the server last sent anything, while a request to it is open.
    pub heard_ms: RwSignal<Option<f64>>,
    /// Characters a second.
    pub speed: RwSignal<u32>,
    pub changes: Trigger,
    pub is_saved: RwSignal<bool>,
    /// The browser has refused a widget's data.
    pub is_data_unsaved: RwSignal<bool>,
    pub is_dark: RwSignal<Option<bool>>,
    pub external: RwSignal<String>,
    /// The form of the open chat's requests.
    pub provider: StoredValue<Provider>,
    pub attachments: RwSignal<Vec<Attachment>>,
    /// How many turns the transcript has.
    turns: StoredValue<usize>,
    stored: StoredValue<Stored>,
    chat: StoredValue<Option<Chat>, LocalStorage>,
    /// The replies that stand in for a model's, in the turn that is running.
    script: StoredValue<Option<VecDeque<Reply>>>,
}

impl Playground {
    pub fn new() -> Self {
        let (stored, live) = (Stored::read(), Connection::default());
        live.endpoint.set(stored.endpoint.clone());
        live.model.set(stored.model.clone());
        live.api.set(stored.api.clone());
        Self {
            transcript: NodeRef::new(),
            live,
            status: RwSignal::new("opening".to_owned()),
            heard_ms: RwSignal::default(),
            speed: RwSignal::new(1200),
            changes: Trigger::new(),
            is_saved: RwSignal::new(true),
            is_data_unsaved: RwSignal::default(),
            is_dark: RwSignal::new(stored.is_dark),
            external: RwSignal::new(stored.external.clone()),
            provider: StoredValue::default(),
            attachments: RwSignal::new(stored.attachments.clone()),
            turns: StoredValue::new(0),
            stored: StoredValue::new(stored),
            chat: StoredValue::new_local(None),
            script: StoredValue::default(),
        }
    }

    pub fn is_busy(self) -> bool {
        *self.status.read() != "idle"
    }

    /// It names the chat's records and files.
    pub fn id(self) -> String {
        let mut stored = self.stored.write_value();
        if stored.id.is_empty() {
            stored.id = format!("playground/{}", Date::now());
        }
        stored.id.clone()
    }

    /// For what the user has written.
    pub fn ask(self, text: &str) {
        let message = attachments::with_new_names(text, &mut self.attachments.write());
        self.send(&message);
    }

    fn send(self, text: &str) {
        self.chat.get_value().into_iter().for_each(|chat| chat.send(text));
    }

    pub fn play(self, Script { question, replies }: Script) {
        self.script.set_value(Some(replies.into()));
        self.send(&question);
    }

    pub fn stop(self) {
        if let Some(chat) = self.chat.get_value().filter(|_| untrack(|| self.is_busy())) {
            chat.stop();
            self.say_ending(Speaker::Aside, "Stopped");
        }
    }

    pub fn start_anew(self) {
        let ended = std::mem::take(&mut *self.stored.write_value()).id;
        self.attachments.set(Vec::new());
        self.is_data_unsaved.set(false);
        self.save();
        // Its cards go first, so that none writes its record again.
        self.open();
        if !ended.is_empty() {
            for forgetting in [forget_work(&ended), forget_files(&ended)] {
                spawn_local(async move { _ = JsFuture::from(forgetting).await });
            }
        }
    }

    pub fn open(self) {
        let Some(into) = self.transcript.get_untracked() else { return };
        self.chat.write_value().take().into_iter().for_each(|chat| chat.dispose());
        into.set_text_content(None);
        self.turns.set_value(0);
        self.provider.set_value(untrack(|| self.live.provider()));
        self.status.set("opening".to_owned());
        spawn_local(async move {
            let opening = async {
                let options = self.options(
                    &into,
                    JsFuture::from(create_host(&to_js(&json!({"edits": true, "data": true}))))
                        .await?,
                );
                let messages = to_js(&self.stored.read_value().messages);
                set(
                    &options,
                    "messages",
                    &JsFuture::from(restore_texts(&self.id(), &messages)).await?,
                );
                JsFuture::from(create_chat(&options)).await
            };
            match opening.await {
                Ok(chat) => {
                    self.chat.set_value(Some(chat.unchecked_into()));
                    self.show_stored_endings();
                }
                Err(error) => self
                    .say(Speaker::Error, &get(&error, "message").as_string().unwrap_or_default()),
            }
            self.status.set("idle".to_owned());
        });
    }

    fn options(self, into: &Element, host: JsValue) -> Object {
        let (options, text) =
            (Object::new(), |value: JsValue| value.as_string().unwrap_or_default());
        set(&options, "into", into);
        set(&options, "host", &host);
        set(&options, "provider", &to_js(&self.provider.get_value()));
        set(&options, "id", &self.id().into());
        define(&options, "request", move |body, context| once_kept(&self.request(body, &context)));
        define(&options, "readData", move |name, _| attachments::read(self, &text(name)));
        define(&options, "renderText", move |passage, element| {
            element.unchecked_ref::<Element>().set_inner_html(&markdown::to_html(&text(passage)));
            JsValue::UNDEFINED
        });
        define(&options, "onCard", move |card, call| {
            cards::equip(self, &host, card.unchecked_into(), call);
            JsValue::UNDEFINED
        });
        define_with_three(&options, "onMessage", move |message, kind, sender| {
            if kind == "error" {
                return self.say_ending(Speaker::Error, &self.live.without_secrets(&text(message)));
            }
            if self.chat.read_value().is_none() {
                self.show_stored_endings();
            }
            *self.turns.write_value() += 1;
            self.say(
                if sender == "widget" { Speaker::Widget } else { Speaker::User },
                &text(message),
            );
        });
        define(&options, "onStatus", move |status, _| {
            if status == "idle" || status == "working" {
                self.heard_ms.set(None);
            }
            self.script.write_value().take_if(|_| status == "idle");
            self.status.set(text(status));
            JsValue::UNDEFINED
        });
        define(&options, "onChange", move |messages, _| {
            let stored = from_js::<Vec<Value>>(&stored_form(&self.id(), &messages));
            self.stored.write_value().messages = stored.unwrap_or_default();
            let keeping = JsFuture::from(keep_texts(&self.id(), &messages));
            spawn_local(async move {
                if !keeping.await.is_ok_and(|is_kept| is_kept.is_truthy()) {
                    self.is_data_unsaved.set(true);
                }
            });
            self.changes.notify();
            self.save();
            JsValue::UNDEFINED
        });
        options
    }

    fn request(self, body: JsValue, context: &JsValue) -> Promise {
        let provider = self.provider.get_value();
        let messages: Vec<Value> = from_js(&get(&body, history::key(provider))).unwrap_or_default();
        // A follow-up that waited for a replay is for the real model.
        let is_follow_up = messages
            .last()
            .is_some_and(|last| last["role"] == "user" && last["content"].is_string());
        let mut script = self.script.write_value();
        script.take_if(|replies| replies.is_empty() && is_follow_up);
        if let Some(replies) = script.as_mut() {
            let reply = replies.pop_front().unwrap_or(Reply::Text(""));
            return Promise::resolve(&replay::stream(reply.after(&messages), self.speed));
        }
        let heard = move || self.heard_ms.set(Some(Date::now()));
        heard();
        let posting = request::post(
            self.live,
            provider,
            body,
            get(context, "signal").unchecked_into(),
            heard,
        );
        future_to_promise(async move { posting.await.map_err(|message| error(&message)) })
    }

    /// The key is taken out of the endpoint and of errors alone. It may be an ordinary word, which a
    /// message or a widget has too.
    pub fn save(self) {
        let mut stored = self.stored.write_value();
        stored.endpoint = self.live.without_secrets(&self.live.endpoint.get_untracked());
        (stored.model, stored.api) =
            (self.live.model.get_untracked(), self.live.api.get_untracked());
        stored.attachments = self.attachments.get_untracked();
        stored.external = self.external.get_untracked();
        stored.is_dark = self.is_dark.get_untracked();
        self.is_saved.set(Stored::write(&serde_json::to_string(&*stored).unwrap_or_default()));
    }

    fn say_ending(self, speaker: Speaker, text: &str) {
        self.say(speaker, text);
        let ending = Ending { turn: self.turns.get_value(), speaker, text: text.to_owned() };
        self.stored.write_value().endings.push(ending);
        self.save();
    }

    /// Those of the turn that has just been drawn again.
    fn show_stored_endings(self) {
        let (turn, endings) = (self.turns.get_value(), self.stored.read_value().endings.clone());
        for Ending { speaker, text, .. } in endings.iter().filter(|ending| ending.turn == turn) {
            self.say(*speaker, text);
        }
    }

    /// Adds a line to the transcript, and brings it into view.
    pub fn say(self, speaker: Speaker, text: &str) {
        let (Some(into), Ok(line)) =
            (self.transcript.get_untracked(), document().create_element("p"))
        else {
            return;
        };
        let (class, lead) = match speaker {
            Speaker::User => ("user", ""),
            Speaker::Widget => ("follow-up", ""),
            Speaker::Unsent => {
                ("follow-up", "Not sent, because no model is connected. One would get:\n")
            }
            Speaker::Aside => ("aside", ""),
            Speaker::Error => ("error", ""),
        };
        line.set_class_name(&format!("message {class}"));
        line.set_text_content(Some(&format!("{lead}{text}")));
        if speaker == Speaker::Error {
            _ = line.set_attribute("role", "alert");
        }
        _ = into.append_child(&line);
        // The scroller is reversed, so this is its end.
        into.closest(".scroller")
            .into_iter()
            .flatten()
            .for_each(|scroller| scroller.set_scroll_top(0));
    }
}
