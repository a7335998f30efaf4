//! The browser's side of `<inlay-widget>`. `inlay-card` decides; this crate tells it what happens
//! and performs its effects. The element in `web/element/` loads this module and feeds it.

mod browser;
mod dom;
mod frame;
mod glue;
mod mount;
mod observers;
mod runtime;
mod sender;
mod store;
mod tasks;
mod theme;
mod view;

use glue::Glue;
use inlay_card::{CardId, Event, Input};
use inlay_core::arguments::{Tool, quoted_height};
use inlay_core::call::{Snapshot, SourceChange};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

/// Without this, a panic is a bare trap with no message.
#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen(js_name = forgetElement)]
pub fn forget_element(number: u32) {
    runtime::with_page(|page| page.forget_element(number));
}

#[wasm_bindgen(js_name = forgetWork)]
pub fn forget_work(id_start: &str) {
    runtime::change_page(|page| page.forget_work(id_start));
}

#[wasm_bindgen(js_name = noteSwitch)]
pub fn note_switch(widget_id: &str) {
    runtime::change_page(|page| page.note_switch(widget_id));
}

/// One attached element's card. Input shows in the next microtask, so a burst of it draws once.
#[wasm_bindgen]
pub struct MountedCard {
    id: CardId,
    tool: Tool,
}

#[wasm_bindgen]
impl MountedCard {
    /// Draws into `root`, which is inside the shadow tree of `element`. `number` is that element's own.
    #[wasm_bindgen(constructor)]
    pub fn new(element: HtmlElement, root: HtmlElement, glue: Glue, number: u32) -> Self {
        let named = element.get_attribute("tool").and_then(|name| Tool::from_name(&name));
        let tool = named.unwrap_or_default();
        Self { id: runtime::join(number, tool, element, root, glue), tool }
    }

    /// The argument that holds the source.
    #[wasm_bindgen(js_name = sourceKey)]
    pub fn source_key(&self) -> String {
        self.tool.source_key().to_owned()
    }

    /// Reads the element's attributes again.
    pub fn configure(&self) {
        runtime::configure(self.id);
    }

    pub fn push(&self, delta: &str) {
        self.give(Input::Push(delta));
    }

    /// Whether `update` may be given only the new end of the source.
    #[wasm_bindgen(js_name = canExtend)]
    pub fn can_extend(&self) -> bool {
        runtime::with_page(|page| page.can_extend(self.id)).unwrap_or_default()
    }

    /// How long input may wait for more, if it may wait at all.
    #[wasm_bindgen(js_name = burstMs)]
    pub fn burst_ms(&self) -> Option<u32> {
        runtime::with_page(|page| page.burst_ms(self.id, runtime::now_ms()))?
    }

    pub fn update(
        &self,
        title: Option<String>,
        source: Option<String>,
        extends: bool,
        height: JsValue,
        allow_scripts: bool,
    ) {
        let source = match source.as_deref() {
            None => SourceChange::None,
            Some(text) if extends => SourceChange::Extend(text),
            Some(text) => SourceChange::Replace(text),
        };
        let height = height.as_f64().or_else(|| quoted_height(&height.as_string()?));
        self.give(Input::Update(Snapshot {
            title: title.as_deref(),
            source,
            height,
            allow_scripts,
        }));
    }

    pub fn accept(&self, result_seq: Option<f64>, origins_json: &str) {
        let origins = &serde_json::from_str(origins_json).unwrap_or_default();
        self.give(Input::Accept { result_seq, origins });
    }

    /// Holds this height until the record has been read.
    pub fn reserve(&self, height: u32) {
        runtime::handle(self.id, Event::Reserved(height));
    }

    /// The answer goes to the glue's `giveValues`.
    #[wasm_bindgen(js_name = askValues)]
    pub fn ask_values(&self, request: u32) {
        runtime::handle(self.id, Event::ValuesAsked(request));
    }

    pub fn reject(&self, message: &str) {
        self.give(Input::Reject(message));
    }

    pub fn cut(&self) {
        self.give(Input::Cut);
    }

    fn give(&self, input: Input<'_>) {
        runtime::handle(self.id, Event::Input(input));
    }
}

impl Drop for MountedCard {
    fn drop(&mut self) {
        runtime::leave(self.id);
    }
}
