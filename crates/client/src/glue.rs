//! What the element provides in JavaScript.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    /// `web/element/glue.ts`.
    #[derive(Clone)]
    pub type Glue;

    #[wasm_bindgen(method, js_name = languageOf)]
    pub fn language_of(this: &Glue, element: &Element) -> String;

    #[wasm_bindgen(method, js_name = tagOf)]
    pub fn tag_of(this: &Glue, element: &Element) -> String;

    #[wasm_bindgen(method, js_name = isRtl)]
    pub fn is_rtl(this: &Glue, element: &Element) -> bool;

    #[wasm_bindgen(method, catch, js_name = loadShell)]
    pub fn load_shell(this: &Glue, frame: &Element, url: Option<&str>) -> Result<(), JsValue>;

    /// Resolves to a `Diagnosis`, as JSON.
    #[wasm_bindgen(method)]
    pub fn diagnose(this: &Glue, url: Option<&str>) -> Promise;

    /// Resolves to what the linker gives for the frame.
    #[wasm_bindgen(method)]
    pub fn link(this: &Glue, element: &Element, kind: &str, text: &str, document: u32) -> Promise;

    /// Calls a method of the element's `remote`. What it throws becomes a rejection.
    #[wasm_bindgen(method, js_name = callRemote)]
    pub fn call_remote(this: &Glue, element: &Element, method: &str, json: &str) -> Promise;

    /// Settles a call to the element's `values()`.
    #[wasm_bindgen(method, js_name = giveValues)]
    pub fn give_values(this: &Glue, element: &Element, request: u32, json: &str);

    /// Reads from the element's `storage`, or else from the browser's.
    #[wasm_bindgen(method, js_name = readStored)]
    pub fn read_stored(this: &Glue, element: &Element, key: &str) -> Promise;

    /// No text removes the key.
    #[wasm_bindgen(method, js_name = writeStored)]
    pub fn write_stored(this: &Glue, element: &Element, key: &str, text: Option<&str>) -> Promise;

    #[wasm_bindgen(method, js_name = svgFile)]
    pub fn svg_file(this: &Glue, markup: &JsValue) -> Promise;

    #[wasm_bindgen(method, js_name = staticFile)]
    pub fn static_file(this: &Glue, view_json: &str, markup: &JsValue) -> Promise;

    #[wasm_bindgen(method, js_name = interactiveFile)]
    pub fn interactive_file(
        this: &Glue,
        element: &Element,
        view_json: &str,
        run_json: &str,
        links: bool,
        still: &JsValue,
    ) -> Promise;

    /// `content` may be a promise.
    #[wasm_bindgen(method)]
    pub fn save(this: &Glue, content: &JsValue, name: &str, media_type: &str) -> Promise;

    #[wasm_bindgen(method)]
    pub fn copy(this: &Glue, text: &str) -> Promise;
}
