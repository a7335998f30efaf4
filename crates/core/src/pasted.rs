//! Makes a call out of what a person pasted or saved: a source, a call's arguments, or a stored call.

use crate::arguments::{Arguments, Tool};
use crate::decoder::strict_json;
use crate::limits::{Limit, clip};
use serde_json::{Value, json};

pub fn show_arguments(title: &str, source: &str) -> String {
    json!({"title": title, Tool::ShowWidget.source_key(): source}).to_string()
}

/// Whether valid UTF-8 is still no text. A PDF can be all ASCII.
pub fn is_binary(text: &str) -> bool {
    text.contains('\0') || text.starts_with("%PDF-")
}

/// The first widget call in whatever an API or an SDK stored: a call, a message or a whole history.
fn saved_call(value: &Value) -> Option<(Tool, String)> {
    let name = |key: &&str| Tool::from_name(value[*key].as_str()?.trim_start_matches("tool-"));
    let tool = ["name", "toolName", "type"].iter().find_map(name);
    match (tool, ["arguments", "input", "args"].iter().find_map(|key| value.get(key)), value) {
        (Some(tool), Some(Value::String(arguments)), _) => Some((tool, arguments.clone())),
        (Some(tool), Some(arguments), _) => Some((tool, arguments.to_string())),
        (.., Value::Array(items)) => items.iter().find_map(saved_call),
        (.., Value::Object(fields)) => fields.values().find_map(saved_call),
        _ => None,
    }
}

/// JSON without the fence or the comment lines that it was saved with.
fn bare_json(text: &str) -> Option<&str> {
    let mut rest = text.trim_start();
    while ["```", "//", "#"].iter().any(|mark| rest.starts_with(mark)) {
        rest = rest.split_once('\n')?.1.trim_start();
    }
    let json = rest.trim_end().trim_end_matches('`');
    (json.starts_with(['{', '[']) && json.len() < text.trim().len()).then_some(json)
}

/// The tool and its argument JSON. `name` is the title of a bare source.
pub fn call_in(name: &str, text: &str) -> (Tool, String) {
    let text = text.trim_start_matches('\u{feff}');
    let text = bare_json(text).unwrap_or(text);
    let json =
        serde_json::from_str(text).ok().or_else(|| serde_json::from_str(&strict_json(text)?).ok());
    let has_source = |tool: &Tool| Arguments::parse(*tool, text).source().bytes() > 0;
    let as_arguments = Tool::ALL
        .into_iter()
        .find(has_source)
        .or(text.trim_start().starts_with('{').then_some(Tool::ShowWidget));
    json.as_ref()
        .and_then(saved_call)
        .or(as_arguments.map(|tool| (tool, text.to_owned())))
        .unwrap_or_else(|| {
            (Tool::ShowWidget, show_arguments(clip(name, Limit::Title.bytes()), text))
        })
}
