//! What a card does with its host's input, and with the outcome of its tasks.

use super::frame_error::FrameError;
use super::state::Card;
use crate::action::Slot;
use crate::browser::Remote;
use crate::effect::{JsHandle, Task, Waits};
use crate::event::{Input, Stored};
use crate::notices::{Notice, Tone};
use crate::storage::records::Owner;
use inlay_core::limits::FRAME_HEIGHT_MAX;
use inlay_core::wire::Diagnosis;
use std::sync::Arc;

impl Card {
    pub fn take(&mut self, input: Input<'_>, now_ms: u64) {
        self.saving.is_wanted = true;
        match input {
            Input::Push(delta) => self.call.push(delta, now_ms),
            Input::Update(snapshot) => self.call.update(snapshot, now_ms),
            Input::Accept { result_seq, origins } => {
                self.origins = Arc::new(origins.clone());
                let whole = result_seq.filter(|seq| *seq as u64 as f64 == *seq);
                self.call.accept(whole.map(|seq| seq as u64));
            }
            Input::Reject(message) => self.call.reject(message),
            Input::Cut => self.call.cut(),
        }
    }

    pub fn mount_refused(&mut self) {
        self.frame_error = Some(FrameError::PagePolicy("trusted-types".to_owned()));
    }

    pub fn diagnosed(&mut self, diagnosis: Diagnosis) {
        if self.shell.diagnosed() {
            self.frame_error = FrameError::from_diagnosis(diagnosis);
        }
    }

    pub fn reserve(&mut self, height: u32) {
        self.height = height.min(FRAME_HEIGHT_MAX);
    }

    pub fn stored(&mut self, owner: &Owner, stored: Stored) {
        match stored {
            _ if *owner != self.owner() => {}
            Stored::Read(record, error) => self.record_read(*record, error),
            Stored::Written(outcome) => self.record_written(outcome),
            Stored::Earlier(earlier) => self.earlier_read(earlier),
            Stored::Switch { switch, ticket, changes } => self.switch_read(switch, ticket, changes),
            Stored::Switched(outcome) => self.switch_written(outcome.is_ok()),
            Stored::Still(markup) => {
                self.widget.still = markup;
                self.show_restoring();
            }
            Stored::Left { records, is_switched_off } => self.take_over(&records, is_switched_off),
            Stored::Nothing => {}
        }
    }

    pub fn finished(&mut self, task: Task, outcome: Result<JsHandle, String>) {
        let words = self.options.language;
        let (tone, text) = match (task, outcome) {
            (Task::CallRemote { method, text, asker, .. }, outcome) => {
                let waits = outcome.as_ref().is_ok_and(|answer| answer.is::<Waits>());
                let refusal = outcome.err().map(|message| words.refusal(message));
                self.answered(method, &text, asker, refusal.as_deref());
                if waits && method == Remote::SendPrompt {
                    let queued = Notice::new(Slot::FollowUp, Tone::Plain, words.queued());
                    self.widget.notices.show(queued.quoting(&text));
                }
                return;
            }
            (task @ Task::Link { .. }, outcome) => return self.linked(task, outcome),
            (Task::Copy { text }, Ok(_)) if text == self.source() => {
                (Tone::Success, words.source_copied().to_owned())
            }
            (Task::Copy { .. }, Ok(_)) => (Tone::Success, words.copied().to_owned()),
            (Task::Copy { .. }, Err(reason)) => (Tone::Danger, words.task_failed(&reason)),
            (Task::Save { .. }, Err(reason)) => (Tone::Danger, words.no_file(&reason)),
            (Task::Save { .. }, Ok(_)) => return,
        };
        self.widget.notices.show(Notice::new(Slot::Task, tone, &text));
    }
}
