//! How text that we did not write goes into a message for the model.

use serde_json::Value;

/// Untrusted text as a JSON string on one line, so that it cannot pass for our own words.
pub(crate) fn quote(text: &str) -> String {
    quote_json(&text.into())
}

pub(crate) fn quote_json(value: &Value) -> String {
    value.to_string().replace(['\u{85}', '\u{2028}', '\u{2029}'], " ")
}
