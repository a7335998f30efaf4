//! The stored form of a card's state. `docs/element.md` describes the format.

use crate::limits::{ALL_STATE_UNITS, FRAME_HEIGHT_MAX};
use serde::{Deserialize, Serialize};

/// Followed by the `widget-id`.
pub const KEY_PREFIX: &str = "inlay:widget:";
pub const VERSION: u32 = 1;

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
    /// Control values and storage, as JSON that only the frame reads.
    pub widget: String,
}

impl Saved {
    /// A record that is corrupt, or from a later release, reads as empty.
    pub fn read(json: &str) -> Self {
        let saved = serde_json::from_str(json).ok().filter(|saved: &Self| saved.version == VERSION);
        let saved = saved.unwrap_or_default();
        Self { height: saved.height.min(FRAME_HEIGHT_MAX), ..saved }
    }

    pub fn write(&mut self, now_seconds: u32) -> String {
        self.version = VERSION;
        self.used = now_seconds;
        serde_json::to_string(self).unwrap_or_default()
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
