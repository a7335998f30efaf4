//! Finds what a page asks for, says which shipped file answers each request, and edits the page so
//! that the frame's loader supplies it. It is a module of its own, loaded when a source needs it.

mod outside;
mod page;
mod request;
mod scripts;
mod styles;

pub use outside::reachable_hosts;
pub use page::{LinkedPage, RewrittenScript, link, scan};
pub use request::{FileRequest, SourceAddresses};

use inlay_core::live::mentions;
use inlay_core::outside::ExternalPolicy;
use inlay_libraries::Usage;
use js_sys::Function;
use siphasher::sip::SipHasher13;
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

    /// A list of [`FileRequest`], as JSON.
    #[wasm_bindgen(js_name = inStyle)]
    pub fn in_style(&self, css: &str, base: &str) -> String {
        to_json(&self.0.requests_in_style(css, base))
    }

    /// `embedded` holds a `data:` address for each name that has one.
    #[wasm_bindgen(js_name = embedInStyle)]
    pub fn embed_in_style(&self, css: &str, base: &str, embedded: &js_sys::Map) -> String {
        self.0.embed_in_style(css, base, &|name| embedded.get(&name.into()).as_string())
    }

    #[wasm_bindgen(js_name = embedInPage)]
    pub fn embed_in_page(&self, page: &str, embedded: &js_sys::Map) -> String {
        self.0.embed_in_page(page, &|name| embedded.get(&name.into()).as_string())
    }

    #[wasm_bindgen(js_name = tileTemplates)]
    pub fn tile_templates(&self, tile_hosts: &str) -> Vec<String> {
        self.0.tile_templates(tile_hosts).cloned().collect()
    }

    /// An `OutsideFile` or null, as JSON.
    pub fn tile(&self, address: &str, tile_hosts: &str) -> String {
        to_json(&self.0.tile(address, tile_hosts))
    }
}

/// `external` is the attribute, and `file` an `OutsideFile` as JSON.
#[wasm_bindgen(js_name = reachableHosts)]
pub fn reachable_hosts_json(external: &str, file: &str, agreed: Vec<String>) -> Vec<String> {
    let hosts = |file| reachable_hosts(ExternalPolicy::read(external), &file, &agreed);
    serde_json::from_str(file).map(hosts).unwrap_or_default()
}

#[wasm_bindgen(js_name = isNever)]
pub fn is_never(external: &str) -> bool {
    ExternalPolicy::read(external) == ExternalPolicy::Never
}

#[wasm_bindgen(js_name = hashOf)]
pub fn hash_of(page: &str) -> String {
    SipHasher13::new().hash(page.as_bytes()).to_string()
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
