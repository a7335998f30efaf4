//! All that a card tells the model passes through here, after a fresh reading of the sharing switch.

use super::private_text::PrivateText;
use super::replacing::Closing;
use super::saving::Reading;
use super::state::Card;
use super::versions::Move;
use crate::action::Slot;
use crate::effect::{Asker, Effect, to_json};
use crate::event::Stored;
use crate::notices::{Notice, Tone};
use crate::record::Value;
use crate::storage::records::Switch;
use inlay_core::limits::{FLUSH_WAIT_MS, VALUE_BYTES, clip};
use inlay_core::wire::{FieldValue, LinkerRequest, Part, ToFrame};
use serde::Serialize;
use std::sync::Arc;

/// What is waiting to go.
#[derive(Debug)]
pub enum Outgoing {
    /// The number of a call to `values()`.
    Values(u32),
    /// `inlay-values`, if they have changed.
    Announcement,
    Report,
    Fix,
    FollowUp {
        text: String,
        asker: Asker,
    },
    Question {
        question: String,
        part: Box<Part>,
    },
}

/// It waits for its own reading of the switch, which comes back with its ticket.
struct Unsent {
    ticket: u32,
    outgoing: Outgoing,
    reading: Reading,
}

/// What is waiting for the frame's latest changes.
pub enum AfterFlush {
    Values(u32),
    Download,
    Link(LinkerRequest),
    RunWithout,
    Close,
    /// To the version that is this much later.
    Step(isize),
}

/// The detail of `inlay-values`, and the answer to `values()`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Shared {
    values: Vec<FieldValue>,
    /// The card says that they go to the model.
    is_shared: bool,
}

#[derive(Default)]
pub struct Sharing {
    /// As it was last read or set.
    pub switch: Switch,
    /// How often the user has set it here, which outdates any reading that is under way.
    changes: u32,
    values: Vec<Value>,
    /// The same, as the user reads them.
    pub rows: Arc<Vec<(String, String)>>,
    announced: Option<String>,
    after_flush: Vec<AfterFlush>,
    flush_until_ms: Option<u64>,
    unsent: Vec<Unsent>,
    last_ticket: u32,
}

impl Sharing {
    fn ticket(&mut self, outgoing: Outgoing) -> u32 {
        self.last_ticket = self.last_ticket.wrapping_add(1);
        self.unsent.push(Unsent { ticket: self.last_ticket, outgoing, reading: Reading::NotBegun });
        self.last_ticket
    }

    pub fn start_over(&mut self) {
        (self.switch, self.changes) = (Switch::On, 0);
    }

    pub fn was_switched_off(&self) -> bool {
        self.changes > 0 && self.switch == Switch::Off
    }

    pub fn is_asked(&self) -> bool {
        !self.after_flush.is_empty()
    }

    pub fn deadline_ms(&self) -> Option<u64> {
        let readings = self.unsent.iter().filter_map(|unsent| unsent.reading.deadline_ms());
        readings.chain(self.flush_until_ms).min()
    }
}

