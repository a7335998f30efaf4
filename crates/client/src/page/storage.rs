//! Keeps cards' state in the page's local storage. Any failure only loses the convenience.

use crate::now_ms;
use inlay_core::limits::WIDGET_STATE_UNITS;
use inlay_core::saved::{KEY_PREFIX, Saved, evictions};
use leptos::prelude::window;
use std::cell::Cell;
use web_sys::Storage;

thread_local! {
    /// Growth since the total was last checked. It starts high, so that the first write checks.
    static GROWTH: Cell<usize> = const { Cell::new(WIDGET_STATE_UNITS) };
}

pub fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn session() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn load(id: &str) -> Option<Saved> {
    Some(Saved::read(&local()?.get_item(&[KEY_PREFIX, id].concat()).ok()??))
}

pub fn store(id: &str, saved: &mut Saved) -> Option<()> {
    let storage = local()?;
    let (key, json) = ([KEY_PREFIX, id].concat(), saved.write((now_ms() / 1000) as u32));
    let before = storage.get_item(&key).ok()?.map_or(0, |json| key.len() + json.len());
    storage.set_item(&key, &json).ok()?;
    GROWTH.set(GROWTH.get() + (key.len() + json.len()).saturating_sub(before));
    if GROWTH.get() >= WIDGET_STATE_UNITS {
        GROWTH.set(0);
        let keys = (0..storage.length().ok()?).filter_map(|index| storage.key(index).ok()?);
        let ours = keys.filter(|key| key.starts_with(KEY_PREFIX));
        let records = ours.filter_map(|key| Some((key.clone(), storage.get_item(&key).ok()??)));
        for evicted in evictions(records.collect()) {
            storage.remove_item(&evicted).ok()?;
        }
    }
    Some(())
}
