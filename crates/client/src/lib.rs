//! The card behind `<inlay-widget>`. The element in `element/` loads this module and feeds it.

mod card;
mod glue;
mod page;
mod stage;
mod text;
mod view;

use card::{Card, Handle};
use glue::Glue;
use inlay_core::call::{Snapshot, SourceChange};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

const LONG_SOURCE_BYTES: usize = 32 * 1024;
const FRAME_MS: u32 = 16;

/// It is smaller to download than the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// One attached element's card. Input takes effect at the next `sync`, so a burst draws once.
#[wasm_bindgen]
pub struct MountedCard(Rc<RefCell<Card>>);

#[wasm_bindgen]
impl MountedCard {
    /// Draws into `root`, which is inside the shadow tree of `element`.
    #[wasm_bindgen(constructor)]
    pub fn new(element: HtmlElement, root: HtmlElement, glue: Glue) -> Self {
        Self(Rc::new_cyclic(|card| {
            RefCell::new(Card::new(Handle(card.clone()), element, root, glue))
        }))
    }

    /// Reads the element's attributes again.
    pub fn configure(&self) {
        self.with(Card::configure);
    }

    pub fn push(&self, delta: &str) {
        self.with(|card| card.call.push(delta, now_ms()));
    }

    /// Whether `update` may be given only the new end of the source.
    #[wasm_bindgen(js_name = canExtend)]
    pub fn can_extend(&self) -> bool {
        self.0.try_borrow().is_ok_and(|card| card.call.can_extend())
    }

    /// How long input may wait for more. Each drawing of a long document costs the browser several
    /// milliseconds, so one is drawn on every second frame.
    #[wasm_bindgen(js_name = burstMs)]
    pub fn burst_ms(&self) -> u32 {
        let bytes = self.0.try_borrow().map_or(0, |card| card.call.arguments().source().bytes());
        if bytes > LONG_SOURCE_BYTES { FRAME_MS } else { 0 }
    }

    pub fn update(
        &self,
        title: Option<String>,
        source: Option<String>,
        extends: bool,
        height: Option<f64>,
        allow_scripts: bool,
    ) {
        let source = match source.as_deref() {
            None => SourceChange::None,
            Some(text) if extends => SourceChange::Extend(text),
            Some(text) => SourceChange::Replace(text),
        };
        let snapshot = Snapshot { title: title.as_deref(), source, height, allow_scripts };
        self.with(|card| card.call.update(snapshot, now_ms()));
    }

    pub fn accept(&self, result_seq: Option<f64>) {
        let whole = result_seq.filter(|seq| *seq as u64 as f64 == *seq);
        self.with(|card| card.call.accept(whole.map(|seq| seq as u64)));
    }

    pub fn reject(&self, message: &str) {
        self.with(|card| card.call.reject(message));
    }

    pub fn cut(&self) {
        self.with(|card| card.call.cut());
    }

    pub fn sync(&self) {
        self.with(Card::sync);
    }

    /// The element calls only from a task or microtask of its own, so the card is never busy.
    fn with(&self, change: impl FnOnce(&mut Card)) {
        if let Ok(mut card) = self.0.try_borrow_mut() {
            change(&mut card);
        }
    }
}

fn now_ms() -> u64 {
    js_sys::Date::now() as u64
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
