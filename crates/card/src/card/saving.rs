//! Reads a card's record before its widget starts, and writes it as it changes.

use super::state::Card;
use crate::action::Slot;
use crate::effect::{Effect, StoreTask};
use crate::event::Stored;
use crate::notices::{Notice, Tone};
use crate::record::Record;
use crate::storage::records::{Owner, RecordError, Records, Switch};
use inlay_core::limits::{
    RECORD_WAIT_MS, WRITE_AFTER_INPUT_MS, WRITE_RETRY_MS, WRITE_UNPROMPTED_MS,
};
use inlay_core::wire::{Changes, Start};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reading {
    /// The app may set `storage` until its first input.
    #[default]
    NotBegun,
    Awaited {
        until_ms: u64,
    },
    /// The widget has not waited any longer, or the store has refused.
    Failed,
    Done,
}

impl Reading {
    pub fn begin(now_ms: u64) -> Self {
        Self::Awaited { until_ms: now_ms + RECORD_WAIT_MS }
    }

    pub fn deadline_ms(self) -> Option<u64> {
        if let Self::Awaited { until_ms } = self { Some(until_ms) } else { None }
    }

    /// Returns whether it has just been given up.
    pub fn give_up_if_due(&mut self, now_ms: u64) -> bool {
        let is_due = self.deadline_ms().is_some_and(|until_ms| now_ms >= until_ms);
        if is_due {
            *self = Self::Failed;
        }
        is_due
    }
}

#[derive(Default)]
pub struct Saving {
    pub reading: Reading,
    /// The host has given the card some of its call.
    pub is_wanted: bool,
    /// How long after the last write the next may begin, if there is anything to write.
    pause_ms: Option<u64>,
    last_write_ms: Option<u64>,
    writes_under_way: usize,
    error: Option<RecordError>,
    /// The frame is leaving some of the work out.
    is_partial: bool,
}

impl Saving {
    fn write_due_ms(&self) -> Option<u64> {
        // One that has not ended by then has failed, as far as anyone can tell.
        let pause_ms = if self.writes_under_way > 0 { WRITE_RETRY_MS } else { self.pause_ms? };
        Some(self.last_write_ms.map_or(0, |last_ms| last_ms + pause_ms))
    }

    pub fn deadline_ms(&self) -> Option<u64> {
        self.reading.deadline_ms().into_iter().chain(self.write_due_ms()).min()
    }
}

impl Card {
    pub fn owner(&self) -> Owner {
        self.options.widget_id.clone().map_or(Owner::Element(self.element), Owner::Id)
    }

    pub(super) fn records_of(&self, owner: Owner) -> Records {
        let (browser, unwritten) = (self.browser.clone(), self.unwritten.clone());
        Records { owner, store: browser.records(self.id), browser, unwritten }
    }

    pub(super) fn records(&self) -> Records {
        self.records_of(self.owner())
    }

    /// The outcome comes back to [`Card::stored`], unless the card has changed its id by then.
    pub(super) fn ask_store(&mut self, work: impl Future<Output = Stored> + 'static) {
        let owner = self.owner();
        self.effects.push(Effect::Store(StoreTask(Box::pin(async { (owner, work.await) }))));
    }

    /// Call it before the id changes. A first id only names the work that is there.
    pub(super) fn leave_record(&mut self) {
        if self.options.widget_id.is_some() {
            self.write_now();
            self.start_over();
        } else {
            let owner = self.owner();
            self.unwritten.borrow_mut().forget(|held| *held == owner);
            self.saving = Saving { is_wanted: self.saving.is_wanted, ..Saving::default() };
        }
    }

    /// The app is removing its record. A user who switched sharing off has not switched it on.
    pub fn forget_record(&mut self) {
        let was_off = self.sharing.switch == Switch::Off;
        self.start_over();
        if was_off {
            self.set_sharing(false);
        }
    }

    /// Drops all that the card knows of its record, which is then read again.
    fn start_over(&mut self) {
        self.saving = Saving { is_wanted: self.saving.is_wanted, ..Saving::default() };
        (self.record, self.carrying, self.before_reset) = Default::default();
        self.sharing.start_over();
        self.note_values();
        self.restart(Start::Replay);
    }

    /// Whether the widget has all that it is going to start from.
    pub(super) fn has_record(&self) -> bool {
        matches!(self.saving.reading, Reading::Done | Reading::Failed)
            && !self.awaits_earlier_work()
    }

    pub(super) fn is_reading_record(&self) -> bool {
        matches!(self.saving.reading, Reading::Awaited { .. })
    }

