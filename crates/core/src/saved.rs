//! The stored form of a card's state. `docs/element.md` describes the format.

use crate::limits::{ALL_STATE_UNITS, FRAME_HEIGHT_MAX};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// Followed by the `widget-id`.
pub const KEY_PREFIX: &str = "inlay:widget:";
/// The same, for the readable copy of its entries.
pub const ENTRIES_KEY_PREFIX: &str = "inlay:entries:";
pub const VERSION: u32 = 2;
/// States that tabs wrote without seeing each other's, beside the latest.
const OTHERS_KEPT: usize = 3;

/// Something that the user typed or chose, under its field's visible label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Entry {
    pub label: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct Saved {
    version: u32,
    /// Seconds since 1970 at the last write. The oldest records are dropped first.
    used: u32,
    /// The frame's height, or zero if it was never measured.
    pub height: u32,
    pub collapsed: bool,
    /// A running widget's journal and storage, as JSON that only the frame reads.
    pub widget: String,
    /// The same from other tabs, oldest first. The frame merges them.
    pub others: Vec<String>,
    /// What the user set while no script ran: each control's key, and its value as JSON.
    pub fields: Vec<(String, String)>,
    /// The widget could not come back as it was left, and the user has not worked in it since.
    pub restarted: bool,
    /// What the widget no longer shows, kept until the user dismisses it.
    pub unplaced: Vec<Entry>,
}

impl Saved {
    /// A record that is corrupt, or from a later release, reads as empty. Version 1 lacks only
    /// fields that may be empty, and the frame knows its `widget` by the key `controls`.
    pub fn read(json: &str) -> Self {
        let is_known = |saved: &Self| (1..=VERSION).contains(&saved.version);
        let saved = serde_json::from_str(json).ok().filter(is_known).unwrap_or_default();
        Self { height: saved.height.min(FRAME_HEIGHT_MAX), ..saved }
    }

    pub fn write(&mut self, now_seconds: u32) -> String {
        self.version = VERSION;
        self.used = now_seconds;
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn has_work(&self) -> bool {
        !(self.widget.is_empty() && self.fields.is_empty() && self.unplaced.is_empty())
    }

    /// Makes the changes that one tab made between `before` and `after`, and no others.
    pub fn apply(&mut self, before: &Self, after: &Self) {
        if after.height != before.height {
            self.height = after.height;
        }
        if after.collapsed != before.collapsed {
            self.collapsed = after.collapsed;
        }
        if after.restarted != before.restarted {
            self.restarted = after.restarted;
        }
        if after.widget != before.widget || after.others != before.others {
            let mut states = std::mem::take(&mut self.others);
            states.push(std::mem::take(&mut self.widget));
            states.retain(|state| *state != before.widget && !before.others.contains(state));
            states.push(after.widget.clone());
            states.retain(|state| !state.is_empty());
            self.widget = states.pop().unwrap_or_default();
            states.drain(..states.len().saturating_sub(OTHERS_KEPT));
            self.others = states;
        }
        apply_to_list(&mut self.fields, &before.fields, &after.fields, |a, b| a.0 == b.0);
        apply_to_list(&mut self.unplaced, &before.unplaced, &after.unplaced, |a, b| a == b);
    }
}

fn apply_to_list<T: Clone + PartialEq>(
    list: &mut Vec<T>,
    before: &[T],
    after: &[T],
    same_place: fn(&T, &T) -> bool,
) {
    list.retain(|item| after.contains(item) || !before.contains(item));
    for added in after.iter().filter(|item| !before.contains(item)) {
        list.retain(|item| !same_place(item, added));
        list.push(added.clone());
    }
}

/// The keys to remove so that the rest fit the limit. Mere heights go before anyone's work does.
pub fn evictions(mut records: Vec<(String, String)>) -> Vec<String> {
    let units =
        |(key, json): &(String, String)| key.encode_utf16().count() + json.encode_utf16().count();
    let mut total: usize = records.iter().map(units).sum();
    if total > ALL_STATE_UNITS {
        records.sort_by_cached_key(|(_, json)| {
            let saved = Saved::read(json);
            Reverse((saved.has_work(), saved.used))
        });
    }
    let mut evicted = Vec::new();
    while let Some(record) = records.pop_if(|_| total > ALL_STATE_UNITS) {
        total -= units(&record);
        evicted.push(record.0);
    }
    evicted
}
