//! An element's store of records.

use crate::glue::Glue;
use inlay_card::{Pending, Store, StoreFailed};
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlElement;

/// Without an element, whose card has gone, every request fails.
pub struct ElementStore(pub Option<(HtmlElement, Glue)>);

fn settled<T: 'static>(
    promise: Option<Promise>,
    read: fn(JsValue) -> T,
) -> Pending<Result<T, StoreFailed>> {
    // Made at once, so that a rejection is handled even if nothing comes to wait for it.
    let outcome = promise.map(JsFuture::from);
    Box::pin(async move { outcome.ok_or(StoreFailed)?.await.map(read).map_err(|_| StoreFailed) })
}

impl Store for ElementStore {
    fn get(&self, key: &str) -> Pending<Result<Option<String>, StoreFailed>> {
        let promise = self.0.as_ref().map(|(element, glue)| glue.read_stored(element, key));
        settled(promise, |text| text.as_string())
    }

    fn set(&self, key: &str, text: Option<&str>) -> Pending<Result<(), StoreFailed>> {
        settled(self.0.as_ref().map(|(element, glue)| glue.write_stored(element, key, text)), drop)
    }
}
