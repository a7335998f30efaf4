//! Draws what the user pasted or dropped.

use crate::attachments::Attachments;
use crate::chat::{Playground, Speaker};
use crate::replay::{INSTANT, Reply, Script};
use inlay_core::arguments::{Arguments, Fault};
use inlay_core::limits::Limit;
use inlay_core::pasted::{call_in, is_binary};
use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileList};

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
    String::from_utf8(Uint8Array::new(&buffer).to_vec())
        .ok()
        .filter(|text| !is_binary(text))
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
