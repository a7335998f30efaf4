//! What a card asks of its host's Remote: to send a follow-up, or to have the widget fixed.

use super::follow_up::{outcome, refusal};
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
            self.send_follow_up(text, Some(asker));
        } else {
            self.shell.answer(asker, Some(words.awaiting_send()));
            let offer = Notice::new(Slot::FollowUp, Tone::Plain, words.offer());
            self.widget.notices.offer(offer.quoting(&text).with(Action::Send));
        }
    }

    /// Sends exactly the text that the offer shows.
    pub(super) fn send_offered(&mut self) {
        if let Some(offer) = self.widget.notices.offering(Action::Send) {
            self.send_follow_up(offer.quote.clone(), None);
        }
    }

    fn send_follow_up(&mut self, text: String, asker: Option<Asker>) {
        let sending = Notice::new(Slot::FollowUp, Tone::Plain, self.options.language.sending());
        self.widget.notices.show(sending.quoting(&text));
        let request = |seq| FollowUpRequest { result_seq: seq as f64, text: text.clone() };
        let json = self.call.result_seq().map(|seq| to_json(&request(seq)));
        self.ask(Remote::SendPrompt, json, text, asker);
    }

    pub(super) fn request_fix(&mut self) {
        if self.widget.notices.offering(Action::Fix).is_some() {
            self.widget.notices.offer_fix(false);
            let request = |seq| self.widget.report.fix_request(seq, self.source());
            let json = self.call.result_seq().map(request);
            self.ask(Remote::RequestFix, json, String::new(), None);
        }
    }

    /// There is no request until the host has named the result that would authorise it.
    fn ask(&mut self, method: Remote, json: Option<String>, text: String, asker: Option<Asker>) {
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
            (Remote::SendPrompt | Remote::Ask, _) => notices.show(outcome(text, refusal, words)),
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
