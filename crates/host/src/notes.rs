//! Notes: messages in the user's role that Inlay writes, and that the user does not see.
//!
//! Threat: in a note of values the labels are the widget's, and its script can make up the values. So
//! both are quoted as data, and bounded.

use crate::findings::CAUTION;
use crate::id::widget_id;
use crate::quote::quote;
use inlay_core::limits::{LABEL_BYTES, VALUE_BYTES, VALUES_BYTES, clip};
use inlay_core::wire::{FieldValue, VERSION_LABEL};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Note {
    /// For the model.
    pub text: String,
    /// What to store beside the text, for [`Event::Note`](crate::Event::Note).
    pub stored: StoredNote,
}

/// What a note told the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum StoredNote {
    Values {
        result_seq: u64,
        values: Vec<SentValue>,
        /// The labels that the model had been told, and that are no longer set.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<String>>", optional))]
        gone: Vec<String>,
    },
    /// A fault that came after the receipt, or a call that was never run.
    Report,
    /// The part that the user's next message is about.
    Part,
    /// How much room cards have, in CSS pixels.
    Width { width: u32 },
}

/// As much of one as the model got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SentValue {
    pub label: String,
    pub value: String,
    pub is_clipped: bool,
}

impl SentValue {
    fn of(FieldValue { label, value, .. }: &FieldValue) -> Self {
        Self {
            label: clip(label, LABEL_BYTES).to_owned(),
            value: clip(value, VALUE_BYTES).to_owned(),
            is_clipped: value.len() > VALUE_BYTES,
        }
    }

    fn line(&self) -> String {
        let more = if self.is_clipped { " (only its start)" } else { "" };
        format!("\n- {}: {}{more}", quote(&self.label), quote(&self.value))
    }
}

/// It names every cause, since a host passes no values both after a Reset and with sharing off.
const GONE: &str =
    "No longer set (reset, removed or no longer shared), so disregard the values sent earlier";
/// How a card labels a key of `inlay.state`.
const STATE_LABEL: &str = "state.";

/// The lines of one note, within its limit.
#[derive(Default)]
struct Lines {
    values: Vec<SentValue>,
    gone: Vec<String>,
    bytes: usize,
    left_out: usize,
}

impl Lines {
    fn has_room_for(&mut self, line: &str) -> bool {
        let fits = self.bytes + line.len() <= VALUES_BYTES;
        match fits {
            true => self.bytes += line.len(),
            false => self.left_out += 1,
        }
        fits
    }

    fn of(values: impl Iterator<Item = SentValue>) -> Self {
        let mut lines = Self::default();
        lines.values = values.filter(|value| lines.has_room_for(&value.line())).collect();
        lines
    }

    /// It never says who made a change: a script can set a field, and a timer can change state.
    fn into_note(self, result_seq: u64, title: &str) -> Note {
        let Self { values, gone, left_out, .. } = self;
        let (id, title) = (widget_id(result_seq), quote(title));
        let mut text = format!("[Widget values] These have changed in the widget {id}, {title}.");
        if values.iter().any(|value| value.label.starts_with(STATE_LABEL)) {
            text += " A \"state.\" label is a key of inlay.state, which a script may change without the user.";
        }
        if values.iter().any(|value| value.label == VERSION_LABEL) {
            text += &format!(
                " Of its versions, the user now has {id} on show, so make any edit to {id}."
            );
        }
        text += &format!(" {CAUTION}");
        text.extend(values.iter().map(SentValue::line));
        if !gone.is_empty() {
            text += &format!("\n{GONE}:");
            text.extend(gone.iter().map(|label| gone_line(label)));
        }
        if left_out > 0 {
            text += &format!("\n{left_out} more did not fit.");
        }
        Note { text, stored: StoredNote::Values { result_seq, values, gone } }
    }
}

fn gone_line(label: &str) -> String {
    format!("\n- {}", quote(label))
}

/// A note of all the values, which outdates whatever was sent before it.
pub(crate) fn whole_note(result_seq: u64, title: &str, values: &[FieldValue]) -> Note {
    let lines = Lines::of(values.iter().map(SentValue::of));
    let rest = match values {
        [] => format!("\n{GONE}: all of this widget's."),
        _ if lines.left_out == 0 => format!("\n{GONE}: any not listed here."),
        _ => String::new(),
    };
    let note = lines.into_note(result_seq, title);
    Note { text: note.text + &rest, ..note }
}

/// The values that the model has had of one widget, by label.
#[derive(Clone, Debug, Default)]
pub(crate) struct Told(BTreeMap<String, SentValue>);

impl Told {
    pub fn for_next_version(&self) -> Self {
        let mut told = self.clone();
        told.0.remove(VERSION_LABEL);
        told
    }

    pub fn update(&mut self, values: Vec<SentValue>, gone: &[String]) {
        self.0.retain(|label, _| !gone.contains(label));
        self.0.extend(values.into_iter().map(|value| (value.label.clone(), value)));
    }

    /// A note of the values that are new, and of the labels that have gone. `values` must be all of
    /// the card's. Those past the limit wait for the next message.
    pub fn note(&self, result_seq: u64, title: &str, values: &[FieldValue]) -> Option<Note> {
        let is_new = |value: &SentValue| self.0.get(&value.label) != Some(value);
        let mut lines = Lines::of(values.iter().map(SentValue::of).filter(is_new));
        let present: BTreeSet<&str> =
            values.iter().map(|it| clip(&it.label, LABEL_BYTES)).collect();
        let gone = self.0.keys().filter(|label| !present.contains(label.as_str()));
        lines.gone = gone.filter(|label| lines.has_room_for(&gone_line(label))).cloned().collect();
        (lines.bytes > 0).then(|| lines.into_note(result_seq, title))
    }
}
