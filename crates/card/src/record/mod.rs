//! One widget's record: the user's work, and how the card was left. `docs/restoring.md` has the format.

mod carry;
mod released;
mod stamped;
mod values;

pub use carry::Carried;
pub use released::is_kept_from_model;
pub use values::Value;

use crate::storage::records::Owner;
use inlay_core::limits::FRAME_HEIGHT_MAX;
use inlay_core::wire::{Cause, Changes, Field, Place, Restart, Saved, StateKey};
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;
use stamped::{Stamped, StampedMap};
use std::cmp::Reverse;

const VERSION: u32 = 3;

/// The record is from a later release, and must be left alone.
#[derive(Debug, PartialEq)]
pub struct LaterRelease;

/// One tab's input, of which only a whole can be replayed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Journal {
    json: String,
    has_presses: bool,
    /// Of two tabs' journals, the one with the later press is kept. The other's fields are set after it.
    pressed_at: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Record {
    version: u32,
    /// The frame's height, or zero if it was never measured.
    pub height: u32,
    /// It has this name and type in every version, since the element reads it before the WASM loads.
    collapsed: bool,
    collapsed_at: u64,
    /// The latest time in the record. Another device's clock may be ahead of this one's.
    latest: u64,
    /// When the user last pressed Reset.
    cleared_at: u64,
    /// When the user last did anything in the widget.
    used_at: u64,
    /// When the user last dismissed the entries that have no place.
    dismissed_at: u64,
    /// It has had the work of the version that it replaces.
    has_carried: bool,
    /// This version has called `inlay.state`. One that has not still passes the state on.
    declares: bool,
    state: StampedMap<StateKey>,
    seed: Stamped<Option<[u32; 4]>>,
    storage: StampedMap<String>,
    fields: StampedMap<Field>,
    identities: Stamped<Vec<String>>,
    journal: Stamped<Journal>,
    /// It is told at each opening, until the user goes on.
    restart: Stamped<Option<Restart>>,
    /// It was run after a hang, and the user has done nothing in it since.
    is_retried: Stamped<bool>,
    /// How many kinds of fault broke it when it was first measured.
    pub breakages: Option<u32>,
    choice: Stamped<Option<Choice>>,
}

/// The version of a widget that is on show. It is kept with the newest, so a newer one outdates it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    pub owner: Owner,
    /// Otherwise the newest did not work.
    pub is_users: bool,
}

/// A label may be the user's own text, and this name outlasts its field, so it holds a hash.
/// When an edit removes a row, the next row takes its key, and only `row` tells the two apart.
fn name_of(Field { key, identity, row, label, shown, .. }: &Field) -> String {
    let text =
        if key.is_empty() { format!("{label}\n{shown}") } else { format!("{identity}{row}") };
    format!("{key} {:x}", SipHasher13::new().hash(text.as_bytes()))
}

impl Record {
    /// `entries` is what version 2 kept beside it. A record that is corrupt reads as empty.
    pub fn read(json: Option<&str>, entries: Option<&str>) -> Result<Self, LaterRelease> {
        #[derive(Deserialize)]
        struct Versioned {
            version: f64,
        }
        let json = json.unwrap_or_default();
        let record = match serde_json::from_str(json).map(|Versioned { version }| version) {
            Ok(version) if version > VERSION.into() => return Err(LaterRelease),
            Ok(version) if version == f64::from(VERSION) => {
                serde_json::from_str(json).unwrap_or_default()
            }
            _ => released::read(json, entries),
        };
        Ok(Self { height: record.height.min(FRAME_HEIGHT_MAX), ..record })
    }

