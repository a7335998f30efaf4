//! Reads a `viz-chart`'s rows. No frame may run WASM, so the build turns this module into a script.

use wasm_bindgen::prelude::wasm_bindgen;

/// Gives `InlineRows`, as JSON.
#[wasm_bindgen(js_name = readInline)]
pub fn read_inline(text: &str) -> String {
    serde_json::to_string(&inlay_tables::read_inline(text)).unwrap_or_default()
}
