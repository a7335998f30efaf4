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

/// What follows the fence or the comment lines that JSON may have been saved under.
pub fn without_opening_lines(text: &str) -> &str {
    let mut rest = text.trim_start();
    while ["```", "//", "#"].iter().any(|mark| rest.starts_with(mark)) {
        rest = rest.split_once('\n').unwrap_or_default().1.trim_start();
    }
    rest
}

fn bare_json(text: &str) -> Option<&str> {
    let json = without_opening_lines(text).trim_end().trim_end_matches('`');
    (json.starts_with(['{', '[']) && json.len() < text.trim().len()).then_some(json)
}

/// The text without what it was saved in, and the call that it holds if it has a source.
fn written_call(text: &str) -> (&str, Option<(Tool, String)>) {
    let text = text.trim_start_matches('\u{feff}');
    let text = bare_json(text).unwrap_or(text);
    let json =
        serde_json::from_str(text).ok().or_else(|| serde_json::from_str(&strict_json(text)?).ok());
    let has_source = |tool: &Tool| Arguments::parse(*tool, text).source().bytes() > 0;
    let as_arguments = || Some((Tool::ALL.into_iter().find(has_source)?, text.to_owned()));
    (text, json.as_ref().and_then(saved_call).or_else(as_arguments))
}

/// Tells a widget from a file of data.
pub fn holds_widget(text: &str) -> bool {
    let (text, call) = written_call(text);
    call.is_some() || without_opening_lines(text).starts_with('<')
}

/// The tool and its argument JSON. `name` is the title of a bare source.
pub fn call_in(name: &str, text: &str) -> (Tool, String) {
    match written_call(text) {
        (_, Some(call)) => call,
        (text, None) if text.trim_start().starts_with('{') => (Tool::ShowWidget, text.to_owned()),
        (text, None) => (Tool::ShowWidget, show_arguments(clip(name, Limit::Title.bytes()), text)),
    }
}
