//! Answers what the cards ask of the browser while they decide.

use crate::dom::property;
use crate::glue::CardStorage;
use inlay_card::{Area, Browser, CardId, Remote, WebAddress};
use leptos::prelude::window;
use web_sys::{HtmlElement, Storage, Url};

pub struct WebBrowser {
    pub element_of: fn(CardId) -> Option<HtmlElement>,
    pub storage: CardStorage,
}

fn session_storage() -> Option<Storage> {
    window().session_storage().ok()?
}

impl Browser for WebBrowser {
    fn stored(&self, area: Area, key: &str) -> Option<String> {
        match area {
            Area::Local => self.storage.get(key),
            Area::Session => session_storage()?.get_item(key).ok()?,
        }
    }

    fn store(&self, area: Area, key: &str, value: Option<&str>) {
        match (area, value) {
            (Area::Local, Some(text)) => self.storage.set(key, text),
            (Area::Local, None) => self.storage.remove(key),
            (Area::Session, Some(text)) => _ = session_storage().map(|it| it.set_item(key, text)),
            (Area::Session, None) => _ = session_storage().map(|it| it.remove_item(key)),
        }
    }

    fn local_keys(&self) -> Vec<String> {
        self.storage.keys()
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
