//! What is due to the model from the cards: their reports, their width, and the user's values.

use super::Conversation;
use super::widgets::Accepted;
use crate::event::Event;
use crate::id::exact_seq;
use crate::notes::{Note, whole_note};
use crate::receipt::{Delivery, FinalReceipt, Receipt, Report};
use crate::width;
use inlay_core::report::Finding;
use inlay_core::wire::{FieldValue, VERSION_LABEL};
use serde::Deserialize;

/// Who wrote a message in the user's role. A question or "Fix this" is the user's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Sender {
    User,
    Widget,
}

impl Sender {
    /// Values go only with the user's own words, or a widget could have them sent whenever it chose.
    pub fn carries_values(self) -> bool {
        self == Self::User
    }
}

/// What the user has set in one card.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CardValues {
    /// Any JSON number. One that names no widget is passed over.
    pub result_seq: f64,
    pub values: Vec<FieldValue>,
}

impl Conversation {
    fn receipt_mut(&mut self, result_seq: u64) -> Option<&mut Receipt> {
        Some(&mut self.widgets.get_mut(result_seq)?.receipt)
    }

    /// Takes any report of a card, and says how the model is to hear of it.
    pub fn take_report(&mut self, result_seq: u64, report: Report) -> Delivery {
        self.receipt_mut(result_seq)
            .map_or(Delivery::Ignored, |receipt| receipt.take_report(report))
    }

    /// Ends the wait for a new call's report, and gives the tool result to send.
    pub fn end_wait(&mut self, result_seq: u64) -> Option<FinalReceipt> {
        Some(self.receipt_mut(result_seq)?.end_wait())
    }

    /// The widget's card was drawn afresh, so its next report repeats what the model has had.
    pub fn note_redrawn(&mut self, result_seq: u64) {
        if let Some(receipt) = self.receipt_mut(result_seq) {
            receipt.note_redrawn();
        }
    }

    /// The tool result to send in place of [`Outcome::text`](crate::Outcome::text), for a host that
    /// waits for the report itself.
    pub fn receipt(&mut self, result_seq: u64, report: &Report) -> Option<String> {
        Some(self.receipt_mut(result_seq)?.with_report(report).text)
    }

    /// For such a host: a note for the next request, if a later report holds a new fault.
    pub fn later_report(&mut self, result_seq: u64, findings: &[Finding]) -> Option<Note> {
        self.receipt_mut(result_seq)?.later(&Report::new(findings.to_vec(), None))
    }

    /// The notes to send before a message.
    pub fn values_due(&mut self, sender: Sender, cards: &[CardValues]) -> Vec<Note> {
        let shared = cards.iter().filter(|_| sender.carries_values());
        shared.filter_map(|card| self.values(exact_seq(card.result_seq)?, &card.values)).collect()
    }

    /// A note to send before the user's message, if cards have become narrow or have ceased to be.
    /// `width` is the room for a card in CSS pixels, or zero if the chat is hidden.
    pub fn width_due(&mut self, width: u32) -> Option<Note> {
        let is_news = width > 0 && width::is_narrow(width) != self.is_narrow;
        let note = is_news.then(|| width::note(width))?;
        self.apply(Event::Note { note: note.stored.clone() });
        Some(note)
    }

    /// A note of what is new to the model in one card's values, and of those that have gone.
    pub fn values(&mut self, result_seq: u64, values: &[FieldValue]) -> Option<Note> {
        let widget = self.sharing(result_seq, values)?;
        let note = widget.told.note(result_seq, &widget.title, values)?;
        self.apply(Event::Note { note: note.stored.clone() });
        Some(note)
    }

    /// A note of every value, for a host in which each such note takes the place of the last. Such
    /// a host cannot know which of them the model has read.
    pub fn all_values(&self, result_seq: u64, values: &[FieldValue]) -> Option<Note> {
        Some(whole_note(result_seq, &self.sharing(result_seq, values)?.title, values))
    }

    /// A widget that has been replaced has no values, since its entries went to its successor, unless
    /// it is on show again.
    fn sharing(&self, result_seq: u64, values: &[FieldValue]) -> Option<&Accepted> {
        let widget = self.widgets.get(result_seq).filter(|widget| widget.receipt.has_id())?;
        let is_on_show = values.iter().any(|value| value.label == VERSION_LABEL);
        (is_on_show || self.widgets.successor(result_seq).is_none()).then_some(widget)
    }
}
