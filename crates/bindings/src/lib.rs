//! The host, streams, chat and MCP crates for JavaScript. Values cross as JSON; `web/boundary/` checks
//! their types.

mod chat;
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
