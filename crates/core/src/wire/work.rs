//! The user's work, as it passes between a card and its frame. `docs/restoring.md` has the rules.

use serde::{Deserialize, Serialize};

/// What sets a control again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Held {
    Switch(bool),
    Text(String),
    Options(Vec<String>),
}

impl Default for Held {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

/// Where a field's value is now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// In an earlier step of a form, which the widget has taken away.
    Left,
    /// In its control.
    #[default]
    Shown,
    /// The widget took it from its field and shows it elsewhere, as in a list's new row.
    Added,
    /// The widget was opened again, and has no place for it.
    Waiting,
}

/// A field or a choice that changed during the user's gesture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct Field {
    /// Its id, or else its name and position. No control has an empty one.
    pub key: String,
    /// Its kind and label, which find it when an edit has changed its key.
    pub identity: String,
    /// Its position among the widget's controls.
    pub order: u32,
    /// A hash of the first words in its row that tell it from the controls that share its identity.
    pub row: String,
    /// These two are as the user reads them.
    pub label: String,
    pub shown: String,
    pub held: Held,
    pub place: Place,
    /// The user set it in the control itself, and not through another.
    pub is_direct: bool,
    /// A script wrote its text as the user set another field.
    pub is_derived: bool,
    /// It is never sent to the model.
    pub is_withheld: bool,
    /// The keys of declared state that changed with it.
    pub state_keys: Vec<String>,
}

/// One top-level key of `inlay.state`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct StateKey {
    /// Empty if the widget deleted the key.
    pub json: String,
    /// The JSON type of its default. A later version's may differ.
    pub default_type: String,
    /// It has changed since the widget started.
    pub is_changed: bool,
    /// It is never sent to the model.
    pub is_withheld: bool,
}

/// All that a document starts from. The lists are no objects, since a key may be `__proto__`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Saved {
    pub state: Vec<(String, StateKey)>,
    /// What `Math.random` starts from. An edit carries it, so that what the widget shuffled as it
    /// started still fits the user's work.
    pub seed: Option<[u32; 4]>,
    /// The widget's own storage. A key starts with its area's letter.
    pub storage: Vec<(String, String)>,
    /// The latest first.
    pub fields: Vec<Field>,
    /// Of every control, set or not, in order.
    pub identities: Vec<String>,
    /// The user has pressed something whose effect only a replay can bring back.
    pub has_presses: bool,
    /// JSON that only the frame reads. Empty for a widget that declares its state.
    pub journal: String,
}

/// Those parts of [`Saved`] that have changed. Each is whole, so a later one makes up for one that is lost.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Changes {
    /// Absent until the widget has called `inlay.state`.
    pub state: Option<Vec<(String, StateKey)>>,
    pub seed: Option<[u32; 4]>,
    pub storage: Option<Vec<(String, String)>>,
    pub fields: Option<Vec<Field>>,
    pub identities: Option<Vec<String>>,
    pub has_presses: Option<bool>,
    pub journal: Option<String>,
    /// Absent if the widget changed by itself.
    pub cause: Option<Cause>,
    /// Some of the work is past a limit or is not JSON, and so is left out.
    pub is_partial: Option<bool>,
}

/// What the user last did before a change.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// Set a field.
    Entry,
    /// Pressed anything else.
    Press,
}

/// What did not come back when a widget was opened. Its fields, state and storage always do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Restart {
    /// What the user did by pressing things.
    Presses,
    /// The same, because the widget was edited.
    Edited,
    /// The parts that change by themselves.
    Moving,
    /// A version 1 record does not say whether anything was pressed.
    Unknown,
}

/// What the user has set in one field, under the field's visible label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FieldValue {
    pub label: String,
    pub value: String,
}

impl FieldValue {
    pub fn new(label: &str, value: &str) -> Self {
        Self { label: label.to_owned(), value: value.to_owned() }
    }
}
