//! What an edit takes from the versions before it.

use super::Record;
use inlay_core::wire::{Field, Held, Place, Restart, StateKey};
use serde_json::{Map, Value};

/// For the receipt.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Carried {
    /// The keys of declared state that win over the new defaults, unless the model has just set them.
    pub state: Vec<String>,
    pub storage: Vec<String>,
    /// Each field's key and label.
    labels: Vec<(String, String)>,
    pub has_lost_presses: bool,
}

/// A widget that copies a field into its state a moment later leaves no other sign of the link.
fn holds(field: &Field, key: &StateKey) -> bool {
    let Held::Text(text) = &field.held else { return false };
    let is_same =
        key.json == *text || serde_json::from_str::<String>(&key.json).is_ok_and(|it| it == *text);
    field.state_keys.is_empty() && key.is_changed && is_same
}

impl Record {
    /// A stored edit that the user went on with has no more to take.
    pub fn may_carry(&self) -> bool {
        !self.has_carried && !self.has_work()
    }

    /// Whether the search for the user's work ends at this version.
    pub fn is_latest_work(&self) -> bool {
        self.has_carried || self.has_work()
    }

    /// Takes what the user has done in other versions since this one had it, and since their last Reset.
    /// What those have no place for stays here as it is.
    pub fn take_later_work(&mut self, others: &[Self]) {
        let since = others.iter().fold(self.earliest(), |since, it| since.max(it.earliest()));
        for other in others.iter().filter(|other| other.used_at > since) {
            self.state.take_later(&other.state, since, |key| key.is_changed);
            self.storage.take_later(&other.storage, since, |_| true);
            self.fields.take_later(&other.fields, since, |field| field.place != Place::Waiting);
            self.used_at = self.used_at.max(other.used_at);
            self.latest = self.latest.max(other.latest);
        }
    }

    /// The labels of the fields that hold what was entered under another.
    pub fn renamed(&self, carried: &Carried) -> Vec<String> {
        let is_renamed = |field: &&Field| {
            let had_key = carried.labels.iter().any(|(key, _)| *key == field.key);
            let had_label = carried.labels.iter().any(|(_, label)| *label == field.label);
            field.place == Place::Shown && had_key && !had_label
        };
        let fields = self.fields.iter().map(|(_, field, _)| field);
        fields.filter(is_renamed).map(|field| field.label.clone()).collect()
    }

    /// `states` are what the model set in each edit since `earlier`, oldest first. What the user has
    /// already done in this version outranks all of it.
    pub fn carry(&mut self, earlier: &Self, states: &[&Map<String, Value>]) -> Carried {
        let (mut taken, at) = (Self::default(), self.earliest());
        let is_set = |name: &String| states.iter().any(|state| state.contains_key(name));
        for (name, key, _) in earlier.state.iter().filter(|(_, key, _)| key.is_changed) {
            taken.state.insert(name.clone(), key.clone(), at);
        }
        for (name, value) in states.iter().copied().flatten() {
            let key = StateKey { json: value.to_string(), is_changed: true, ..StateKey::default() };
            taken.state.insert(name.clone(), key, at);
        }
        // What a widget stored with nobody's help is its old defaults.
        for (name, text, _) in earlier.storage.iter().filter(|_| earlier.is_used()) {
            taken.storage.insert(name.clone(), text.clone(), at);
        }
        // Setting such a field again would undo what the model has just set.
        let replaced: Vec<_> = earlier.state.iter().filter(|(name, ..)| is_set(name)).collect();
        let is_replaced = |field: &Field| {
            field.state_keys.iter().any(is_set)
                || replaced.iter().any(|(_, key, _)| holds(field, key))
        };
        for (name, field, _) in earlier.fields.iter().filter(|(_, field, _)| !is_replaced(field)) {
            taken.fields.insert(name.clone(), field.clone(), at);
        }
        taken.seed.set(earlier.seed.value, at);
        taken.identities.set(earlier.identities.value.clone(), at);
        let has_lost_presses = earlier.has_presses() || earlier.restart() == Some(Restart::Edited);
        taken.restart.set(has_lost_presses.then_some(Restart::Edited), at);
        (taken.used_at, taken.has_carried) = (if earlier.is_used() { at } else { 0 }, true);

        let is_just_set = |name: &&String| states.last().is_some_and(|it| it.contains_key(*name));
        let state = taken.state.iter().map(|(name, ..)| name).filter(|name| !is_just_set(name));
        let storage = taken.storage.iter().filter_map(|(name, ..)| name.get(1..));
        let carried = Carried {
            state: state.cloned().collect(),
            storage: storage.map(str::to_owned).collect(),
            labels: taken
                .fields
                .iter()
                .map(|(_, it, _)| (it.key.clone(), it.label.clone()))
                .collect(),
            has_lost_presses,
        };
        taken.merge(self);
        *self = taken;
        carried
    }
}
