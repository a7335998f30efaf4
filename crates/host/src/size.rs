//! Refuses arguments by their size alone. Reading rows that a model wrote into `data` or `state` would
//! take forty times their size in memory.

use crate::data::DataError;
use crate::edit::{EDIT_TOOL, EditError, STATE_BYTES};
use crate::error::ToolError;
use inlay_core::arguments::{Fault, Tool};
use inlay_core::decoder::strict_json;
use inlay_core::limits::Limit;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// More than the longest names and references take, with every character escaped.
const DATA_JSON_BYTES: usize = 128 << 10;
/// Spaces and escapes may make the largest state this long.
const STATE_JSON_BYTES: usize = 4 * STATE_BYTES;

/// The bytes of JSON in a call's arguments, and in two of their members.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sizes {
    pub arguments: usize,
    pub data: usize,
    pub state: usize,
}

impl Sizes {
    pub(crate) fn of(json: &str) -> Self {
        let whole = Self { arguments: json.len(), ..Self::default() };
        let with_members = |json: &str| {
            let members: BTreeMap<String, &RawValue> = serde_json::from_str(json).ok()?;
            let size = |key| members.get(key).map_or(0, |member| member.get().len());
            Some(Self { data: size("data"), state: size("state"), ..whole })
        };
        if !(DATA_JSON_BYTES..=Limit::RawArguments.bytes()).contains(&json.len()) {
            return whole;
        }
        with_members(json).or_else(|| with_members(&strict_json(json)?)).unwrap_or(whole)
    }

    /// Why a call to the tool with this name is refused, in words for the model.
    pub fn refusal(self, name: &str) -> Option<String> {
        let limit = Limit::RawArguments;
        let too_large = (self.arguments > limit.bytes())
            .then_some(Fault::TooLarge { limit, actual: self.arguments });
        match too_large {
            _ if name == Tool::ShowWidget.name() && self.data > DATA_JSON_BYTES => {
                Some(DataError::Shape.to_string())
            }
            _ if name == EDIT_TOOL && self.state > STATE_JSON_BYTES => {
                Some(EditError::StateTooLarge(self.state).to_string())
            }
            Some(fault) if name == EDIT_TOOL => Some(EditError::Arguments(fault).to_string()),
            fault => fault.map(|fault| ToolError::Arguments(fault).to_string()),
        }
    }
}
