//! Answers what the cards ask of the browser while they decide.

use crate::dom::property;
use crate::glue::Glue;
use crate::store::ElementStore;
use inlay_card::{Area, Browser, CardId, Remote, Store, WebAddress};
use leptos::prelude::window;
use std::rc::Rc;
use web_sys::{HtmlElement, Storage, Url};

pub struct WebBrowser {
    pub element_of: fn(CardId) -> Option<(HtmlElement, Glue)>,
}

fn storage(area: Area) -> Option<Storage> {
    match area {
        Area::Local => window().local_storage().ok()?,
        Area::Session => window().session_storage().ok()?,
    }
}

impl Browser for WebBrowser {
    fn stored(&self, area: Area, key: &str) -> Option<String> {
        storage(area)?.get_item(key).ok()?
    }

    fn store(&self, area: Area, key: &str, value: Option<&str>) {
        _ = storage(area).map(|storage| match value {
            Some(text) => storage.set_item(key, text),
            None => storage.remove_item(key),
        });
    }

    fn records(&self, card: CardId) -> Rc<dyn Store> {
        Rc::new(ElementStore((self.element_of)(card)))
    }

    fn unix_ms(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn address(&self, url: &str) -> Option<WebAddress> {
        let url = Url::new(url).ok()?;
        url.set_username("");
        url.set_password("");
        Some(WebAddress { protocol: url.protocol(), host: url.host(), href: url.href() })
    }

    fn has_width(&self, card: CardId) -> bool {
        (self.element_of)(card).is_some_and(|(element, _)| element.offset_width() > 0)
    }

    fn offers(&self, card: CardId, method: Remote) -> bool {
        let remote = (self.element_of)(card).map(|(element, _)| property(&element, "remote"));
        remote.is_some_and(|remote| property(&remote, method.name()).is_function())
    }
}
