//! Makes a call out of what the user pasted or dropped: a source, a call's arguments, or a saved call.

use crate::attachments::Attachments;
use crate::chat::{Playground, Speaker};
use crate::replay::{INSTANT, Reply, Script, show_arguments};
use inlay_core::arguments::{Arguments, Fault, Tool};
use inlay_core::decoder::strict_json;
use inlay_core::limits::{Limit, clip};
use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileList};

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

fn call_in(name: &str, text: &str) -> (Tool, String) {
    let text = text.trim_start_matches('\u{feff}');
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

pub fn draw(playground: Playground, name: &str, text: &str) {
    let (tool, arguments) = call_in(name, text);
    let parsed = Arguments::parse(tool, &arguments);
    let is_cut = !parsed.is_complete() && parsed.fault().is_none();
    // What the card will refuse anyway is not worth minutes of typing.
    if matches!(parsed.fault(), Some(Fault::TooLarge { .. })) {
        playground.speed.set(INSTANT);
    }
    let replies = vec![Reply::Call { name: tool.name(), arguments, is_cut }];
    playground.play(Script { question: format!("Draw “{name}”."), replies });
}

async fn text_of(file: &File) -> Result<String, String> {
    let (bytes, limit) = (file.size(), Limit::RawArguments.bytes());
    if bytes > limit as f64 {
        return Err(format!("it is {bytes} bytes; the limit is {limit} bytes"));
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| "it could not be read")?;
    // A PDF can be all ASCII.
    String::from_utf8(Uint8Array::new(&buffer).to_vec())
        .ok()
        .filter(|text| !text.contains('\0') && !text.starts_with("%PDF-"))
        .ok_or_else(|| "it is not SVG, HTML or JSON in UTF-8".to_owned())
}

pub fn draw_file(playground: Playground, files: Option<FileList>) {
    let Some(file) = files.and_then(|files| files.get(0)) else { return };
    spawn_local(async move {
        let refusal = match text_of(&file).await {
            Ok(text) if Attachments::is_data(&file.name()) => {
                playground.attachments.write_value().add(file.name(), text);
                let attached = format!(
                    "{} is attached until this page closes. Name it in a message to have it charted.",
                    file.name()
                );
                return playground.say(Speaker::Aside, &attached);
            }
            Ok(_) if untrack(|| playground.is_busy()) => "a reply is still streaming".to_owned(),
            Ok(text) => return draw(playground, &file.name(), &text),
            Err(reason) => reason,
        };
        playground.say(Speaker::Error, &format!("{} was not drawn: {refusal}.", file.name()));
    });
}
