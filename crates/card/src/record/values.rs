//! What a record says to people and to the model: its values, and the entries that have no place.

use super::Record;
use inlay_core::limits::{CARD_VALUE_BYTES, clip};
use inlay_core::wire::{Field, Held, Place};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub label: String,
    /// As the model gets it.
    pub text: String,
    /// For a checkbox or a toggle, which the card words in the user's language.
    pub is_on: Option<bool>,
}

impl Value {
    fn new(label: String, text: &str) -> Self {
        Self { label, text: clip(text, CARD_VALUE_BYTES).to_owned(), is_on: None }
    }

    fn of(field: &Field) -> Self {
        let is_switch = !field.identity.starts_with("radio ");
        let is_on = if let Held::Switch(is_on) = field.held { Some(is_on) } else { None };
        Self { is_on: is_on.filter(|_| is_switch), ..Self::new(field.label.clone(), &field.shown) }
    }
}

/// An open `<details>` is kept like any field, but it has nothing to read.
fn is_readable(field: &Field) -> bool {
    !field.shown.is_empty() || !matches!(field.held, Held::Switch(_))
}

impl Record {
    fn ordered_fields(&self) -> impl Iterator<Item = (&Field, u64)> {
        let mut fields: Vec<_> = self.fields.iter().map(|(_, field, at)| (field, at)).collect();
        fields.sort_by_key(|(field, at)| (field.place, field.order, *at));
        fields.into_iter().filter(|(field, _)| is_readable(field))
    }

    /// Fields first, in the widget's order. No two have the same label.
    pub fn values(&self) -> Vec<Value> {
        let (mut values, mut added) = (Vec::new(), BTreeMap::<&str, Vec<&str>>::new());
        for (field, _) in self.ordered_fields().filter(|(field, _)| !field.is_withheld) {
            match field.place {
                Place::Shown | Place::Left => values.push(Value::of(field)),
                Place::Added => added.entry(&field.label).or_default().push(&field.shown),
                Place::Waiting => {}
            }
        }
        let list = |(label, texts): (&str, Vec<&str>)| {
            Value::new(format!("{label} (added)"), &texts.join("\n"))
        };
        values.extend(added.into_iter().map(list));
        // An animation that nobody has touched has nothing to tell.
        let state = self.state.iter().filter(|_| self.declares && self.is_used());
        for (name, key, _) in state.filter(|(_, key, _)| key.is_changed && !key.is_withheld) {
            let text = serde_json::from_str(&key.json).unwrap_or_else(|_| key.json.clone());
            values.push(Value::new(format!("state.{name}"), &text));
        }
        let mut counts = BTreeMap::new();
        for value in &mut values {
            let count = counts.entry(value.label.clone()).and_modify(|it| *it += 1).or_insert(1);
            if *count > 1 {
                value.label = format!("{} ({count})", value.label);
            }
        }
        values
    }

    /// What the user entered that the widget no longer shows, and that they have not dismissed.
    pub fn unplaced(&self) -> Vec<Value> {
        let is_offered = |(field, at): &(&Field, u64)| {
            field.place == Place::Waiting && *at > self.dismissed_at && !field.shown.is_empty()
        };
        self.ordered_fields().filter(is_offered).map(|(field, _)| Value::of(field)).collect()
    }

    /// Every text of the user's that the record holds, sent or not.
    pub fn entered_texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for (_, field, _) in self.fields.iter() {
            texts.extend(field.shown.lines().map(str::to_owned));
            if let Held::Text(text) = &field.held {
                texts.push(text.clone());
            }
        }
        let changed = self.state.iter().filter(|(_, key, _)| key.is_changed);
        let stored = self.storage.iter().map(|(_, text, _)| text);
        for json in changed.map(|(_, key, _)| &key.json).chain(stored) {
            let value = serde_json::from_str(json).unwrap_or_else(|_| json.as_str().into());
            add_leaves(value, &mut texts);
        }
        texts
    }
}

fn add_leaves(value: serde_json::Value, texts: &mut Vec<String>) {
    use serde_json::Value::*;
    match value {
        String(text) => texts.push(text),
        Number(number) => texts.push(number.to_string()),
        Array(items) => items.into_iter().for_each(|item| add_leaves(item, texts)),
        Object(items) => items.into_iter().for_each(|(_, item)| add_leaves(item, texts)),
        Null | Bool(_) => {}
    }
}
