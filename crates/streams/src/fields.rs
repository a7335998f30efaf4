//! Reads the fields of a provider's event, which servers spell loosely.

use serde_json::Value;

/// A missing field, a null and an empty string all mean that there is none.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Arguments that a server sent as an object, in place of JSON text.
pub fn json_text(value: &Value) -> String {
    if value.is_string() || value.is_null() { text(value).to_owned() } else { value.to_string() }
}

/// Adds to an object's text, in place.
pub fn append(object: &mut Value, key: &str, piece: &str) {
    if let Some(object) = object.as_object_mut().filter(|_| !piece.is_empty()) {
        match object.entry(key).or_insert(Value::Null) {
            Value::String(text) => *text += piece,
            other => *other = piece.into(),
        }
    }
}
