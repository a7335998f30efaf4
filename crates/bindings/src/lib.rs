//! The host crate and its adapters, for JavaScript. Values cross as JSON, and `web/hosts/boundary/`
//! checks their types.

mod chat;
mod dsh;
mod host;
mod mcp;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, JsError> {
    Ok(serde_json::from_str(json)?)
}

fn json(value: impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(&value)?)
}

/// Without this, a panic is a bare trap with no message.
#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}
