//! Readings of the DOM that cannot fail.

use wasm_bindgen::prelude::*;
use web_sys::{Element, KeyboardEvent};

pub fn property(object: &JsValue, name: &str) -> JsValue {
    js_sys::Reflect::get(object, &name.into()).unwrap_or(JsValue::UNDEFINED)
}

pub fn from_json(json: &str) -> JsValue {
    js_sys::JSON::parse(json).unwrap_or(JsValue::UNDEFINED)
}

/// Whether an input method is using this key. Safari ends the composition first, and leaves only the code.
pub fn is_composing(event: &KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == 229
}

/// The element and its ancestors, through shadow roots.
pub fn ancestors(element: &Element) -> impl Iterator<Item = Element> + use<> {
    std::iter::successors(Some(element.clone()), |element| {
        let host = || property(&element.parent_node()?.into(), "host").dyn_into().ok();
        element.parent_element().or_else(host)
    })
}
