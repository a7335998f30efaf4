//! Keeps each card's record, and all of them within their limit.

use crate::browser::{Area, Browser};
use inlay_core::limits::WIDGET_STATE_UNITS;
use inlay_core::saved::{KEY_PREFIX, Saved, evictions};

/// One card's record. Without a `widget-id` it lasts only as long as the card.
#[derive(Default)]
pub struct Record {
    key: Option<String>,
    saved: Saved,
    is_changed: bool,
}

impl Record {
    pub fn open(&mut self, widget_id: Option<&str>, browser: &dyn Browser) {
        self.key = widget_id.map(|id| format!("{KEY_PREFIX}{id}"));
        if let Some(json) = self.key.as_ref().and_then(|key| browser.stored(Area::Local, key)) {
            self.saved = Saved::read(&json);
        }
    }

    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    pub fn change(&mut self) -> &mut Saved {
        self.is_changed = true;
        &mut self.saved
    }
}

pub struct Records {
    /// Since the total was last checked.
    growth: usize,
}

impl Default for Records {
    /// The first write checks the total.
    fn default() -> Self {
        Self { growth: WIDGET_STATE_UNITS }
    }
}

impl Records {
    pub fn write(&mut self, record: &mut Record, browser: &dyn Browser) {
        let is_changed = std::mem::take(&mut record.is_changed);
        let Some(key) = record.key.as_ref().filter(|_| is_changed) else { return };
        let json = record.saved.write(browser.unix_seconds());
        let before = browser.stored(Area::Local, key).map_or(0, |json| key.len() + json.len());
        browser.store(Area::Local, key, Some(&json));
        self.growth += (key.len() + json.len()).saturating_sub(before);
        if self.growth >= WIDGET_STATE_UNITS {
            self.growth = 0;
            evict(browser);
        }
    }
}

fn evict(browser: &dyn Browser) {
    let keys = browser.stored_keys(Area::Local).into_iter();
    let ours = keys.filter(|key| key.starts_with(KEY_PREFIX));
    let records = ours.filter_map(|key| browser.stored(Area::Local, &key).map(|json| (key, json)));
    for key in evictions(records.collect()) {
        browser.store(Area::Local, &key, None);
    }
}
