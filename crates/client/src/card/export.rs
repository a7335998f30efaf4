//! Files that leave the card: the source, an SVG, a standalone page or a picture.

use super::{Card, Notice, Slot, Tone};
use crate::glue::settled;
use crate::to_json;
use inlay_core::call::State;
use inlay_core::fill;
use inlay_core::limits::clip;
use inlay_core::wire::{Picture, ToFrame, View};
use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;

const NAME_BYTES: usize = 120;

/// Untrusted text as one file name: no path, no control or direction marks, not hidden.
pub fn file_name(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || "/\\:*?\"<>|".contains(c)
            || matches!(c, '\u{200e}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let safe: String = text.chars().map(|c| if is_unsafe(c) { '-' } else { c }).collect();
    match clip(&safe, NAME_BYTES).trim_matches(['.', ' ', '-']) {
        "" => "widget".to_owned(),
        name => name.to_owned(),
    }
}

impl Card {
    pub(super) fn copy_source(&mut self) {
        self.await_task(
            self.glue.copy(self.source()),
            Box::new(|card, _| {
                card.notify(Notice::new(Slot::Task, Tone::Success, card.options.text.copied));
            }),
        );
    }

    pub(super) fn download_page(&mut self) {
        let view =
            View { fixed: true, fullscreen: false, paused: false, zoom: None, ..self.view() };
        let view = to_json(&ToFrame::View { view: &view });
        let runs = self.state == State::Ready && !self.forbids_scripts();
        let file = match self.scripts.page().filter(|_| runs) {
            Some(page) => {
                let run = ToFrame::Run { page, saved: &self.saved.widget };
                self.glue.interactive_file(&view, &to_json(&run))
            }
            None => self.glue.static_file(&view, self.source()),
        };
        self.save_when_ready(file, ".html", "text/html");
    }

    pub(super) fn download_picture(&mut self, format: Picture) {
        if let Some(stage) = &self.stage {
            stage.send(&ToFrame::Capture { request: 0, format });
            self.capturing = Some(format);
        }
    }

    /// A frame cannot start a download by sending this unasked.
    pub(super) fn captured(&mut self, content: JsValue) {
        match self.capturing.take() {
            Some(Picture::Png) if content.is_instance_of::<Blob>() => {
                self.save_when_ready(Promise::resolve(&content), ".png", "image/png");
            }
            Some(Picture::Svg) if content.is_string() => {
                self.save_when_ready(self.glue.svg_file(&content), ".svg", "image/svg+xml");
            }
            Some(_) => {
                self.notify(Notice::new(Slot::Task, Tone::Danger, self.options.text.no_picture))
            }
            None => {}
        }
    }

    /// The type is never the widget's own, so its file cannot open as a page of the host's origin.
    pub(super) fn save_offered_file(&mut self) {
        if let Some((name, blob)) = self.offered_file.take() {
            self.glue.save(&blob, &name, "application/octet-stream");
        }
        self.dismiss(Slot::File);
    }

    fn save_when_ready(&self, content: Promise, extension: &'static str, media_type: &'static str) {
        self.await_task(
            content,
            Box::new(move |card, content| {
                card.glue.save(&content, &(file_name(card.title()) + extension), media_type);
            }),
        );
    }

    fn await_task(&self, task: Promise, done: Box<Done>) {
        let me = self.me.clone();
        spawn_local(async move {
            let result = settled(task).await;
            me.act(move |card| match result {
                Ok(value) => done(card, value),
                Err(reason) => {
                    let text = fill(card.options.text.task_failed, &[&reason]);
                    card.notify(Notice::new(Slot::Task, Tone::Danger, &text));
                }
            });
        });
    }
}

type Done = dyn FnOnce(&mut Card, JsValue);
