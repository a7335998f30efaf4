//! The `widget_guidelines` tool.

use crate::error::ToolError;
use crate::modules::MODULES;
use serde_json::Value;

const DELIVERY: &str = include_str!("../text/guidelines/delivery.md");
const FOUNDATION: &str = concat!(
    include_str!("../text/guidelines/foundation.md"),
    include_str!(concat!(env!("OUT_DIR"), "/libraries.md")),
);

/// Answers a call's argument JSON. Delivery is about `show_widget`, so only its callers get it.
pub fn guidelines(arguments: &str, sees_show_widget: bool) -> Result<String, ToolError> {
    let mut sections = if sees_show_widget { vec![DELIVERY, FOUNDATION] } else { vec![FOUNDATION] };
    for asked in asked_modules(arguments)? {
        let module = MODULES.iter().find(|(name, _)| asked.trim().eq_ignore_ascii_case(name));
        let (_, text) = module.ok_or(ToolError::UnknownModule(asked))?;
        if !sections.contains(text) {
            sections.push(text);
        }
    }
    Ok(sections.join("\n"))
}

/// Also takes what models send by mistake: one name for a list, or JSON encoded twice.
fn asked_modules(arguments: &str) -> Result<Vec<String>, ToolError> {
    let unwrap = |value: Value| {
        value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or(value)
    };
    let unknown = |value: &Value| ToolError::UnknownModule(value.to_string());
    let object = arguments.trim_start_matches('\u{feff}').trim();
    let modules = match unwrap(Value::from(object)) {
        Value::String(text) if text.is_empty() => return Ok(Vec::new()),
        value => match unwrap(value) {
            Value::Object(mut object) => object.remove("modules").unwrap_or_default(),
            other => return Err(unknown(&other)),
        },
    };
    match unwrap(modules) {
        Value::Null => Ok(Vec::new()),
        Value::String(names) => Ok(names.split_terminator(',').map(String::from).collect()),
        Value::Array(names) => {
            names.iter().map(|n| n.as_str().map(String::from).ok_or_else(|| unknown(n))).collect()
        }
        other => Err(unknown(&other)),
    }
}
