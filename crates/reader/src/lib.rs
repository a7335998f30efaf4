//! `inlay-tables` as a WASM module of its own, which a host or a card loads when it first has a file to read.

use inlay_tables::{Reading, as_text, read};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// What a usual CSV takes to read.
const MEMORY_PER_BYTE: usize = 10;

/// Each time that WASM memory grows, the browser collects its garbage. So it grows once, beforehand.
fn make_room(input_bytes: usize) {
    std::hint::black_box(Vec::<u8>::with_capacity(input_bytes * MEMORY_PER_BYTE));
}

fn for_js(text: &str) -> Result<Vec<String>, JsError> {
    let Reading { shape, tables } = read(text)?;
    Ok(vec![serde_json::to_string(&shape)?, tables])
}

/// Gives the [`Shape`] as JSON, and then the tables. The error's text is for the model.
#[wasm_bindgen(js_name = readText)]
pub fn read_text(utf8: &[u8]) -> Result<Vec<String>, JsError> {
    make_room(utf8.len());
    for_js(str::from_utf8(utf8)?)
}

/// The same, and then the file as text.
#[wasm_bindgen(js_name = readBytes)]
pub fn read_bytes(bytes: &[u8]) -> Result<Vec<String>, JsError> {
    make_room(bytes.len());
    let text = as_text(bytes)?;
    Ok(for_js(&text)?.into_iter().chain([text]).collect())
}

/// Without this, a panic is a bare trap with no message.
#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}
