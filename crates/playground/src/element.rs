//! The public API of `<inlay-widget>`.

use js_sys::{JSON, Object, Promise, Reflect};
use leptos::prelude::document;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = HtmlElement)]
    #[derive(Clone)]
    pub type InlayWidget;

    #[wasm_bindgen(method)]
    pub fn push(this: &InlayWidget, delta: &str);
    #[wasm_bindgen(method)]
    pub fn accept(this: &InlayWidget, result: &JsValue);
    #[wasm_bindgen(method)]
    pub fn reject(this: &InlayWidget, message: &str);
    #[wasm_bindgen(method)]
    pub fn cut(this: &InlayWidget);
    #[wasm_bindgen(method, setter)]
    pub fn set_remote(this: &InlayWidget, remote: &Object);
}

pub fn create(tool: &str) -> Option<InlayWidget> {
    let element = document().create_element("inlay-widget").ok()?;
    element.set_attribute("tool", tool).ok()?;
    Some(element.unchecked_into())
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    JSON::parse(&serde_json::to_string(value).unwrap_or_default()).unwrap_or_default()
}

pub fn from_js<T: DeserializeOwned>(value: &JsValue) -> Option<T> {
    serde_json::from_str(&JSON::stringify(value).ok()?.as_string()?).ok()
}

/// Adds a method to a `remote`. An error refuses the request.
pub fn add_method<T: DeserializeOwned>(
    remote: &Object,
    name: &str,
    admit: impl Fn(T) -> Result<(), String> + 'static,
) {
    let method =
        Closure::<dyn Fn(JsValue) -> Promise>::new(move |request: JsValue| {
            match from_js(&request)
                .ok_or_else(|| "The request is malformed.".to_owned())
                .and_then(&admit)
            {
                Ok(()) => Promise::resolve(&to_js(&serde_json::json!({"queued": true}))),
                Err(message) => Promise::reject(&js_sys::Error::new(&message)),
            }
        });
    _ = Reflect::set(remote, &name.into(), &method.into_js_value());
}
