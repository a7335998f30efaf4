//! Where an accepted widget came from: the edit that made it, its data, and its earlier versions.

use crate::storage::records::Owner;
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Replacement {
    pub old: String,
    pub new: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct EarlierVersion {
    pub owner: Owner,
    /// What the edit that made it set.
    #[serde(default)]
    pub state: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Origins {
    pub edits: Vec<Replacement>,
    /// What each of its data's names refers to.
    pub references: Vec<String>,
    /// The keys of declared state that the model set.
    pub state: Map<String, Value>,
    /// The nearest first.
    pub earlier: Vec<EarlierVersion>,
}
