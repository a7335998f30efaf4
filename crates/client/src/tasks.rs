//! Performs the work that takes time, and tells the card how it ended.

use crate::dom::property;
use crate::glue::Glue;
use crate::sender::EventSender;
use inlay_card::{Event, File, JsHandle, Lacking, StoreTask, Task, Waits};
use js_sys::Promise;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Element;

pub fn js_handle(value: JsValue) -> JsHandle {
    Rc::new(value)
}

pub fn js_value(js_handle: &JsHandle) -> JsValue {
    js_handle.downcast_ref().cloned().unwrap_or_default()
}

pub fn start(task: Task, element: &Element, glue: &Glue, sender: EventSender) {
    let promise = match &task {
        Task::Link { kind, text, asker, .. } => {
            glue.link(element, kind.name(), text, asker.document)
        }
        Task::CallRemote { method, json, .. } => glue.call_remote(element, method.name(), json),
        Task::Copy { text } => glue.copy(text),
        Task::Save { name, media_type, file } => {
            glue.save(&content(file, element, glue), name, media_type)
        }
    };
    let is_remote = matches!(task, Task::CallRemote { .. });
    let is_page = matches!(task, Task::Link { kind, .. } if kind.is_for_page());
    let handle = move |value: JsValue| -> JsHandle {
        let missing = is_page.then(|| property(&value, "missing").as_string()).flatten();
        match missing.and_then(|json| serde_json::from_str(&json).ok()) {
            Some(missing) => Rc::new(Lacking { linkage: js_handle(value), missing }),
            None if is_remote && property(&value, "waits") == true => Rc::new(Waits),
            None => js_handle(value),
        }
    };
    then(promise, move |outcome| sender.event(Event::Finished(task, outcome.map(handle))));
}

pub fn store(StoreTask(work): StoreTask, sender: EventSender) {
    spawn_local(async move {
        let (owner, stored) = work.await;
        sender.event(Event::Stored(owner, stored));
    });
}

pub fn diagnose(url: Option<&str>, glue: &Glue, sender: EventSender) {
    let done = move |outcome: Outcome| {
        let json = outcome.ok().and_then(|json| json.as_string()).unwrap_or_default();
        sender.event(Event::Diagnosed(serde_json::from_str(&json).unwrap_or_default()));
    };
    then(glue.diagnose(url), done);
}

fn content(file: &File, element: &Element, glue: &Glue) -> JsValue {
    match file {
        File::Bytes(bytes) => js_value(bytes),
        File::Drawing(markup) => glue.svg_file(&js_value(markup)).into(),
        File::CapturedPage { view, markup } => glue.static_file(view, &js_value(markup)).into(),
        File::StaticPage { view, source } => glue.static_file(view, &source.into()).into(),
        File::InteractivePage { view, run, links, still } => {
            let still = still.as_ref().map(js_value).unwrap_or_default();
            glue.interactive_file(element, view, run, *links, &still).into()
        }
    }
}

/// A failure is its message.
type Outcome = Result<JsValue, String>;

fn then(promise: Promise, done: impl FnOnce(Outcome) + 'static) {
    let message = |error: JsValue| {
        property(&error, "message").as_string().or(error.as_string()).unwrap_or_default()
    };
    spawn_local(async move { done(JsFuture::from(promise).await.map_err(message)) });
}
