//! The `widget_guidelines` tool.

use crate::config::Config;
use crate::error::ToolError;
use crate::modules::MODULES;
use serde_json::Value;

const DELIVERY: &str = include_str!("../text/guidelines/delivery.md");
const EDITS: &str = include_str!("../text/guidelines/edits.md");
const DATA: &str = include_str!("../text/guidelines/data.md");
const FOUNDATION: &str = concat!(
    include_str!("../text/guidelines/foundation.md"),
    include_str!(concat!(env!("OUT_DIR"), "/libraries.md")),
);
const GIVEN: &str = "The general guidelines were given earlier, and still hold. If you do not have them, call with no modules.\n";

/// Answers a call's argument JSON. Delivery is about `show_widget`, so only a model that has it gets that.
pub fn guidelines(arguments: &str, config: &Config) -> Result<String, ToolError> {
    let delivery = [DELIVERY].into_iter().chain(config.texts_for(EDITS, DATA));
    let basics = delivery.filter(|_| config.offers_show_widget()).chain([FOUNDATION]);
    with_modules(&basics.collect::<Vec<_>>(), asked_modules(arguments)?)
}

/// A repeat lacks the general part, unless it names no modules: that part may have been compacted
/// away since.
pub fn repeated_guidelines(arguments: &str, config: &Config) -> Result<String, ToolError> {
    match asked_modules(arguments)? {
        modules if modules.is_empty() => guidelines(arguments, config),
        modules => with_modules(&[GIVEN], modules),
    }
}

fn with_modules(basics: &[&str], modules: Vec<String>) -> Result<String, ToolError> {
    let mut sections = basics.to_vec();
    for asked in modules {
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
