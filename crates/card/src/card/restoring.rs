//! Tells the user what of their work did not come back, and performs Reset and its undoing.

use super::state::Card;
use crate::action::{Action, Slot};
use crate::event::Stored;
use crate::notices::{Notice, Tone};
use crate::phase::{Hold, Phase};
use inlay_core::limits::{EXCERPT_UNITS, FINDINGS, clip};
use inlay_core::report::{Observation, ObservationKind};
use inlay_core::wire::{Restart, Start};

impl Card {
    pub(super) fn opened(&mut self, restart: Option<Restart>) {
        self.widget.has_moved = restart == Some(Restart::Moving);
        // The record holds it, since a card can restart and lose its frames again unseen.
        if restart.is_some() && !self.widget.has_moved {
            self.change_record(|record, now_ms| record.set_restart(restart, now_ms));
        }
        if self.record.restart() == Some(Restart::Presses) && self.widget.still.is_none() {
            let records = self.records();
            self.ask_store(async move { Stored::Still(records.read_still().await) });
        }
        self.show_restoring();
    }

    pub(super) fn note_dropped(&mut self, key: &str) {
        if self.widget.dropped_keys.len() < FINDINGS {
            self.widget.dropped_keys.push(clip(key, EXCERPT_UNITS).to_owned());
            self.happened(Observation::of(ObservationKind::DroppedState, key));
            self.show_restoring();
        }
    }

    pub(super) fn keep_still(&mut self, markup: Option<String>) {
        let records = self.records();
        self.ask_store(async move {
            records.write_still(markup.as_deref()).await;
            Stored::Nothing
        });
    }

    pub(super) fn show_restoring(&mut self) {
        if !self.shell.is_drawn() || self.phase == Phase::Held(Hold::AsLeft) {
            return;
        }
        let (words, restart) = (self.options.language, self.record.restart());
        let (text, dropped) = (self.unplaced_text(), &self.widget.dropped_keys);
        let is_news = !self.widget.is_restoring_dismissed;
        let sentences = [
            restart.map(|restart| words.restart(restart)),
            (is_news && self.widget.has_moved).then(|| words.restart(Restart::Moving)),
            (is_news && self.has_unused_state()).then(|| words.state_unused()),
            (is_news && !dropped.is_empty()).then(|| words.state_dropped()),
            (!text.is_empty()).then(|| words.unplaced()),
        ];
        let said = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let is_loss = matches!(restart, Some(Restart::Presses | Restart::Edited));
        let tone = if is_loss { Tone::Warning } else { Tone::Plain };
        let mut notice = Notice::new(Slot::Restoring, tone, &said).quoting(&text);
        if !text.is_empty() {
            notice = notice.with(Action::CopyUnplaced);
        }
        if restart.is_some() && self.widget.still.is_some() {
            notice = notice.with(Action::AsLeft);
        }
        if said.is_empty() {
            self.widget.notices.dismiss(Slot::Restoring);
        } else {
            self.widget.notices.show(notice);
        }
    }

    pub(super) fn unplaced_text(&self) -> String {
        let line = |value: &crate::record::Value| match (&*value.label, self.worded(value)) {
            ("", text) => text.to_owned(),
            (label, text) => format!("{label}: {text}"),
        };
        self.record.unplaced().iter().map(line).collect::<Vec<_>>().join("\n")
    }

    /// The user has gone on from the restart, so the next opening is not labelled as one.
    pub(super) fn accept_restart(&mut self) {
        if self.record.restart().is_some() && self.phase == Phase::Running {
            self.change_record(|record, now_ms| record.set_restart(None, now_ms));
        }
    }

    pub(super) fn dismiss_restoring(&mut self) {
        self.change_record(|record, now_ms| record.dismiss_notice(now_ms));
        self.widget.is_restoring_dismissed = true;
        self.widget.notices.dismiss(Slot::Restoring);
    }

    pub(super) fn show_as_left(&mut self) {
        self.widget.scripts.iter_mut().for_each(|scripts| scripts.set_hold(Hold::AsLeft));
        self.widget.notices.dismiss(Slot::Restoring);
        self.shell.clear();
    }

    /// The first Run after a hang brings back all the work. If that hangs too, the work may be the cause.
    pub(super) fn run(&mut self) {
        let start = match self.phase {
            Phase::Held(Hold::Hung) if self.record.is_retried() => Start::Bare,
            Phase::Held(Hold::Hung) => {
                self.change_record(|record, now_ms| record.note_retry(now_ms));
                self.write_now();
                Start::Replay
            }
            _ => self.widget.start,
        };
        self.widget.scripts.iter_mut().for_each(|scripts| scripts.allow(&*self.browser));
        self.restart(start);
    }

    pub(super) fn forget_work(&mut self) {
        self.change_record(|record, now_ms| record.clear(now_ms));
        self.keep_still(None);
        self.note_values();
    }

    pub(super) fn reset(&mut self) {
        // A second Reset must not cost the user the way back from the first.
        if self.record.is_used() {
            self.before_reset = Some(self.record.clone());
        }
        self.forget_work();
        self.carrying = Default::default();
        self.controls.reset_zoom();
        self.restart(Start::Replay);
    }

    pub(super) fn undo_reset(&mut self) {
        if let Some(before) = self.before_reset.take() {
            self.change_record(|record, now_ms| record.put_back(&before, now_ms));
            self.note_values();
            self.restart(Start::Replay);
        }
    }

    pub(super) fn reset_notice(&self) -> Option<Notice> {
        let notice = Notice::new(Slot::Reset, Tone::Plain, self.options.language.was_reset());
        self.before_reset.as_ref().map(|_| notice.with(Action::UndoReset))
    }
}
