//! An edit's `state`: new values for top-level keys of the widget's `inlay.state`.

use super::EditError;
use crate::loose;
use inlay_core::limits::STATE_UNITS;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A byte is at most one of the units in which a card counts its state.
pub(crate) const STATE_BYTES: usize = STATE_UNITS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "Record<string, unknown>"))]
pub struct StateChange(Box<Map<String, Value>>);

impl StateChange {
    /// A provider's strict mode has the model fill in every argument, so an empty one is none.
    pub(super) fn read(arguments: &Value) -> Result<Option<Self>, EditError> {
        let state = loose::member(arguments, "state");
        let bytes = state.to_string().len();
        match state {
            Value::Null => Ok(None),
            Value::String(text) if text.trim().is_empty() => Ok(None),
            Value::Object(_) if bytes > STATE_BYTES => Err(EditError::StateTooLarge(bytes)),
            Value::Object(keys) => Ok(Self::of(keys)),
            _ => Err(EditError::Shape(
                "`state` to be an object of keys and their new values, or left out".to_owned(),
            )),
        }
    }

    fn of(keys: Map<String, Value>) -> Option<Self> {
        (!keys.is_empty()).then(|| Self(keys.into()))
    }

    pub(crate) fn without(&self, other: Option<&Self>) -> Option<Self> {
        let mut keys = Map::clone(&self.0);
        keys.retain(|key, _| other.is_none_or(|other| !other.0.contains_key(key)));
        Self::of(keys)
    }
}
