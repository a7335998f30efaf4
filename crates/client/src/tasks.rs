//! Performs the work that takes time, and tells the card how it ended.

use crate::dom::property;
use crate::glue::Glue;
use crate::tell::Tell;
use inlay_card::{Event, File, Parcel, Task};
use inlay_core::wire::Cue;
use js_sys::Promise;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Element;

pub fn parcel(value: JsValue) -> Parcel {
    Rc::new(value)
}

pub fn unwrap_parcel(parcel: &Parcel) -> JsValue {
    parcel.downcast_ref().cloned().unwrap_or_default()
}

pub fn start(task: Task, element: &Element, glue: &Glue, tell: Tell) {
    let promise = match &task {
        Task::Link { errand, text, asker, .. } => {
            glue.link(element, errand.name(), text, asker.document)
        }
        Task::CallRemote { method, json, .. } => glue.call_remote(element, method.name(), json),
        Task::Point => glue.talk(element, Cue::Point.name()),
        Task::Copy { text } => glue.copy(text),
        Task::Save { name, media_type, file } => {
            glue.save(&content(file, element, glue), name, media_type)
        }
    };
    let wrap =
        |value: JsValue| value.as_string().map_or_else(|| parcel(value), |text| Rc::new(text));
    then(promise, move |outcome| tell.event(Event::Finished(task, outcome.map(wrap))));
}

pub fn diagnose(url: Option<&str>, glue: &Glue, tell: Tell) {
    let done = move |outcome: Outcome| {
        let json = outcome.ok().and_then(|json| json.as_string()).unwrap_or_default();
        tell.event(Event::Diagnosed(serde_json::from_str(&json).unwrap_or_default()));
    };
    then(glue.diagnose(url), done);
}

fn content(file: &File, element: &Element, glue: &Glue) -> JsValue {
    match file {
        File::Bytes(bytes) => unwrap_parcel(bytes),
        File::Drawing(markup) => glue.svg_file(&unwrap_parcel(markup)).into(),
        File::CapturedPage { view, markup } => {
            glue.static_file(view, &unwrap_parcel(markup)).into()
        }
        File::StaticPage { view, source } => glue.static_file(view, &source.into()).into(),
        File::InteractivePage { view, run, links } => {
            glue.interactive_file(element, view, run, *links).into()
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
