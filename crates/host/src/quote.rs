//! How text that we did not write goes into a message for the model.

/// Untrusted text as a JSON string on one line, so that it cannot pass for our own words.
pub(crate) fn quote(text: &str) -> String {
    let one_line = text.replace(['\u{85}', '\u{2028}', '\u{2029}'], " ");
    serde_json::Value::from(one_line).to_string()
}
