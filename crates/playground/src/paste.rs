//! Draws or attaches what the user pasted or dropped.

use crate::attachments::attach;
use crate::chat::{Playground, Speaker};
use crate::replay::{INSTANT, Reply, Script};
use inlay_core::arguments::{Arguments, Fault};
use inlay_core::limits::Limit;
use inlay_core::pasted::{call_in, holds_widget, is_binary};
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

/// Nothing, if it is not a widget or a saved call. Those are UTF-8, and have a source.
async fn widget_in(file: &File) -> Result<Option<String>, String> {
    let has_ending =
        |endings: &[&str]| endings.iter().any(|it| file.name().to_lowercase().ends_with(it));
    let (is_markup, limit) = (has_ending(&[".svg", ".html", ".htm"]), Limit::RawArguments.bytes());
    let bytes = file.size();
    if has_ending(&[".pdf"]) {
        return Err("it is a PDF, which a widget cannot read".to_owned());
    } else if has_ending(&[".csv", ".tsv"]) || (bytes > limit as f64 && !is_markup) {
        return Ok(None);
    } else if bytes > limit as f64 {
        return Err(format!("it is {bytes} bytes; the limit is {limit} bytes"));
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| "it could not be read")?;
    match String::from_utf8(Uint8Array::new(&buffer).to_vec()).ok().filter(|text| !is_binary(text))
    {
        None if is_markup => Err("it is not SVG or HTML in UTF-8".to_owned()),
        text => Ok(text.filter(|text| is_markup || holds_widget(text))),
    }
}

async fn open(playground: Playground, file: &File) -> Result<(), String> {
    match widget_in(file).await? {
        None => return attach(playground, file).await,
        Some(_) if untrack(|| playground.is_busy()) => {
            return Err("a reply is still streaming".to_owned());
        }
        Some(text) => draw(playground, &file.name(), &text),
    }
    Ok(())
}

/// A widget is drawn, and any other file is attached.
pub fn open_files(playground: Playground, files: Option<FileList>) {
    // The list is emptied once its input is.
    let files: Vec<File> =
        files.iter().flat_map(|all| (0..all.length()).filter_map(|at| all.get(at))).collect();
    spawn_local(async move {
        for file in files {
            if let Err(reason) = open(playground, &file).await {
                playground
                    .say(Speaker::Error, &format!("{} was not opened: {reason}.", file.name()));
            }
        }
    });
}
