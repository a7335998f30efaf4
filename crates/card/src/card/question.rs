//! A widget's `confirm` or `prompt`, where the browser's own cannot be shown.

use super::state::{Card, Question};
use crate::action::{Action, Slot};
use crate::effect::Effect;
use crate::notices::{Notice, Tone};
use inlay_core::wire::ToFrame;

impl Card {
    pub(super) fn ask_user(&mut self, request: u32, text: &str, initial: Option<String>) {
        // A widget that is redrawn asks again, and the user may be in the middle of an answer.
        if self.widget.question.as_ref().is_some_and(|open| open.request == request) {
            return;
        }
        let draft = initial.clone().unwrap_or_default();
        self.widget.question = Some(Question { request, draft });
        let words = self.options.language;
        let mut notice = Notice::new(Slot::Question, Tone::Plain, words.question()).quoting(text);
        (notice.field, notice.actions) = (initial, vec![Action::Confirm, Action::Cancel]);
        self.widget.notices.show(notice);
        self.effects.push(Effect::FocusQuestion);
    }

    pub fn draft_answer(&mut self, text: String) {
        if let Some(question) = &mut self.widget.question {
            question.draft = text;
        }
    }

    pub(super) fn answer_question(&mut self, is_ok: bool) {
        if let Some(Question { request, draft }) = &self.widget.question {
            self.shell.send(&ToFrame::Answer { request: *request, text: is_ok.then_some(draft) });
            self.effects.push(Effect::FocusFrame);
        }
        self.withdraw_question();
    }

    pub(super) fn withdraw_question(&mut self) {
        self.widget.question = None;
        self.widget.notices.dismiss(Slot::Question);
    }
}
