//! Makes a call out of what the user pasted or dropped: a source, or a call's argument JSON.

use crate::chat::{Chat, Speaker};
use crate::replay::{INSTANT, Script, play, show_arguments};
use inlay_core::arguments::{Arguments, Fault};
use inlay_core::limits::{Limit, clip};
use inlay_host::Tool;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::FileList;

pub fn draw(chat: Chat, name: &str, text: &str) {
    let has_source = |tool: &Tool| Arguments::parse(*tool, text).source().bytes() > 0;
    let looks_like_json = text.trim_start_matches('\u{feff}').trim_start().starts_with('{');
    let (tool, arguments) = match Tool::ALL
        .into_iter()
        .find(has_source)
        .or(looks_like_json.then_some(Tool::ShowWidget))
    {
        Some(tool) => (tool, text.to_owned()),
        None => {
            let title = clip(name, Limit::Title.bytes());
            (Tool::ShowWidget, show_arguments(title, text))
        }
    };
    let parsed = Arguments::parse(tool, &arguments);
    let is_cut = !parsed.is_complete() && parsed.fault().is_none();
    // What the card will refuse anyway is not worth minutes of typing.
    if matches!(parsed.fault(), Some(Fault::TooLarge { .. })) {
        chat.speed.set(INSTANT);
    }
    play(
        chat,
        Script { question: format!("Draw “{name}”."), tool, arguments, is_cut, closing: "" },
    );
}

pub fn draw_file(chat: Chat, files: Option<FileList>) {
    let Some(file) = files.and_then(|files| files.get(0)) else { return };
    let (name, bytes, limit) = (file.name(), file.size(), Limit::RawArguments.bytes());
    if bytes > limit as f64 {
        chat.say(Speaker::Error, &format!("{name} is {bytes} bytes; the limit is {limit} bytes."));
        return;
    }
    spawn_local(async move {
        match JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string()) {
            Some(_) if chat.busy.get_untracked() => {
                chat.say(
                    Speaker::Error,
                    &format!("{name} was not drawn, because another widget is still streaming."),
                );
            }
            Some(text) => draw(chat, &name, &text),
            None => _ = chat.say(Speaker::Error, &format!("{name} could not be read.")),
        }
    });
}
