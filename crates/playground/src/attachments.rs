//! The files that a widget's `data` may name: those that the user attached to this chat, and the sample's.

use crate::chat::{Playground, Speaker};
use crate::package::{error, keep_file, read_file};
use inlay_core::file_names::{nearest, no_such_file};
use inlay_core::limits::DATA_BYTES;
use js_sys::Promise;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

/// No file of the user's can have this name, since it has a slash.
pub const SAMPLE: &str = "samples/orders.csv";
const SAMPLE_ROWS: usize = 2000;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    /// The model has been sent its name.
    is_told: bool,
}

pub async fn attach(playground: Playground, file: &File) -> Result<(), String> {
    let (name, bytes) = (file.name(), file.size());
    if bytes > DATA_BYTES as f64 {
        return Err(format!("it is {bytes} bytes; the limit is {} MiB", DATA_BYTES >> 20));
    }
    let keeping = JsFuture::from(keep_file(&playground.id(), file));
    let is_kept = keeping.await.map_err(|_| "it could not be read")?.is_truthy();
    playground.attachments.update(|all| {
        all.retain(|other| other.name != name);
        all.push(Attachment { name: name.clone(), is_told: false });
    });
    playground.save();
    if !is_kept {
        let text =
            format!("The browser’s storage is full or blocked, so a reload would lose {name}.");
        playground.say(Speaker::Error, &text);
    }
    Ok(())
}

/// The user's message, with a line that names the files that the model has not heard of.
pub fn with_new_names(text: &str, attachments: &mut [Attachment]) -> String {
    let new = attachments.iter_mut().filter(|attachment| !attachment.is_told).map(|attachment| {
        attachment.is_told = true;
        Value::from(attachment.name.as_str()).to_string()
    });
    match new.collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => text.to_owned(),
        names => format!("{text}\n\nAttached files: {names}"),
    }
}

/// For `readData`.
pub fn read(playground: Playground, reference: &str) -> Promise {
    let names: Vec<_> =
        playground.attachments.get_untracked().into_iter().map(|it| it.name).collect();
    if names.iter().any(|name| name == reference) {
        read_file(&playground.id(), reference)
    } else if reference == SAMPLE {
        Promise::resolve(&JsValue::from(orders()))
    } else {
        Promise::reject(&error(&no_such_file(&nearest(reference, names))))
    }
}

fn orders() -> String {
    let regions = ["North", "South", "East", "West", "North", "East", "North"].iter().cycle();
    let row =
        |(order, region): (usize, &&str)| format!("\n{order},{region},{}", 20 + order * 37 % 180);
    (1..=SAMPLE_ROWS)
        .zip(regions)
        .map(row)
        .fold("order,region,amount".to_owned(), |all, row| all + &row)
}
