//! Reads and writes records, sharing switches and still copies.

use super::{
    ENTRIES_KEY_PREFIX, RECORD_KEY_PREFIX, SHARING_KEY_PREFIX, STILL_KEY_PREFIX, Store,
    StoreFailed, UNWRITTEN_KEY_PREFIX,
};
use crate::browser::{Area, Browser};
use crate::record::{LaterRelease, Record, is_kept_from_model};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const OFF: &str = "off";
const ON: &str = "on";

/// Whose record it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Owner {
    /// A `widget-id`.
    Id(String),
    /// The number of an element that has none. Its record is kept in memory.
    Element(u32),
}

impl Owner {
    pub fn has_id_starting(&self, start: &str) -> bool {
        matches!(self, Self::Id(id) if id.starts_with(start))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordError {
    Store,
    LaterRelease,
}

impl From<StoreFailed> for RecordError {
    fn from(_: StoreFailed) -> Self {
        Self::Store
    }
}

impl From<LaterRelease> for RecordError {
    fn from(_: LaterRelease) -> Self {
        Self::LaterRelease
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Switch {
    #[default]
    On,
    Off,
    Unreadable,
}

/// What no store is known to hold yet. Every read includes it, so on this page a slow or failed
/// write loses nothing.
#[derive(Default)]
pub struct Unwritten {
    records: BTreeMap<Owner, Rc<Record>>,
    switched_off: BTreeSet<Owner>,
}

impl Unwritten {
    /// A page that is closing cannot wait for a store, so the next page finishes these writes.
    pub fn leave_for_next_page(&self, browser: &dyn Browser) {
        for (owner, record) in self.records.iter().filter(|(_, record)| record.has_work()) {
            if let Owner::Id(id) = owner {
                let json = Record::clone(record).write();
                browser.store(Area::Local, &format!("{UNWRITTEN_KEY_PREFIX}{id}"), Some(&json));
            }
        }
    }

    pub fn forget(&mut self, is_forgotten: impl Fn(&Owner) -> bool) {
        self.records.retain(|owner, _| !is_forgotten(owner));
        self.switched_off.retain(|owner| !is_forgotten(owner));
    }
}

/// One owner's keys in one store.
#[derive(Clone)]
pub struct Records {
    pub owner: Owner,
    pub store: Rc<dyn Store>,
    pub browser: Rc<dyn Browser>,
    pub unwritten: Rc<RefCell<Unwritten>>,
}

impl Records {
    /// The request starts at once, so several can be under way together.
    fn get(
        &self,
        prefix: &str,
    ) -> impl Future<Output = Result<Option<String>, StoreFailed>> + use<> {
        let request = self.key(prefix).map(|key| self.store.get(&key));
        async {
            match request {
                Some(request) => request.await,
                None => Ok(None),
            }
        }
    }

    async fn set(&self, prefix: &str, text: Option<&str>) -> Result<(), StoreFailed> {
        match self.key(prefix) {
            Some(key) => self.store.set(&key, text).await,
            None => Ok(()),
        }
    }

    fn key(&self, prefix: &str) -> Option<String> {
        if let Owner::Id(id) = &self.owner { Some(format!("{prefix}{id}")) } else { None }
    }

    pub fn hold(&self, record: &Rc<Record>) {
        self.unwritten.borrow_mut().records.insert(self.owner.clone(), record.clone());
    }

    /// What an earlier page could not finish writing.
    pub fn left_unwritten(&self) -> Option<Record> {
        let json = self.browser.stored(Area::Local, &self.key(UNWRITTEN_KEY_PREFIX)?)?;
        Record::read(Some(&json), None).ok()
    }

    /// With an error, the record has only what this page knows.
    pub fn read(&self) -> impl Future<Output = (Record, Option<RecordError>)> + use<> {
        let (json, entries) = (self.get(RECORD_KEY_PREFIX), self.get(ENTRIES_KEY_PREFIX));
        let held = self.unwritten.borrow().records.get(&self.owner).cloned();
        let left = self.left_unwritten();
        let stored = async { Ok(Record::read(json.await?.as_deref(), entries.await?.as_deref())?) };
        async move {
            let mut record = held.map(Rc::unwrap_or_clone).unwrap_or_default();
            left.iter().for_each(|left| record.merge(left));
            let error = stored.await.map(|stored| record.merge(&stored)).err();
            (record, error)
        }
    }

    /// Adds `own` to what other tabs have written. Work goes before a picture or a journal.
    pub async fn write(&self, own: Rc<Record>) -> Result<(), RecordError> {
        if self.key(RECORD_KEY_PREFIX).is_none() {
            return Ok(());
        }
        let stored = self.get(RECORD_KEY_PREFIX).await?;
        let mut record = Record::clone(&own);
        let stored = Record::read(stored.as_deref(), None)?;
        let left = self.left_unwritten();
        left.iter().chain([&stored]).for_each(|other| record.merge(other));
        if self.set(RECORD_KEY_PREFIX, Some(&record.write())).await.is_err() {
            self.set(STILL_KEY_PREFIX, None).await?;
            let has_presses = record.has_presses();
            let is_whole = self.set(RECORD_KEY_PREFIX, Some(&record.write())).await.is_ok();
            if !is_whole {
                record.drop_journal().then_some(()).ok_or(StoreFailed)?;
                self.set(RECORD_KEY_PREFIX, Some(&record.write())).await?;
                // The fields are safe, but the user must know that the rest is not.
                (!has_presses).then_some(()).ok_or(StoreFailed)?;
            }
        }
        if let Some(key) = self
            .key(UNWRITTEN_KEY_PREFIX)
            .filter(|_| self.left_unwritten().is_some_and(|it| record.is_as_late_as(&it)))
        {
            self.browser.store(Area::Local, &key, None);
        }
        if !stored.is_current() {
            self.remove_entries().await?;
        }
        let records = &mut self.unwritten.borrow_mut().records;
        if records.get(&self.owner).is_some_and(|held| Rc::ptr_eq(held, &own)) {
            records.remove(&self.owner);
        }
        Ok(())
    }

    /// The record now has their values, but not their switch.
    async fn remove_entries(&self) -> Result<(), StoreFailed> {
        let Some(entries) = self.get(ENTRIES_KEY_PREFIX).await? else { return Ok(()) };
        if is_kept_from_model(&entries) && self.get(SHARING_KEY_PREFIX).await?.is_none() {
            self.set(SHARING_KEY_PREFIX, Some(OFF)).await?;
        }
        self.set(ENTRIES_KEY_PREFIX, None).await
    }

    /// `None` if the user has never set it.
    pub fn read_switch(&self) -> impl Future<Output = Option<Switch>> + use<> {
        // In this order, since a migration writes the second before it removes the first.
        let (entries, text) = (self.get(ENTRIES_KEY_PREFIX), self.get(SHARING_KEY_PREFIX));
        let is_off_here = self.unwritten.borrow().switched_off.contains(&self.owner);
        async move {
            match (entries.await, text.await) {
                _ if is_off_here => Some(Switch::Off),
                (_, Ok(Some(text))) => Some(if text == ON { Switch::On } else { Switch::Off }),
                (Ok(entries), Ok(None)) => {
                    entries.is_some_and(|json| is_kept_from_model(&json)).then_some(Switch::Off)
                }
                _ => Some(Switch::Unreadable),
            }
        }
    }

    pub fn write_switch(
        &self,
        is_on: bool,
    ) -> impl Future<Output = Result<(), StoreFailed>> + use<> {
        let set_here = |Self { owner, unwritten, .. }: &Self, is_off: bool| {
            let off = &mut unwritten.borrow_mut().switched_off;
            _ = if is_off { off.insert(owner.clone()) } else { off.remove(owner) };
        };
        set_here(self, !is_on);
        let records = self.clone();
        async move {
            records.set(SHARING_KEY_PREFIX, Some(if is_on { ON } else { OFF })).await?;
            if !is_on && records.key(SHARING_KEY_PREFIX).is_some() {
                set_here(&records, false);
            }
            Ok(())
        }
    }

    pub async fn read_still(&self) -> Option<String> {
        self.get(STILL_KEY_PREFIX).await.ok()?
    }

    /// An older copy must not pass for the latest, so one that does not fit removes it.
    pub async fn write_still(&self, markup: Option<&str>) {
        if self.set(STILL_KEY_PREFIX, markup).await.is_err() {
            _ = self.set(STILL_KEY_PREFIX, None).await;
        }
    }
}
