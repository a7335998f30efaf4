//! What the element and the host page provide in JavaScript.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// `element/glue.ts`.
    #[derive(Clone)]
    pub type Glue;

    #[wasm_bindgen(method, catch, js_name = loadShell)]
    pub fn load_shell(this: &Glue, frame: &web_sys::Element) -> Result<(), JsValue>;

    /// Resolves to each named library's `data:` URL.
    #[wasm_bindgen(method)]
    pub fn libraries(this: &Glue, names_json: &str) -> Promise;

    #[wasm_bindgen(method, js_name = svgFile)]
    pub fn svg_file(this: &Glue, markup: &JsValue) -> Promise;

    #[wasm_bindgen(method, js_name = staticFile)]
    pub fn static_file(this: &Glue, view_json: &str, source: &str) -> Promise;

    #[wasm_bindgen(method, js_name = interactiveFile)]
    pub fn interactive_file(this: &Glue, view_json: &str, run_json: &str) -> Promise;

    #[wasm_bindgen(method)]
    pub fn save(this: &Glue, content: &JsValue, name: &str, media_type: &str);

    #[wasm_bindgen(method)]
    pub fn copy(this: &Glue, text: &str) -> Promise;

    /// The element's `remote`, which the host page sets.
    pub type Remote;

    #[wasm_bindgen(method, catch, js_name = sendPrompt)]
    pub fn send_prompt(this: &Remote, request: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = requestFix)]
    pub fn request_fix(this: &Remote, request: &JsValue) -> Result<JsValue, JsValue>;
}

pub fn property(object: &JsValue, name: &str) -> JsValue {
    js_sys::Reflect::get(object, &name.into()).unwrap_or(JsValue::UNDEFINED)
}

pub fn from_json(json: &str) -> JsValue {
    js_sys::JSON::parse(json).unwrap_or(JsValue::UNDEFINED)
}

/// Waits for a promise. A failure becomes its message.
pub async fn settled(promise: Promise) -> Result<JsValue, String> {
    JsFuture::from(promise).await.map_err(|error| message_of(&error))
}

pub fn message_of(error: &JsValue) -> String {
    property(error, "message").as_string().or(error.as_string()).unwrap_or_default()
}
