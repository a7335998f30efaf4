//! What a card asks of its host's Remote: to send a follow-up, or to have the widget fixed.

use super::follow_up::{outcome, refusal};
use super::sharing::Outgoing;
use super::state::Card;
use crate::action::{Action, Slot};
use crate::browser::Remote;
use crate::effect::{Asker, Effect, Task, to_json};
use crate::notices::{Notice, Tone};
use inlay_core::wire::{FollowUpRequest, Gesture};

impl Card {
    pub(super) fn follow_up(&mut self, request: u32, text: String, gesture: Option<Gesture>) {
        let (words, asker) = (self.options.language, self.shell.asker(request));
        if let Some(reason) = refusal(self.call.arguments().tool(), &text, words) {
            self.shell.answer(asker, Some(&reason));
            self.widget.notices.offer(outcome(&text, Some(&reason), words));
        } else if self.consent.repeated() == Some(&text) {
            self.shell.answer(asker, Some(words.just_sent()));
        } else if self.consent.is_given_by(gesture) && !self.options.confirm_follow_ups {
            self.consent.sent = Some(text.clone());
            self.send_out(Outgoing::FollowUp { text, asker });
        } else {
            self.offer_follow_up(&text, asker);
        }
    }

    pub(super) fn offer_follow_up(&mut self, text: &str, asker: Asker) {
        let words = self.options.language;
        self.shell.answer(asker, Some(words.awaiting_send()));
        let offer = Notice::new(Slot::FollowUp, Tone::Plain, words.offer());
        self.widget.notices.offer(offer.quoting(text).with(Action::Send));
    }

    /// Sends exactly the text that the offer shows.
    pub(super) fn send_offered(&mut self) {
        if let Some(offer) = self.widget.notices.offering(Action::Send) {
            self.send_follow_up(offer.quote.clone(), None);
        }
    }

    pub(super) fn send_follow_up(&mut self, text: String, asker: Option<Asker>) {
        let sending = Notice::new(Slot::FollowUp, Tone::Plain, self.options.language.sending());
        self.widget.notices.show(sending.quoting(&text));
        let request = |seq| FollowUpRequest { result_seq: seq as f64, text: text.clone() };
        let json = self.call.result_seq().map(|seq| to_json(&request(seq)));
        self.ask(Remote::SendPrompt, json, text, asker);
    }

    pub(super) fn request_fix(&mut self) {
        if self.widget.notices.offering(Action::Fix).is_some() {
            self.widget.notices.offer_fix(false);
            self.send_out(Outgoing::Fix);
        }
    }

    pub(super) fn send_fix(&mut self) {
        let private = self.private_text();
        let request = |seq| self.widget.report.fix_request(seq, self.source(), private.as_ref());
        let json = self.call.result_seq().map(request);
        self.ask(Remote::RequestFix, json, String::new(), None);
    }

    /// There is no request until the host has named the result that would authorise it.
    pub(super) fn ask(
        &mut self,
        method: Remote,
        json: Option<String>,
        text: String,
        asker: Option<Asker>,
    ) {
        let words = self.options.language;
        let refusal = match json {
            _ if !self.browser.offers(self.id, method) => words.no_follow_ups(),
            None => words.not_stored(),
            Some(json) => {
                let task = Task::CallRemote { method, json, text, asker };
                return self.effects.push(Effect::Start(task));
            }
        };
        self.answered(method, &text, asker, Some(refusal));
    }

    pub(super) fn answered(
        &mut self,
        method: Remote,
        text: &str,
        asker: Option<Asker>,
        refusal: Option<&str>,
    ) {
        let (words, notices) = (self.options.language, &mut self.widget.notices);
        asker.into_iter().for_each(|asker| self.shell.answer(asker, refusal));
        match (method, refusal) {
            (Remote::SendPrompt, _) => notices.show(outcome(text, refusal, words)),
            (Remote::Ask, _) => self.question_answered(text, refusal),
            (Remote::RequestFix, None) => {
                notices.show(Notice::new(Slot::Task, Tone::Success, words.fix_sent()));
            }
            (Remote::RequestFix, Some(reason)) => {
                notices.show(Notice::new(Slot::Task, Tone::Warning, &words.refused(reason)));
                notices.offer_fix(true);
            }
        }
    }
}
