//! Finds what a page asks for, says which shipped file answers each request, and edits the page so
//! that the frame's loader supplies it. It is a module of its own, loaded when a source needs it.

mod page;
mod request;

pub use page::{LinkedPage, RewrittenScript, link, scan};
pub use request::{FileRequest, SourceAddresses};

use inlay_core::live::mentions;
use inlay_libraries::Usage;
use js_sys::Function;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

/// The global through which an edited page reaches the frame's loader.
pub const LOADER: &str = "__inlay";
/// Numbers a script tag whose file the loader runs.
pub const TAG_NUMBER: &str = "data-inlay-tag";

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// `read(script, isModule)` gives a [`RewrittenScript`] as JSON. The result is a [`LinkedPage`].
#[wasm_bindgen(js_name = link)]
pub fn link_json(page: &str, read: &Function) -> String {
    let read = |script: &str, is_module: bool| {
        let json = read.call2(&JsValue::NULL, &script.into(), &is_module.into()).ok()?;
        serde_json::from_str(&json.as_string()?).ok()
    };
    to_json(&link(page, &read))
}

#[wasm_bindgen(js_name = scan)]
pub fn scan_json(source: &str) -> String {
    to_json(&scan(source))
}

/// One page's answers to requests that are made while it runs.
#[wasm_bindgen]
pub struct Requests(SourceAddresses);

#[wasm_bindgen]
impl Requests {
    #[wasm_bindgen(constructor)]
    pub fn new(page: &str) -> Self {
        Self(SourceAddresses::in_source(page))
    }

    /// `usage` is a [`Usage`] and the result a [`FileRequest`], both as JSON.
    pub fn request(&self, name: &str, usage: &str) -> String {
        let usage: Option<Usage> = serde_json::from_str(usage).ok();
        to_json(&usage.map(|usage| self.0.request(name, usage)))
    }
}

/// Without this, a panic is a bare trap with no message.
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen(js_name = mayReadText)]
pub fn may_read_text(source: &str) -> bool {
    mentions::may_read_text(source)
}

#[wasm_bindgen(js_name = mayReadTables)]
pub fn may_read_tables(source: &str) -> bool {
    mentions::may_read_tables(source)
}
