//! One streaming request, and what to tell the user when it fails.

use futures::stream::{LocalBoxStream, StreamExt, once};
use inlay_core::limits::clip;
use js_sys::Uint8Array;
use leptos::prelude::window;
use sse_stream::SseByteStream;
use std::future::ready;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use wasm_streams::ReadableStream;
use web_sys::{AbortSignal, Headers, RequestInit, Response, Url};

const PATH: &str = "/chat/completions";
const DETAIL_BYTES: usize = 300;

/// The `data` of each event. It just ends if the connection is lost.
pub async fn post(
    endpoint: &str,
    key: &str,
    body: &str,
    signal: Option<AbortSignal>,
) -> Result<LocalBoxStream<'static, String>, String> {
    let url = format!("{}{PATH}", endpoint.trim().trim_end_matches('/').trim_end_matches(PATH));
    if !Url::new(&url).is_ok_and(|url| url.protocol().starts_with("http")) {
        return Err(
            "The endpoint must be a whole URL, starting with http:// or https://.".to_owned()
        );
    }
    let init = RequestInit::new();
    init.set_method("POST");
    init.set_body(&body.into());
    init.set_signal(signal.as_ref());
    init.set_headers(
        headers(key.trim()).map_err(|_| "The key holds a character that cannot be sent.")?.as_ref(),
    );
    // A browser gives one and the same error for both causes.
    let unreachable = |_| {
        format!(
            "Could not reach {url}. Check the address, and that the server allows this page’s origin (CORS)."
        )
    };
    let response: Response = JsFuture::from(window().fetch_with_str_and_init(&url, &init))
        .await
        .map_err(unreachable)?
        .unchecked_into();

    let is_json = response
        .headers()
        .get("content-type")
        .ok()
        .flatten()
        .is_some_and(|kind| kind.contains("json"));
    match response.body() {
        _ if !response.ok() => {
            Err(refusal(response.status(), &text_of(&response).await, key.trim()))
        }
        Some(body) if !is_json => {
            let chunks = ReadableStream::from_raw(body).into_stream().map(|chunk| {
                chunk
                    .map(|chunk| bytes::Bytes::from(Uint8Array::new(&chunk).to_vec()))
                    .map_err(|_| std::io::Error::other("dropped"))
            });
            let events = SseByteStream::new(chunks).take_while(|event| ready(event.is_ok()));
            Ok(events
                .filter_map(|event| ready(event.ok().and_then(|event| event.data)))
                .boxed_local())
        }
        _ => Ok(once(ready(text_of(&response).await)).boxed_local()),
    }
}

fn headers(key: &str) -> Result<Headers, JsValue> {
    let headers = Headers::new()?;
    headers.set("content-type", "application/json")?;
    if !key.is_empty() {
        headers.set("authorization", &format!("Bearer {key}"))?;
    }
    Ok(headers)
}

async fn text_of(response: &Response) -> String {
    let Ok(text) = response.text() else { return String::new() };
    JsFuture::from(text).await.ok().and_then(|text| text.as_string()).unwrap_or_default()
}

fn refusal(status: u16, body: &str, key: &str) -> String {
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
    // Some servers quote the key back.
    let detail = if key.is_empty() { detail.to_owned() } else { detail.replace(key, "…") };
    format!("HTTP {status}. {advice}\n{}", clip(&detail, DETAIL_BYTES))
}
