//! Answers what the cards ask of the browser while they decide.

use crate::dom::property;
use inlay_card::{Area, Browser, CardId, Remote, WebAddress};
use leptos::prelude::window;
use web_sys::{HtmlElement, Storage, Url};

pub struct WebBrowser {
    pub element_of: fn(CardId) -> Option<HtmlElement>,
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
            Some(value) => storage.set_item(key, value),
            None => storage.remove_item(key),
        });
    }

    fn stored_keys(&self, area: Area) -> Vec<String> {
        let Some(storage) = storage(area) else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }

    fn unix_seconds(&self) -> u32 {
        (js_sys::Date::now() / 1000.0) as u32
    }

    fn address(&self, url: &str) -> Option<WebAddress> {
        let url = Url::new(url).ok()?;
        url.set_username("");
        url.set_password("");
        Some(WebAddress { protocol: url.protocol(), host: url.host(), href: url.href() })
    }

    fn offers(&self, card: CardId, method: Remote) -> bool {
        let remote = (self.element_of)(card).map(|element| property(&element, "remote"));
        remote.is_some_and(|remote| property(&remote, method.name()).is_function())
    }
}
