//! Reads nested arguments, forgiving what the decoder forgives in flat ones.

use inlay_core::decoder::strict_json;
use serde_json::Value;

/// A model may encode a list or an object a second time.
pub(crate) fn member(arguments: &Value, key: &str) -> Value {
    let value = &arguments[key];
    let inner = value.as_str().and_then(|text| object(&format!("{{\"inner\":{text}}}")));
    inner
        .map(|mut wrapper| wrapper["inner"].take())
        .filter(|it| it.is_array() || it.is_object())
        .unwrap_or(value.clone())
}

pub(crate) fn object(json: &str) -> Option<Value> {
    serde_json::from_str(&strict_json(json)?).ok()
}