    pub(super) fn read_and_write_if_due(&mut self, now_ms: u64) {
        if self.saving.reading == Reading::NotBegun && self.saving.is_wanted {
            self.saving.reading = Reading::begin(now_ms);
            self.read_record();
        }
        if self.saving.reading.give_up_if_due(now_ms) {
            self.saving.error = Some(RecordError::Store);
        }
        self.note_write_time(now_ms);
        if self.saving.write_due_ms().is_some_and(|due_ms| now_ms >= due_ms) {
            if std::mem::take(&mut self.saving.writes_under_way) > 0 {
                (self.saving.error, self.saving.pause_ms) = (Some(RecordError::Store), Some(0));
            }
            self.write_now();
            self.note_write_time(now_ms);
            self.announce_values();
        }
    }

    fn note_write_time(&mut self, now_ms: u64) {
        if self.saving.writes_under_way > 0 {
            self.saving.last_write_ms.get_or_insert(now_ms);
        }
    }

    fn read_record(&mut self) {
        let read = self.records().read();
        self.ask_store(async {
            let (record, error) = read.await;
            Stored::Read(Box::new(record), error)
        });
    }

    /// A widget that started without its record has only its defaults, which must not replace it.
    fn may_write(&self) -> bool {
        self.saving.reading == Reading::Done || self.record.is_used()
    }

    pub fn write_now(&mut self) {
        if self.saving.pause_ms.take().is_some() && self.may_write() {
            self.saving.writes_under_way += 1;
            self.saving.last_write_ms = None;
            let (records, record) = (self.records(), self.record.clone());
            self.ask_store(async move { Stored::Written(records.write(record).await) });
        }
    }

    /// `change` is given the date.
    pub(super) fn change_record(&mut self, change: impl FnOnce(&mut Record, u64)) {
        self.change_record_within(WRITE_AFTER_INPUT_MS, change);
    }

    fn change_record_within(&mut self, pause_ms: u64, change: impl FnOnce(&mut Record, u64)) {
        change(Rc::make_mut(&mut self.record), self.browser.unix_ms());
        self.saving.pause_ms = Some(self.saving.pause_ms.map_or(pause_ms, |it| it.min(pause_ms)));
        if self.may_write() {
            self.records().hold(&self.record);
        }
    }

    pub(super) fn keep(&mut self, changes: Changes) {
        let (knows_all, is_drawn) = (self.shell.is_final(), self.shell.is_drawn());
        let is_unprompted = changes.cause.is_none() && is_drawn;
        let pause_ms = if is_unprompted { WRITE_UNPROMPTED_MS } else { WRITE_AFTER_INPUT_MS };
        self.saving.is_partial = changes.is_partial.unwrap_or(self.saving.is_partial);
        self.change_record_within(pause_ms, |record, now| record.apply(changes, knows_all, now));
        if self.phase.is_live() {
            self.widget.start = Start::Replay;
        }
        self.note_values();
        self.show_restoring();
    }

    pub(super) fn record_read(&mut self, mut stored: Record, error: Option<RecordError>) {
        // A widget that has already started is only disturbed for something that it lacks.
        let is_news = !stored.is_blank() && stored.saved() != self.record.saved();
        let has_own = *self.record != Record::default();
        let keeps_own = self.record.is_used() || stored.is_blank();
        self.carrying.may_carry = stored.may_carry();
        if stored.height > 0 && (self.height == 0 || !self.shell.is_drawn()) {
            self.height = stored.height;
        }
        if keeps_own {
            stored.merge(&self.record);
        }
        (self.record, self.saving.error) = (Rc::new(stored), error);
        self.saving.reading = if error.is_some() { Reading::Failed } else { Reading::Done };
        if has_own || self.records().left_unwritten().is_some() {
            self.change_record(|_, _| ());
        }
        if is_news && self.shell.is_final() {
            self.restart(Start::Replay);
        }
        if self.sharing.was_switched_off() {
            self.set_sharing(false);
        }
        self.note_values();
        self.announce_values();
    }

    pub(super) fn record_written(&mut self, outcome: Result<(), RecordError>) {
        self.saving.writes_under_way = self.saving.writes_under_way.saturating_sub(1);
        self.saving.error = outcome.err();
        if self.saving.error == Some(RecordError::Store) {
            self.saving.pause_ms.get_or_insert(WRITE_RETRY_MS);
        }
        // The store works after all, and may have more than the widget started from.
        if outcome.is_ok() && self.saving.reading == Reading::Failed {
            self.read_record();
        }
    }

    /// It lasts as long as its cause. A widget that is only looked at has nothing to lose.
    pub(super) fn saving_notice(&self) -> Option<Notice> {
        let (words, is_used) = (self.options.language, self.record.is_used());
        let is_unread = self.saving.reading == Reading::Failed && !self.is_svg();
        let text = match self.saving.error {
            Some(RecordError::LaterRelease) => words.later_release(),
            Some(RecordError::Store) if is_used => words.not_saved(),
            _ if is_unread && !self.priority_factors.arrived_live => words.not_read(),
            _ if self.carrying.has_failed() => words.not_carried(),
            _ if self.saving.is_partial && is_used => words.partly_saved(),
            _ => return None,
        };
        Some(Notice::new(Slot::Phase, Tone::Warning, text))
    }
}