    pub fn write(&mut self) -> String {
        self.version = VERSION;
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Takes whatever is later in `other`.
    pub fn merge(&mut self, other: &Self) {
        if self.height == 0 {
            self.height = other.height;
        }
        if other.collapsed_at > self.collapsed_at {
            (self.collapsed, self.collapsed_at) = (other.collapsed, other.collapsed_at);
        }
        self.latest = self.latest.max(other.latest);
        self.cleared_at = self.cleared_at.max(other.cleared_at);
        self.used_at = self.used_at.max(other.used_at);
        self.dismissed_at = self.dismissed_at.max(other.dismissed_at);
        self.has_carried |= other.has_carried;
        self.declares |= other.declares;
        self.state.merge(&other.state, self.cleared_at);
        self.storage.merge(&other.storage, self.cleared_at);
        self.fields.merge(&other.fields, self.cleared_at);
        self.seed.merge(&other.seed);
        self.identities.merge(&other.identities);
        self.restart.merge(&other.restart);
        self.breakages = self.breakages.or(other.breakages);
        self.choice.merge(&other.choice);
        self.is_retried.merge(&other.is_retried);
        let rank = |journal: &Stamped<Journal>| (journal.value.pressed_at, journal.at);
        if rank(&other.journal) > rank(&self.journal) {
            self.journal.clone_from(&other.journal);
        }
    }

    /// A time that is later than any in the record.
    fn stamp(&mut self, now_ms: u64) -> u64 {
        self.latest = now_ms.max(self.latest.max(self.earliest()).saturating_add(1));
        self.latest
    }

    /// The time of what the user did not do here, which anything that they did then outranks.
    fn earliest(&self) -> u64 {
        self.cleared_at.saturating_add(1)
    }

    /// `knows_all` is false for a preview, which has not been given the record and so removes nothing.
    pub fn apply(&mut self, changes: Changes, knows_all: bool, now_ms: u64) {
        let at = self.stamp(now_ms);
        if changes.cause.is_some() {
            self.used_at = at;
            self.is_retried.set(false, at);
        }
        if let Some(state) = changes.state {
            self.declares = true;
            self.state.remove_all_but(&state.iter().map(|(key, _)| key.clone()).collect(), at);
            for (key, value) in state {
                let unchanged_at = self.state.get(&key).map_or(self.earliest(), |(_, at)| at);
                let at = if value.is_changed { at } else { unchanged_at };
                self.state.set(key, value, at);
            }
        }
        changes.seed.into_iter().for_each(|seed| self.seed.set(Some(seed), at));
        if let Some(items) = changes.storage {
            self.storage.remove_all_but(&items.iter().map(|(key, _)| key.clone()).collect(), at);
            items.into_iter().for_each(|(key, value)| self.storage.set(key, value, at));
        }
        if let Some(fields) = changes.fields {
            if knows_all {
                self.fields.remove_all_but(&fields.iter().map(name_of).collect(), at);
            }
            fields.into_iter().for_each(|field| self.set_field(field, at));
        }
        changes.identities.into_iter().for_each(|all| self.identities.set(all, at));
        if changes.journal.is_some() || changes.has_presses.is_some() {
            let Journal { json, has_presses, pressed_at } = std::mem::take(&mut self.journal.value);
            let value = Journal {
                json: changes.journal.unwrap_or(json),
                has_presses: changes.has_presses.unwrap_or(has_presses),
                pressed_at: if changes.cause == Some(Cause::Press) { at } else { pressed_at },
            };
            self.journal = Stamped { at, value };
        }
    }

    /// A field that has only moved must not outrank another tab's new value for it.
    fn set_field(&mut self, field: Field, at: u64) {
        let name = name_of(&field);
        let same = self.fields.get(&name).filter(|(old, _)| {
            (&old.held, old.place == Place::Waiting) == (&field.held, field.place == Place::Waiting)
        });
        let at = same.map_or(at, |(_, at)| at);
        self.fields.insert(name, field, at);
    }

    pub fn saved(&self) -> Saved {
        let mut fields: Vec<_> = self.fields.iter().collect();
        fields.sort_by_key(|(_, field, at)| (Reverse(*at), field.order));
        Saved {
            state: self.state.pairs(),
            seed: self.seed.value,
            storage: self.storage.pairs(),
            fields: fields.into_iter().map(|(_, field, _)| field.clone()).collect(),
            identities: self.identities.value.clone(),
            has_presses: self.has_presses(),
            journal: self.journal.value.json.clone(),
        }
    }

    /// Only what the widget holds now. The journal and the other fields may have text that was deleted.
    pub fn for_file(&self) -> Saved {
        let mut saved = Saved { journal: String::new(), has_presses: false, ..self.saved() };
        saved.fields.retain(|field| field.place == Place::Shown);
        saved.state.retain(|_| self.declares);
        saved
    }

    /// Reset. It also outranks what other tabs did before, and what an earlier version would pass on.
    pub fn clear(&mut self, now_ms: u64) {
        let at = self.stamp(now_ms);
        let Self { height, collapsed, collapsed_at, breakages, choice, .. } = std::mem::take(self);
        let journal = Stamped { at, value: Journal { pressed_at: at, ..Journal::default() } };
        *self =
            Self { height, collapsed, collapsed_at, breakages, choice, journal, ..Self::default() };
        (self.latest, self.cleared_at, self.has_carried) = (at, at, true);
        (self.seed.at, self.identities.at, self.restart.at, self.is_retried.at) = (at, at, at, at);
    }

    /// Undoes a Reset, as the user's latest work.
    pub fn put_back(&mut self, before: &Self, now_ms: u64) {
        self.clear(now_ms);
        let Saved { state, seed, storage, fields, identities, has_presses, journal } =
            before.saved();
        let changes = Changes {
            state: Some(state),
            seed,
            storage: Some(storage),
            fields: Some(fields),
            identities: Some(identities),
            has_presses: Some(has_presses),
            journal: Some(journal),
            cause: before.is_used().then_some(Cause::Press),
            is_partial: None,
        };
        self.apply(changes, true, now_ms);
        self.declares = before.declares;
    }

    /// Returns whether there was one to drop.
    pub fn drop_journal(&mut self) -> bool {
        !std::mem::take(&mut self.journal.value.json).is_empty()
    }

    pub fn is_as_late_as(&self, other: &Self) -> bool {
        self.latest >= other.latest
    }

    /// Whether it was stored in this release's format.
    pub fn is_current(&self) -> bool {
        self.version == VERSION
    }

    pub fn is_used(&self) -> bool {
        self.used_at > self.cleared_at
    }

    /// Whether it holds anything that an edit should carry.
    pub fn has_work(&self) -> bool {
        self.is_used() || self.state.iter().any(|(_, key, _)| key.is_changed)
    }

    /// Whether a widget would start in any other way for having it.
    pub fn is_blank(&self) -> bool {
        self.saved() == Saved::default()
    }

    pub fn declares(&self) -> bool {
        self.declares
    }

    pub fn has_presses(&self) -> bool {
        self.journal.value.has_presses
    }

    pub fn is_collapsed(&self) -> bool {
        self.collapsed
    }

    pub fn set_collapsed(&mut self, collapsed: bool, now_ms: u64) {
        (self.collapsed, self.collapsed_at) = (collapsed, self.stamp(now_ms));
    }

    pub fn choice(&self) -> Option<&Choice> {
        self.choice.value.as_ref()
    }

    pub fn choose(&mut self, choice: Choice, now_ms: u64) {
        let at = self.stamp(now_ms);
        self.choice.set(Some(choice), at);
    }

    pub fn restart(&self) -> Option<Restart> {
        self.restart.value
    }

    pub fn set_restart(&mut self, restart: Option<Restart>, now_ms: u64) {
        let at = self.stamp(now_ms);
        self.restart.set(restart, at);
    }

    pub fn is_retried(&self) -> bool {
        self.is_retried.value
    }

    pub fn note_retry(&mut self, now_ms: u64) {
        let at = self.stamp(now_ms);
        self.is_retried.set(true, at);
    }

    pub fn dismiss_notice(&mut self, now_ms: u64) {
        self.set_restart(None, now_ms);
        self.dismissed_at = self.latest;
    }
}
