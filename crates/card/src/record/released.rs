//! Reads records of versions 1 and 2, and the `inlay:entries:` that version 2 kept beside them.

use super::{Journal, Record, Stamped, name_of};
use inlay_core::wire::{Field, Held, Place, Restart};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Released {
    /// Seconds since 1970.
    used: u32,
    height: u32,
    collapsed: bool,
    /// The JSON of a [`Tab`], and the same from tabs that had not seen it.
    widget: String,
    others: Vec<String>,
    /// Controls that were set while no script ran: each one's key, and its value as JSON.
    fields: Vec<(String, String)>,
    restarted: bool,
    unplaced: Vec<Typed>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Typed {
    field: String,
    label: String,
    text: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Tab {
    #[serde(skip)]
    json: String,
    /// Version 1 had only these three.
    controls: Vec<(String, Held)>,
    local: Vec<(String, String)>,
    session: Vec<(String, String)>,
    items: Vec<(String, String)>,
    stamps: Vec<(String, u64)>,
    typed: Vec<Typed>,
    /// Each is its time, type, path, details, value, weight and field, and then more.
    steps: Vec<Vec<Value>>,
    worked_on: u64,
    print: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entries {
    entered: Vec<Entered>,
    identities: Vec<String>,
    is_private: bool,
    has_inherited: bool,
}

#[derive(Deserialize)]
struct Entered {
    key: String,
    identity: String,
    label: String,
    value: String,
    held: Held,
}

fn parse<'a, T: Default + Deserialize<'a>>(json: &'a str) -> T {
    serde_json::from_str(json).unwrap_or_default()
}

/// Version 2 kept the sharing switch in its entries.
pub fn is_kept_from_model(entries: &str) -> bool {
    parse::<Entries>(entries).is_private
}

fn text_at(step: &[Value], index: usize) -> &str {
    step.get(index).and_then(Value::as_str).unwrap_or_default()
}

impl Tab {
    /// The user's steps that `other` does not have.
    fn own_steps<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a [Value]> {
        let shared = |step: &[Value]| other.steps.iter().any(|it| it.get(..2) == step.get(..2));
        let steps = self.steps.iter().map(Vec::as_slice);
        steps.filter(move |step| step.get(5).is_none_or(Value::is_null) && !shared(step))
    }

    /// A journal that outgrew its limit has a fingerprint and no steps.
    fn has_presses(&self, other: &Self) -> bool {
        let is_press = |step: &[Value]| text_at(step, 6).is_empty() && text_at(step, 1) != "enter";
        self.own_steps(other).any(is_press) || (self.steps.is_empty() && self.print.is_some())
    }

    /// What this tab entered that the kept one did not. A path finds a field only until a press.
    fn fields_beside(&self, kept: &Self) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        let inputs = self.own_steps(kept).take_while(|step| !text_at(step, 6).is_empty());
        for step in inputs.filter(|step| text_at(step, 1) == "input") {
            let (key, name) = (format!("@{}", text_at(step, 2)), text_at(step, 6));
            let held = step.get(4).and_then(|value| Held::deserialize(value).ok());
            if !kept.own_steps(self).any(|step| text_at(step, 6) == name) {
                fields.retain(|field| field.key != key);
                fields.extend(held.map(|held| by_key(key, held)));
            }
        }
        let is_known = |Typed { field, text, .. }: &&Typed| {
            kept.typed.iter().any(|it| (&it.field, &it.text) == (field, text))
                || fields.iter().any(|placed| placed.shown == *text)
        };
        let rest: Vec<Field> = self.typed.iter().filter(|it| !is_known(it)).map(unplaced).collect();
        [fields, rest].concat()
    }
}

fn by_key(key: String, held: Held) -> Field {
    let shown = if let Held::Text(text) = &held { text.clone() } else { String::new() };
    // It has no label to be sent under until its widget is next opened.
    Field { key, held, shown, is_direct: true, is_withheld: true, ..Field::default() }
}

fn unplaced(Typed { label, text, .. }: &Typed) -> Field {
    Field { label: label.clone(), shown: text.clone(), place: Place::Waiting, ..Field::default() }
}

pub(super) fn read(json: &str, entries: Option<&str>) -> Record {
    let (old, entries): (Released, Entries) = (parse(json), parse(entries.unwrap_or_default()));
    let at = (u64::from(old.used) * 1000).max(1);
    let texts = old.others.iter().chain([&old.widget]).filter(|json| !json.is_empty());
    let mut tabs: Vec<Tab> = texts.map(|json| Tab { json: json.clone(), ..parse(json) }).collect();
    tabs.sort_by_key(|tab| tab.worked_on);
    let mut record = Record { height: old.height, collapsed: old.collapsed, ..Record::default() };
    tabs.iter().for_each(|tab| add_storage(&mut record, tab));

    let later = |older: &'_ Tab, newer: &'_ Tab| {
        newer.has_presses(older) || !older.has_presses(newer) && older.controls.is_empty()
    };
    let none = Tab::default();
    let kept = tabs.iter().reduce(|older, newer| if later(older, newer) { newer } else { older });
    let kept = kept.unwrap_or(&none);
    let entered =
        entries.entered.into_iter().map(|Entered { key, identity, label, value, held }| {
            let order =
                entries.identities.iter().position(|it| *it == identity).unwrap_or(0) as u32;
            Field {
                key,
                identity,
                order,
                label,
                shown: value,
                held,
                is_direct: true,
                ..Field::default()
            }
        });
    let mut fields: Vec<Field> = entered.collect();
    let early = old.fields.into_iter().map(|(key, json)| (key, parse(&json)));
    for (key, held) in early.chain(kept.controls.iter().cloned()) {
        if !fields.iter().any(|field| field.key == key) {
            fields.push(by_key(key, held));
        }
    }
    let others = tabs.iter().filter(|tab| !std::ptr::eq(*tab, kept));
    fields.extend(others.flat_map(|tab| tab.fields_beside(kept)));
    fields.extend(old.unplaced.iter().map(unplaced));

    let has_steps = kept.print.is_some() || kept.own_steps(&none).next().is_some();
    let has_old_storage = !kept.local.is_empty() || !kept.session.is_empty();
    if has_steps || has_old_storage || !fields.is_empty() {
        record.used_at = at;
    }
    fields.into_iter().for_each(|field| record.fields.insert(name_of(&field), field, at));
    let has_presses = kept.has_presses(&none);
    let journal = Journal { json: kept.json.clone(), has_presses, pressed_at: 0 };
    record.journal = Stamped { at, value: journal };
    record.identities.set(entries.identities, at);
    record.restart.set(old.restarted.then_some(Restart::Presses), at);
    (record.latest, record.has_carried) = (record.latest.max(at), entries.has_inherited);
    record.collapsed_at = u64::from(old.collapsed);
    record
}

/// For each key the latest write wins, and a removal is a write.
fn add_storage(record: &mut Record, tab: &Tab) {
    let named = |area: char, items: &[(String, String)]| -> Vec<_> {
        items.iter().map(|(key, text)| (format!("{area}{key}"), text.clone())).collect()
    };
    let items = [named('l', &tab.local), named('s', &tab.session), tab.items.clone()].concat();
    let mut own = Record::default().storage;
    for (key, at) in &tab.stamps {
        own.remove(key.clone(), *at);
        record.latest = record.latest.max(*at);
    }
    for (key, text) in items {
        let stamp = tab.stamps.iter().find(|(stamped, _)| *stamped == key);
        own.insert(key, text, stamp.map_or(1, |(_, at)| *at));
    }
    own.merge(&record.storage, 0);
    record.storage = own;
}
