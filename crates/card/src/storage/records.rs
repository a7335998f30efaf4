//! Keeps each card's record, and all of them within their limit.

use crate::browser::{Area, Browser};
use inlay_core::limits::WIDGET_STATE_UNITS;
use inlay_core::saved::{KEY_PREFIX, Saved, evictions};

/// One card's record. Without a `widget-id` it lasts only as long as the card.
#[derive(Default)]
pub struct Record {
    key: Option<String>,
    /// As this card knows it. Another tab may have written more since.
    saved: Saved,
    /// `saved` as it was when it was last read or written.
    synced: Saved,
    is_changed: bool,
}

impl Record {
    /// Returns whether this is another widget's record. Setting an id late keeps the current
    /// state, unless that id has saved work.
    pub fn open(&mut self, widget_id: Option<&str>, browser: &dyn Browser) -> bool {
        self.write(browser);
        let key = widget_id.map(|id| format!("{KEY_PREFIX}{id}"));
        let json = key.as_ref().and_then(|key| browser.stored(Area::Local, key));
        let synced = Saved::read(&json.unwrap_or_default());
        let is_another = self.key.is_some() || synced.has_work();
        let mut saved = synced.clone();
        if !is_another {
            saved.apply(&Saved::default(), &self.saved);
        }
        *self = Self { key, is_changed: saved != synced, saved, synced };
        is_another
    }

    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    pub fn change(&mut self) -> &mut Saved {
        self.is_changed = true;
        &mut self.saved
    }

    /// Returns how much the stored text grew.
    fn write(&mut self, browser: &dyn Browser) -> usize {
        let is_changed = std::mem::take(&mut self.is_changed);
        let Some(key) = self.key.as_ref().filter(|_| is_changed) else { return 0 };
        let before = browser.stored(Area::Local, key);
        let mut stored = Saved::read(before.as_deref().unwrap_or_default());
        stored.apply(&self.synced, &self.saved);
        self.synced = self.saved.clone();
        let json = stored.write(browser.unix_seconds());
        browser.store(Area::Local, key, Some(&json));
        before.map_or(key.len() + json.len(), |before| json.len().saturating_sub(before.len()))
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
        let growth = record.write(browser);
        self.growth += growth;
        if growth > 0 && self.growth >= WIDGET_STATE_UNITS {
            self.growth = 0;
            evict(browser);
        }
    }
}

fn evict(browser: &dyn Browser) {
    let keys = browser.local_keys().into_iter();
    let ours = keys.filter(|key| key.starts_with(KEY_PREFIX));
    let records = ours.filter_map(|key| browser.stored(Area::Local, &key).map(|json| (key, json)));
    for key in evictions(records.collect()) {
        browser.store(Area::Local, &key, None);
    }
}