impl Card {
    pub(super) fn worded<'a>(&self, value: &'a Value) -> &'a str {
        value.is_on.map_or(&value.text, |is_on| self.options.language.on_or_off(is_on))
    }

    /// Call it when the record's work has changed.
    pub(super) fn note_values(&mut self) {
        let values = self.record.values();
        let row = |it: &Value| (it.label.clone(), clip(self.worded(it), VALUE_BYTES).to_owned());
        self.sharing.rows = Arc::new(values.iter().map(row).collect());
        self.sharing.values = values;
    }

    pub(super) fn shows_sharing(&self) -> bool {
        self.options.shares_values && self.is_on_show()
    }

    /// A Reset is news to a host that has had values, even if this page never gave it any.
    pub fn announce_values(&mut self) {
        let has_news = self.sharing.announced.is_some()
            || self.record.is_latest_work()
            || self.versions.is_chosen == Some(true);
        let is_heard = self.shows_sharing() || self.sharing.announced.is_some();
        if has_news && is_heard {
            self.send_out(Outgoing::Announcement);
        }
    }

    pub fn after_flush(&mut self, waiting: AfterFlush) {
        self.saving.is_wanted = true;
        self.sharing.after_flush.push(waiting);
    }

    /// A widget that hangs, or has yet to draw, must not hold up the user's message.
    pub(super) fn flush_if_due(&mut self, now_ms: u64) {
        let can_answer = self.shell.is_drawn() && !self.is_silent();
        match self.sharing.flush_until_ms {
            _ if !self.sharing.is_asked() || !self.has_record() => {}
            None if can_answer => {
                self.shell.send(&ToFrame::Flush);
                self.sharing.flush_until_ms = Some(now_ms + FLUSH_WAIT_MS);
            }
            Some(until_ms) if can_answer && now_ms < until_ms => {}
            _ => self.flushed(),
        }
        self.sharing.flush_until_ms.take_if(|until_ms| now_ms >= *until_ms);
    }

    pub(super) fn flushed(&mut self) {
        self.sharing.flush_until_ms = None;
        for waiting in std::mem::take(&mut self.sharing.after_flush) {
            match waiting {
                AfterFlush::Values(request) => self.send_out(Outgoing::Values(request)),
                AfterFlush::Download => self.download_page(),
                AfterFlush::Link(request) => self.link_again(request),
                AfterFlush::RunWithout => self.run_without_files(),
                AfterFlush::Close if self.closing == Closing::Saving => {
                    self.closing = Closing::Done
                }
                AfterFlush::Close => {}
                AfterFlush::Step(by) => self.versions.wanted = Some(Move::By(by)),
            }
        }
    }

    pub(super) fn send_out(&mut self, outgoing: Outgoing) {
        // Most reports are of a widget in which nobody has done anything, and they are waited for.
        if matches!(outgoing, Outgoing::Report) && !self.may_show_work() {
            return self.release(outgoing);
        }
        let (ticket, read) = (self.sharing.ticket(outgoing), self.records().read_switch());
        let changes = self.sharing.changes;
        self.ask_store(async move {
            Stored::Switch { switch: read.await.unwrap_or_default(), ticket, changes }
        });
    }

    pub(super) fn switch_read(&mut self, switch: Switch, ticket: u32, changes: u32) {
        let unsent = &mut self.sharing.unsent;
        let Some(index) = unsent.iter().position(|unsent| unsent.ticket == ticket) else { return };
        let Unsent { outgoing, .. } = unsent.remove(index);
        if changes == self.sharing.changes {
            self.sharing.switch = switch;
        }
        self.release(outgoing);
    }

    /// A store that does not answer must not hold up the user's message.
    pub(super) fn give_up_on_switch_if_due(&mut self, now_ms: u64) {
        let mut overdue = Vec::new();
        for Unsent { ticket, reading, .. } in &mut self.sharing.unsent {
            if *reading == Reading::NotBegun {
                *reading = Reading::begin(now_ms);
            }
            overdue.extend(reading.give_up_if_due(now_ms).then_some(*ticket));
        }
        for ticket in overdue {
            self.switch_read(Switch::Unreadable, ticket, self.sharing.changes);
        }
    }

    /// The readings that were under way were of another id's switch.
    pub(super) fn read_switch_again(&mut self) {
        for Unsent { outgoing, .. } in std::mem::take(&mut self.sharing.unsent) {
            self.send_out(outgoing);
        }
    }

    fn release(&mut self, outgoing: Outgoing) {
        match outgoing {
            Outgoing::Values(request) => {
                self.effects.push(Effect::Values { request, json: self.shared(true) });
            }
            Outgoing::Announcement => {
                let json = self.shared(self.shows_sharing());
                if self.sharing.announced.replace(json.clone()).as_ref() != Some(&json) {
                    self.effects.push(Effect::Fire { name: "inlay-values", json });
                }
            }
            Outgoing::Report => self.send_report(),
            Outgoing::Fix => self.send_fix(),
            Outgoing::FollowUp { text, asker } if self.sharing.switch == Switch::On => {
                self.send_follow_up(text, Some(asker));
            }
            Outgoing::FollowUp { text, asker } => self.offer_follow_up(&text, asker),
            Outgoing::Question { question, part } => self.send_question(question, *part),
        }
    }

    fn shared(&self, is_wanted: bool) -> String {
        let is_on = self.sharing.switch == Switch::On;
        let values = self.sharing.values.iter().filter(|_| is_on && is_wanted);
        let version = self.version_value().filter(|_| is_on && is_wanted);
        let values = values.map(|value| FieldValue::new(&value.label, &value.text));
        let values = version.into_iter().chain(values).collect();
        // A record that was not read would pass for one that the user had reset.
        let is_known = self.record.is_latest_work() || self.saving.reading == Reading::Done;
        to_json(&Shared { values, is_shared: is_on && is_known && self.shows_sharing() })
    }

    pub fn set_sharing(&mut self, is_on: bool) {
        self.sharing.switch = if is_on { Switch::On } else { Switch::Off };
        self.sharing.changes += 1;
        let write = self.records().write_switch(is_on);
        self.ask_store(async { Stored::Switched(write.await) });
        if !is_on {
            self.announce_values();
        }
    }

    pub(super) fn switch_written(&mut self, is_saved: bool) {
        if !is_saved {
            let text = self.options.language.switch_not_saved();
            self.widget.notices.show(Notice::new(Slot::Task, Tone::Warning, text));
        }
        self.announce_values();
    }

    fn may_show_work(&self) -> bool {
        self.record.is_used() || self.priority_factors.worked_in
    }

    /// What must be kept out of anything that quotes the widget.
    pub(super) fn private_text(&self) -> Option<PrivateText> {
        let is_off = self.sharing.switch != Switch::On;
        let is_private = self.may_show_work() && (is_off || !self.options.shares_values);
        is_private.then(|| PrivateText::new(self.record.entered_texts(), is_off))
    }
}
