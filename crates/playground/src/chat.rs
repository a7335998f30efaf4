//! The transcript, and the real host behind it.

use crate::connection::Connection;
use crate::element::{self, InlayWidget, add_method, from_js, to_js};
use futures::channel::oneshot;
use futures::future::{Either, select};
use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use inlay_core::limits::REPORT_WAIT_MS;
use inlay_host::{Config, Conversation, FollowUp, Refusal, Remark};
use leptos::prelude::*;
use serde::Deserialize;
use std::cell::Cell;
use std::collections::BTreeMap;
use wasm_bindgen::JsCast;
use web_sys::CustomEvent;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    User,
    /// A follow-up, shown with its label as the model would get it.
    Widget,
    Model,
    Error,
}

#[derive(Clone)]
pub enum Entry {
    Text(Speaker, RwSignal<String>),
    Card(Card),
}

#[derive(Clone)]
pub struct Card {
    pub element: InlayWidget,
    pub findings: RwSignal<Option<Vec<Remark>>>,
    /// What the model is told.
    pub receipt: RwSignal<String>,
}

#[derive(Clone, Deserialize)]
struct Report {
    findings: Vec<Remark>,
    seen: Option<inlay_host::Seen>,
}

#[derive(Clone, Copy)]
pub struct Chat {
    pub entries: RwSignal<Vec<Entry>, LocalStorage>,
    /// Something is streaming.
    pub busy: RwSignal<bool>,
    /// The user pressed Cut or Stop.
    pub stopping: RwSignal<bool>,
    /// Characters a second.
    pub speed: RwSignal<u32>,
    pub live: Connection,
    /// Passes an admitted follow-up to the model.
    send: fn(Chat, String),
    host: StoredValue<Conversation>,
    /// By `resultSeq`.
    accepted: StoredValue<BTreeMap<u64, InlayWidget>, LocalStorage>,
    /// Entries outlive the handler or the view that adds them.
    owner: StoredValue<Option<Owner>>,
}

impl Chat {
    pub fn new(send: fn(Chat, String)) -> Self {
        Self {
            entries: RwSignal::new_local(Vec::new()),
            busy: RwSignal::new(false),
            stopping: RwSignal::new(false),
            speed: RwSignal::new(1200),
            live: Connection::new(),
            send,
            host: StoredValue::new(Conversation::new(Config::default())),
            accepted: StoredValue::new_local(BTreeMap::new()),
            owner: StoredValue::new(Owner::current()),
        }
    }

    fn signal<T: Send + Sync + 'static>(self, value: T) -> RwSignal<T> {
        self.owner.get_value().unwrap_or_default().with(|| RwSignal::new(value))
    }

    pub fn say(self, speaker: Speaker, text: &str) -> RwSignal<String> {
        let text = self.signal(text.to_owned());
        self.entries.write().push(Entry::Text(speaker, text));
        text
    }

    /// Returns false if a turn is already running.
    pub fn begin_turn(self) -> bool {
        let is_free = !self.busy.get_untracked();
        if is_free {
            self.busy.set(true);
            self.stopping.set(false);
            self.host.write_value().begin_turn();
        }
        is_free
    }

    pub fn add_card(self, tool: &str) -> Option<Card> {
        let card = Card {
            element: element::create(tool)?,
            findings: self.signal(None),
            receipt: self.signal(String::new()),
        };
        let now = || window().performance().map_or(0, |performance| performance.now() as u64);
        let remote = js_sys::Object::new();
        add_method(&remote, "sendPrompt", move |request| {
            let answer = self.host.write_value().follow_up(&request, now());
            self.deliver(Speaker::Widget, answer)
        });
        add_method(&remote, "requestFix", move |request| {
            let answer = self.host.write_value().repair(&request, now());
            self.deliver(Speaker::User, answer)
        });
        card.element.set_remote(&remote);
        self.entries.write().push(Entry::Card(card.clone()));
        Some(card)
    }

    fn deliver(self, speaker: Speaker, answer: Result<FollowUp, Refusal>) -> Result<(), String> {
        let FollowUp { text, .. } = answer.map_err(|refusal| refusal.to_string())?;
        self.say(speaker, &text);
        (self.send)(self, text);
        Ok(())
    }

    /// Runs a tool call, settles its card if it has one, and gives the tool result.
    pub async fn run_tool(
        self,
        id: &str,
        name: &str,
        arguments: &str,
        card: Option<&Card>,
    ) -> String {
        let outcome = self.host.write_value().call(id, name, arguments);
        let Some(card) = card else { return outcome.text };
        card.receipt.set(outcome.text.clone());
        if outcome.is_error {
            card.element.reject(&outcome.text);
            return outcome.text;
        }
        card.element.accept(&to_js(&serde_json::json!({"resultSeq": outcome.result_seq})));
        self.accepted.write_value().insert(outcome.result_seq, card.element.clone());
        if let Some(old) =
            outcome.replaces.and_then(|seq| self.accepted.read_value().get(&seq).cloned())
        {
            _ = old.set_attribute("replaced", "");
        }
        let first_report = self.follow_reports(card, outcome.result_seq);
        if let Either::Left((Ok(Report { findings, seen }), _)) =
            select(first_report, TimeoutFuture::new(REPORT_WAIT_MS)).await
        {
            self.host.write_value().set_seen(outcome.result_seq, seen);
            card.receipt.set(
                self.host
                    .write_value()
                    .receipt_with_remarks(outcome.result_seq, &findings)
                    .unwrap_or_default(),
            );
        }
        card.receipt.get_untracked()
    }

    /// A report that nobody is waiting for becomes a note for the model's next request.
    fn follow_reports(self, card: &Card, result_seq: u64) -> oneshot::Receiver<Report> {
        let (sender, receiver) = oneshot::channel();
        let (sender, shown) = (Cell::new(Some(sender)), card.findings);
        let listener = EventListener::new(&card.element, "inlay-report", move |event| {
            let Some(report) = from_js::<Report>(&event.unchecked_ref::<CustomEvent>().detail())
            else {
                return;
            };
            let findings = report.findings.clone();
            shown.set(Some(findings.clone()));
            if sender.take().is_none_or(|sender| sender.send(report).is_err()) {
                self.live.note(self.host.write_value().later_with_remarks(result_seq, &findings));
            }
        });
        listener.forget();
        receiver
    }
}
