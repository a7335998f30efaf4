//! A stand-in for a model, which streams a call that was written beforehand.

use crate::package::to_js;
use futures::{StreamExt, stream};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use serde_json::{Value, json};
use wasm_bindgen::JsValue;
use wasm_streams::ReadableStream;

pub const INSTANT: u32 = u32::MAX;
pub const EDIT_TOOL: &str = "edit_widget";
pub const LAST_ID: &str = "LAST_ID";
const TICK_MS: u32 = 30;
/// Tells a replayed call from a model's own.
pub const CALL_ID: &str = "replayed";

pub struct Script {
    pub question: String,
    pub replies: Vec<Reply>,
}

pub enum Reply {
    /// `is_cut` means that the stream ends before its arguments do.
    Call {
        name: &'static str,
        arguments: String,
        is_cut: bool,
    },
    Text(&'static str),
}

impl Reply {
    /// Fills in the id from the last receipt, as a model would.
    pub fn after(mut self, messages: &[Value]) -> Self {
        let receipt = messages.last().map(Value::to_string).unwrap_or_default();
        let id = receipt.split_once("Its id is ").and_then(|(_, rest)| rest.split('.').next());
        if let (Self::Call { name: EDIT_TOOL, arguments, .. }, Some(id)) = (&mut self, id) {
            *arguments = arguments.replacen(LAST_ID, id, 1);
        }
        self
    }
}

fn event(delta: Value, reason: Option<&str>) -> Value {
    json!({"choices": [{"delta": delta, "finish_reason": reason}]})
}

fn piece(function: Value) -> Value {
    event(json!({"tool_calls": [{"index": 0, "id": CALL_ID, "function": function}]}), None)
}

/// Chat Completions events, at `speed` characters a second.
pub fn stream(reply: Reply, speed: RwSignal<u32>) -> JsValue {
    let (opening, arguments, reason) = match reply {
        Reply::Text(text) => (event(json!({"content": text}), None), String::new(), "stop"),
        Reply::Call { name, arguments, is_cut } => {
            (piece(json!({"name": name})), arguments, if is_cut { "length" } else { "tool_calls" })
        }
    };
    let deltas = stream::unfold((arguments, 0), move |(arguments, at)| async move {
        let rest = arguments.get(at..).filter(|rest| !rest.is_empty())?;
        TimeoutFuture::new(TICK_MS).await;
        let characters = (speed.get_untracked() / (1000 / TICK_MS)).max(1) as usize;
        let delta: String = rest.chars().take(characters).collect();
        Some((piece(json!({"arguments": delta})), (arguments, at + delta.len())))
    });
    let events =
        stream::iter([opening]).chain(deltas).chain(stream::iter([event(json!({}), Some(reason))]));
    ReadableStream::from_stream(events.map(|event| Ok(to_js(&event)))).into_raw().into()
}
