//! Sends a widget's follow-up through the host's Remote, if the user meant it.

use super::{Action, Card, Notice, Slot, Tone};
use crate::glue::{Remote, from_json, message_of, property, settled};
use crate::page::{focus, hang};
use crate::to_json;
use inlay_core::arguments::Tool;
use inlay_core::fill;
use inlay_core::limits::FOLLOW_UP_BYTES;
use inlay_core::wire::{Gesture, ToFrame};
use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;

type Method = fn(&Remote, &JsValue) -> Result<JsValue, JsValue>;

#[derive(Default)]
pub struct FollowUps {
    /// The widget took focus from a user who was typing, so its keys were meant for something else.
    focus_stolen: bool,
}

impl Card {
    pub(super) fn engaged(&mut self, gesture: Gesture) {
        self.follow_ups.focus_stolen &= gesture == Gesture::Key;
        if !self.follow_ups.focus_stolen {
            self.worked_in = true;
            self.notices.iter_mut().for_each(|notice| notice.pinned = false);
            focus::entered(&self.me);
            hang::suspect(&self.me, self.hang_mark());
        }
    }

    pub(super) fn focused(&mut self) {
        self.follow_ups.focus_stolen = focus::was_stolen_by(&self.me);
    }

    pub(super) fn follow_up(&mut self, id: u32, text: String, gesture: Option<Gesture>) {
        let words = self.options.text;
        let meant = gesture.is_some() && !self.follow_ups.focus_stolen;
        if let Some(reason) = self.cannot_follow_up(&text) {
            self.answer(id, Some(&reason));
            self.offer(self.outcome(&text, Some(&reason)));
        } else if meant && !self.options.confirm_follow_ups {
            self.send_follow_up(Some(id), text);
        } else {
            self.answer(id, Some(words.awaiting_send));
            self.offer(
                Notice::new(Slot::FollowUp, Tone::Plain, words.offer)
                    .quoting(&text)
                    .with(Action::Send),
            );
        }
    }

    fn cannot_follow_up(&self, text: &str) -> Option<String> {
        let words = self.options.text;
        if self.call.arguments().tool() != Tool::ShowWidget {
            Some(words.no_follow_ups.to_owned())
        } else if text.trim().is_empty() {
            Some(words.no_text.to_owned())
        } else if text.len() > FOLLOW_UP_BYTES {
            Some(fill(
                words.too_large,
                &[words.the_follow_up, &text.len().to_string(), &FOLLOW_UP_BYTES.to_string()],
            ))
        } else {
            None
        }
    }

    /// Sends exactly the text that the offer shows.
    pub(super) fn send_offered(&mut self) {
        let offer = self.notices.iter().find(|notice| notice.action == Some(Action::Send));
        if let Some(text) = offer.map(|notice| notice.quote.clone()) {
            self.send_follow_up(None, text);
        }
    }

    fn send_follow_up(&mut self, id: Option<u32>, text: String) {
        self.notify(
            Notice::new(Slot::FollowUp, Tone::Plain, self.options.text.sending).quoting(&text),
        );
        let field = ["\"text\":", &to_json(&text)].concat();
        self.call_remote(
            Remote::send_prompt,
            field,
            Box::new(move |card, refusal| {
                id.into_iter().for_each(|id| card.answer(id, refusal));
                card.notify(card.outcome(&text, refusal));
            }),
        );
    }

    fn outcome(&self, text: &str, refusal: Option<&str>) -> Notice {
        let words = self.options.text;
        match refusal {
            None => Notice::new(Slot::FollowUp, Tone::Success, words.sent),
            Some(reason) => {
                Notice::new(Slot::FollowUp, Tone::Warning, &fill(words.refused, &[reason]))
            }
        }
        .quoting(text)
    }

    fn answer(&self, id: u32, reason: Option<&str>) {
        if let Some(stage) = &self.stage {
            stage.send(&ToFrame::FollowUpResult { request: id, queued: reason.is_none(), reason });
        }
    }

    pub(super) fn remote_has(&self, method: &str) -> bool {
        property(&property(&self.element, "remote"), method).is_function()
    }

    /// Calls the host with `resultSeq` and one more JSON field. `done` gets the refusal, if any.
    pub(super) fn call_remote(&self, method: Method, field: String, done: Box<Done>) {
        let words = self.options.text;
        let seq = self.call.result_seq().ok_or(words.not_stored);
        let remote = property(&self.element, "remote");
        let remote = self.remote_has("sendPrompt").then_some(remote).ok_or(words.no_follow_ups);
        let me = self.me.clone();
        spawn_local(async move {
            let call = async {
                let remote: Remote = remote?.unchecked_into();
                let request = from_json(&format!("{{\"resultSeq\":{},{field}}}", seq?));
                let answer = method(&remote, &request).map_err(|error| message_of(&error))?;
                settled(Promise::resolve(&answer)).await
            };
            let refusal = call.await.err();
            me.act(move |card| done(card, refusal.as_deref()));
        });
    }
}

type Done = dyn FnOnce(&mut Card, Option<&str>);
