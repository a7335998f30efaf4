//! The model that the user has connected, and the secrets that reach it.

use leptos::prelude::*;
use web_sys::Url;

const PATH: &str = "/chat/completions";
/// A shorter key is a placeholder for a local server, and would match ordinary words.
const SHORTEST_SECRET: usize = 8;
/// Some APIs take their key in the query, under a name that has one of these.
const SECRET_NAMES: [&str; 6] = ["key", "token", "secret", "sig", "code", "auth"];

/// The key is only here, in memory. No storage and no frame is given it.
#[derive(Clone, Copy, Default)]
pub struct Connection {
    pub endpoint: RwSignal<String>,
    pub model: RwSignal<String>,
    pub key: RwSignal<String>,
}

impl Connection {
    pub fn is_set_up(self) -> bool {
        !self.endpoint.read().trim().is_empty() && !self.model.read().trim().is_empty()
    }

    pub fn url(self) -> Result<Url, &'static str> {
        let url = Url::new(self.endpoint.get_untracked().trim()).ok();
        let url = url
            .filter(|url| url.protocol().starts_with("http"))
            .ok_or("The endpoint must be a whole URL, starting with http:// or https://.")?;
        url.set_pathname(&format!(
            "{}{PATH}",
            url.pathname().trim_end_matches('/').trim_end_matches(PATH)
        ));
        Ok(url)
    }

    /// Servers quote a key back, and a message may be clipped in the middle of it.
    pub fn without_secrets(self, text: &str) -> String {
        let (endpoint, key) = (self.endpoint.get_untracked(), self.key.get_untracked());
        let in_query = endpoint.split(['?', '&']).skip(1).filter_map(|pair| pair.split_once('='));
        let is_secret =
            |name: &str| SECRET_NAMES.iter().any(|part| name.to_lowercase().contains(part));
        let secrets = in_query.filter(|(name, _)| is_secret(name)).map(|(_, value)| value);
        let mut text = text.to_owned();
        for secret in secrets.chain([&*key]).map(str::trim).filter(|it| it.len() >= SHORTEST_SECRET)
        {
            text = text.replace(secret, "…");
            let mut starts =
                (SHORTEST_SECRET..secret.len()).rev().filter_map(|end| secret.get(..end));
            if let Some(kept) = starts.find_map(|start| text.strip_suffix(start)) {
                text = format!("{kept}…");
            }
        }
        text
    }
}
