//! Keeps what the user did in a widget, and says so when the widget no longer shows it.

use super::state::Card;
use crate::action::{Action, Slot};
use crate::effect::Effect;
use crate::notices::{Notice, Tone};
use crate::phase::{Hold, Phase};
use inlay_core::limits::{SAVED_FIELDS, WIDGET_STATE_UNITS};
use inlay_core::saved::{Entry, Saved};
use inlay_core::wire::{Start, TalkEvent};

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// How many of the newest items fit, given each one's size.
fn fitting(sizes: impl DoubleEndedIterator<Item = usize>) -> usize {
    let mut total = 0;
    let fits = |size: &usize| {
        total += size;
        total <= WIDGET_STATE_UNITS
    };
    sizes.rev().take(SAVED_FIELDS).take_while(fits).count()
}

impl Card {
    pub(super) fn open_record(&mut self, widget_id: Option<&str>) {
        let is_another = self.record.open(widget_id, &*self.browser);
        if is_another {
            self.restart(Start::Replay);
        }
        let remembered = self.record.saved().height;
        if self.height == 0 || (is_another && remembered > 0) {
            self.height = remembered;
        }
    }

    pub(super) fn next_start(&self) -> Start {
        // The journal may hold the input that hung it.
        if self.phase == Phase::Held(Hold::Hung) { Start::Afresh } else { self.widget.start }
    }

    /// A live document has taken up all that it was given, so its state stands for all of it.
    pub(super) fn keep_state(&mut self, state: String) {
        if units(&state) <= WIDGET_STATE_UNITS {
            let saved = self.record.change();
            (saved.widget, saved.others, saved.fields) = (state, Vec::new(), Vec::new());
            self.widget.start = Start::Replay;
            self.announce_work();
        }
    }

    pub(super) fn announce_work(&mut self) {
        if self.record.saved().has_work() {
            self.effects.push(Effect::Talk(TalkEvent::Worked));
        }
    }

    pub(super) fn note_restart(&mut self, entries: Vec<Entry>) {
        self.record.change().restarted = true;
        self.keep_unplaced(entries);
    }

    pub(super) fn keep_fields(&mut self, changed: Vec<(String, String)>) {
        let size = |(key, value): &(String, String)| units(key) + units(value);
        let fields = &mut self.record.change().fields;
        for field in changed.into_iter().take(SAVED_FIELDS) {
            if size(&field) <= WIDGET_STATE_UNITS {
                fields.retain(|(key, _)| *key != field.0);
                fields.push(field);
            }
        }
        fields.drain(..fields.len() - fitting(fields.iter().map(size)));
        self.announce_work();
    }

    pub(super) fn keep_unplaced(&mut self, entries: Vec<Entry>) {
        let size = |entry: &Entry| units(&entry.label) + units(&entry.text);
        let kept = &mut self.record.change().unplaced;
        for entry in entries.into_iter().take(SAVED_FIELDS) {
            if !kept.contains(&entry) {
                kept.push(entry);
            }
        }
        kept.drain(..kept.len() - fitting(kept.iter().map(size)));
        self.show_unplaced();
    }

    /// The record holds the label, since a card can restart and lose its frames again unseen.
    pub(super) fn show_unplaced(&mut self) {
        let (words, text) = (self.options.language, self.unplaced_text());
        let notice = |tone, label: &str| Notice::new(Slot::Restoring, tone, label).quoting(&text);
        let notice = match (self.record.saved().restarted, text.is_empty()) {
            (false, true) => return,
            (false, false) => notice(Tone::Plain, words.unplaced()),
            (true, true) => notice(Tone::Warning, words.restarted()),
            (true, false) => {
                notice(Tone::Warning, &format!("{} {}", words.restarted(), words.unplaced()))
            }
        };
        let notice = if text.is_empty() { notice } else { notice.with(Action::CopyUnplaced) };
        self.widget.notices.show(notice);
    }

    pub(super) fn unplaced_text(&self) -> String {
        let line = |Entry { label, text }: &Entry| match label.as_str() {
            "" => text.clone(),
            label => format!("{label}: {text}"),
        };
        self.record.saved().unplaced.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    /// The user has gone on from the restart, so the next opening is not labelled as one.
    pub(super) fn accept_restart(&mut self) {
        if self.record.saved().restarted && self.phase == Phase::Running {
            self.record.change().restarted = false;
        }
    }

    pub(super) fn dismiss_unplaced(&mut self) {
        let saved = self.record.change();
        (saved.restarted, saved.unplaced) = (false, Vec::new());
        self.widget.notices.dismiss(Slot::Restoring);
    }

    pub(super) fn forget_work(&mut self) {
        let saved = self.record.change();
        let Saved { height, collapsed, .. } = std::mem::take(saved);
        (saved.height, saved.collapsed) = (height, collapsed);
    }
}
