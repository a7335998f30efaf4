//! The package's JavaScript API, as any page would use it.

use js_sys::{JSON, Object, Promise, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./browser/streams.js")]
extern "C" {
    #[wasm_bindgen(js_name = createChat)]
    pub fn create_chat(options: &Object) -> Promise;
}

#[wasm_bindgen(raw_module = "./browser/host.js")]
extern "C" {
    #[wasm_bindgen(js_name = createHost)]
    pub fn create_host(options: &JsValue) -> Promise;
}

#[wasm_bindgen(raw_module = "./element/inlay.js")]
extern "C" {
    #[wasm_bindgen(js_name = forgetWork)]
    pub fn forget_work(conversation: &str) -> Promise;
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepFile)]
    pub fn keep_file(chat: &str, file: &web_sys::File) -> Promise;
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(chat: &str, name: &str) -> Promise;
    #[wasm_bindgen(js_name = storedForm)]
    pub fn stored_form(chat: &str, messages: &JsValue) -> JsValue;
    #[wasm_bindgen(js_name = onceKept)]
    pub fn once_kept(reply: &Promise) -> Promise;
    #[wasm_bindgen(js_name = keepTexts)]
    pub fn keep_texts(chat: &str, messages: &JsValue) -> Promise;
    #[wasm_bindgen(js_name = restoreTexts)]
    pub fn restore_texts(chat: &str, messages: &JsValue) -> Promise;
    #[wasm_bindgen(js_name = forgetFiles)]
    pub fn forget_files(chat: &str) -> Promise;
}

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Chat;

    #[wasm_bindgen(method)]
    pub fn send(this: &Chat, text: &str);
    #[wasm_bindgen(method)]
    pub fn stop(this: &Chat);
    #[wasm_bindgen(method)]
    pub fn dispose(this: &Chat);
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    JSON::parse(&serde_json::to_string(value).unwrap_or_default()).unwrap_or_default()
}

pub fn json_of(value: &JsValue) -> String {
    JSON::stringify(value).ok().and_then(|json| json.as_string()).unwrap_or_default()
}

pub fn from_js<T: DeserializeOwned>(value: &JsValue) -> Option<T> {
    serde_json::from_str(&json_of(value)).ok()
}

pub fn get(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap_or_default()
}

pub fn set(object: &JsValue, key: &str, value: &JsValue) {
    _ = Reflect::set(object, &key.into(), value);
}

pub fn call(object: &JsValue, method: &str, argument: &JsValue) -> Result<JsValue, JsValue> {
    get(object, method).unchecked_into::<js_sys::Function>().call1(object, argument)
}

/// Gives an object a method of up to two arguments.
pub fn define<R: Into<JsValue>>(
    object: &JsValue,
    name: &str,
    method: impl Fn(JsValue, JsValue) -> R + 'static,
) {
    let method = move |first: JsValue, second: JsValue| -> JsValue { method(first, second).into() };
    set(object, name, &Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(method).into_js_value());
}

pub fn define_with_three(
    object: &JsValue,
    name: &str,
    method: impl Fn(JsValue, JsValue, JsValue) + 'static,
) {
    set(object, name, &Closure::<dyn Fn(JsValue, JsValue, JsValue)>::new(method).into_js_value());
}

pub fn error(message: &str) -> JsValue {
    js_sys::Error::new(message).into()
}
