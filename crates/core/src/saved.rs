//! The stored form of a card's state. `docs/element.md` describes the format.

use crate::decoder::{Decoder, Entries, Value};
use crate::limits::{ALL_STATE_UNITS, FRAME_HEIGHT_MAX};
use serde::Serialize;

/// Followed by the `widget-id`.
pub const KEY_PREFIX: &str = "inlay:widget:";
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Saved {
    version: u32,
    /// Seconds since 1970 at the last write. The oldest records are dropped first.
    used: u32,
    /// The frame's height, or zero if it was never measured.
    pub height: u32,
    pub collapsed: bool,
    /// Control values and storage, as JSON that only the frame reads.
    pub widget: String,
}

impl Saved {
    /// A record that is corrupt, or from a later release, reads as empty.
    pub fn read(json: &str) -> Self {
        let (mut decoder, mut record) = (Decoder::default(), Record::default());
        decoder.push(json, &mut record);
        let is_whole = decoder.is_done() && record.saved.version == VERSION;
        if is_whole { record.saved } else { Self::default() }
    }

    pub fn write(&mut self, now_seconds: u32) -> String {
        self.version = VERSION;
        self.used = now_seconds;
        serde_json::to_string(self).unwrap_or_default()
    }
}

/// Read with the argument decoder, because a second JSON parser would not fit the card's download.
#[derive(Default)]
struct Record {
    saved: Saved,
    in_widget: bool,
}

impl Entries for Record {
    fn open_string(&mut self, key: &str) {
        self.in_widget = key == "widget";
    }

    fn text(&mut self, piece: &str) {
        self.saved.widget.extend(self.in_widget.then_some(piece));
    }

    fn close_string(&mut self) {}

    fn value(&mut self, key: &str, value: Value) {
        let saved = &mut self.saved;
        match (key, value) {
            ("version", Value::Number(number)) => saved.version = number as u32,
            ("used", Value::Number(number)) => saved.used = number as u32,
            ("height", Value::Number(number)) => saved.height = FRAME_HEIGHT_MAX.min(number as u32),
            ("collapsed", Value::Bool(flag)) => saved.collapsed = flag,
            _ => {}
        }
    }
}

/// The keys to remove so that the rest fit the limit. Mere heights go before anyone's work does.
pub fn evictions(records: Vec<(String, String)>) -> Vec<String> {
    let units =
        |(key, json): &(String, String)| key.encode_utf16().count() + json.encode_utf16().count();
    let mut total: usize = records.iter().map(units).sum();
    let mut queue = std::collections::BinaryHeap::new();
    if total > ALL_STATE_UNITS {
        for (index, (_, json)) in records.iter().enumerate() {
            let saved = Saved::read(json);
            queue.push((saved.widget.is_empty(), u32::MAX - saved.used, index));
        }
    }
    let mut evicted = Vec::new();
    while let Some(record) = queue.pop().and_then(|(.., index)| records.get(index)) {
        if total > ALL_STATE_UNITS {
            total -= units(record);
            evicted.push(record.0.clone());
        }
    }
    evicted
}
