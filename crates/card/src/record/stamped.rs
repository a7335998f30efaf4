//! Values that know when they last changed, so that two tabs' records merge, latest first.

use inlay_core::limits::REMOVALS_KEPT;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamped<T> {
    /// Milliseconds since 1970.
    pub at: u64,
    pub value: T,
}

impl<T: Clone + PartialEq> Stamped<T> {
    pub fn set(&mut self, value: T, at: u64) {
        if self.value != value {
            *self = Self { at, value };
        }
    }

    pub fn merge(&mut self, other: &Self) {
        if other.at > self.at {
            self.clone_from(other);
        }
    }
}

/// A removed key stays, with no value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StampedMap<T>(BTreeMap<String, Stamped<Option<T>>>);

impl<T: Clone + PartialEq> StampedMap<T> {
    pub fn iter(&self) -> impl Iterator<Item = (&String, &T, u64)> {
        self.0.iter().filter_map(|(key, item)| Some((key, item.value.as_ref()?, item.at)))
    }

    pub fn pairs(&self) -> Vec<(String, T)> {
        self.iter().map(|(key, value, _)| (key.clone(), value.clone())).collect()
    }

    pub fn get(&self, key: &str) -> Option<(&T, u64)> {
        self.0.get(key).and_then(|item| Some((item.value.as_ref()?, item.at)))
    }

    pub fn insert(&mut self, key: String, value: T, at: u64) {
        self.0.insert(key, Stamped { at, value: Some(value) });
    }

    pub fn remove(&mut self, key: String, at: u64) {
        self.0.insert(key, Stamped { at, value: None });
    }

    /// Sets a key whose value differs, and leaves the time of any other.
    pub fn set(&mut self, key: String, value: T, at: u64) {
        if self.get(&key).is_none_or(|(old, _)| *old != value) {
            self.insert(key, value, at);
        }
    }

    pub fn remove_all_but(&mut self, kept: &BTreeSet<String>, at: u64) {
        for (_, item) in self.0.iter_mut().filter(|(key, _)| !kept.contains(*key)) {
            item.set(None, at);
        }
        self.forget_old_removals();
    }

    /// Whatever is no later than `cleared_at` is dropped from both.
    pub fn merge(&mut self, other: &Self, cleared_at: u64) {
        for (key, item) in &other.0 {
            self.0.entry(key.clone()).and_modify(|own| own.merge(item)).or_insert(item.clone());
        }
        self.0.retain(|_, item| item.at > cleared_at);
        self.forget_old_removals();
    }

    /// Takes the wanted values of `other` that are later than `since`, and than its own. It removes nothing.
    pub fn take_later(&mut self, other: &Self, since: u64, is_wanted: impl Fn(&T) -> bool) {
        for (key, value, at) in
            other.iter().filter(|(_, value, at)| *at > since && is_wanted(value))
        {
            if self.0.get(key).is_none_or(|own| own.at < at) {
                self.insert(key.clone(), value.clone(), at);
            }
        }
    }

    fn forget_old_removals(&mut self) {
        let removals = self.0.values().filter(|item| item.value.is_none());
        let times: BTreeSet<u64> = removals.map(|item| item.at).collect();
        if let Some(oldest) = times.iter().nth_back(REMOVALS_KEPT) {
            self.0.retain(|_, item| item.value.is_some() || item.at > *oldest);
        }
    }
}
