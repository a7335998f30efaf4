//! One request to the user's model, and what to tell the user when it fails.

use crate::connection::Connection;
use crate::history;
use crate::package::{from_js, get, json_of, set, to_js};
use futures::StreamExt;
use inlay_core::limits::clip;
use inlay_core::provider::Provider;
use js_sys::Uint8Array;
use leptos::prelude::*;
use std::future::ready;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use wasm_streams::ReadableStream;
use web_sys::{AbortSignal, Headers, RequestInit, Response};

const DETAIL_BYTES: usize = 300;

/// The response's body, which just ends if the connection is lost. `heard` is called as it arrives.
pub async fn post(
    live: Connection,
    provider: Provider,
    body: JsValue,
    signal: AbortSignal,
    heard: impl Fn() + 'static,
) -> Result<JsValue, String> {
    let (url, key) = (live.url(provider)?, history::key(provider));
    let messages = from_js(&get(&body, key)).unwrap_or_default();
    set(&body, key, &to_js(&history::for_model(provider, messages)));
    set(&body, "model", &live.model.get_untracked().trim().into());
    let init = RequestInit::new();
    init.set_method("POST");
    init.set_body(&json_of(&body).into());
    init.set_signal(Some(&signal));
    let headers = headers(provider, live.key.get_untracked().trim());
    init.set_headers(
        headers.map_err(|_| "The key holds a character that cannot be sent.")?.as_ref(),
    );
    // A browser gives one and the same error for both causes.
    let unreachable = |_| {
        format!(
            "Could not reach {}{}. Check the address, and that the server allows this page’s origin (CORS).",
            url.origin(),
            url.pathname(),
        )
    };
    let fetching = JsFuture::from(window().fetch_with_str_and_init(&url.href(), &init));
    let response: Response = fetching.await.map_err(unreachable)?.unchecked_into();
    let Some(stream) = response.body().filter(|_| response.ok()) else {
        return Err(refusal(response.status(), &live.without_secrets(&text_of(&response).await)));
    };
    let chunks =
        ReadableStream::from_raw(stream).into_stream().take_while(|chunk| ready(chunk.is_ok()));
    // A comment only keeps the connection open.
    let is_comment = |chunk: &JsValue| chunk.unchecked_ref::<Uint8Array>().get_index(0) == b':';
    let chunks = chunks.inspect(move |chunk| {
        if !chunk.as_ref().is_ok_and(is_comment) {
            heard();
        }
    });
    Ok(ReadableStream::from_stream(chunks).into_raw().into())
}

fn headers(provider: Provider, key: &str) -> Result<Headers, JsValue> {
    let headers = Headers::new()?;
    headers.set("content-type", "application/json")?;
    if provider == Provider::Anthropic {
        headers.set("x-api-key", key)?;
        headers.set("anthropic-version", "2023-06-01")?;
        // Anthropic allows a page's origin only with this.
        headers.set("anthropic-dangerous-direct-browser-access", "true")?;
    } else if !key.is_empty() {
        headers.set("authorization", &format!("Bearer {key}"))?;
    }
    Ok(headers)
}

async fn text_of(response: &Response) -> String {
    let Ok(text) = response.text() else { return String::new() };
    JsFuture::from(text).await.ok().and_then(|text| text.as_string()).unwrap_or_default()
}

fn refusal(status: u16, body: &str) -> String {
    let advice = match status {
        401 | 403 => "The server refused the key. Check it, and send a message to try again.",
        404 => "The server has no such path or model. Check the endpoint and the model’s name.",
        429 => {
            "The server is limiting requests, or the account is out of credit. Wait, and send a message to try again."
        }
        _ => "The request failed. Send a message to try again.",
    };
    let json: serde_json::Value = serde_json::from_str(body).unwrap_or_default();
    let detail = json["error"]["message"].as_str().unwrap_or(body);
    format!("HTTP {status}. {advice}\n{}", clip(detail, DETAIL_BYTES))
}
