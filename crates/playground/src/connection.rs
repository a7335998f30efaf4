//! The model that the user has connected, and the secrets that reach it.

use inlay_core::provider::Provider;
use leptos::prelude::*;
use web_sys::Url;

/// Each form of request, its name for the user, its path, and the host that is known to want it.
pub const APIS: [(Provider, &str, &str, &str); 3] = [
    (Provider::OpenaiResponses, "OpenAI Responses", "/responses", "//api.openai.com"),
    (Provider::Anthropic, "Anthropic Messages", "/messages", "//api.anthropic.com"),
    (Provider::Openai, "Chat Completions", "/chat/completions", ""),
];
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
    /// One of the names in [`APIS`]. Anything else leaves it to the endpoint.
    pub api: RwSignal<String>,
}

impl Connection {
    pub fn is_set_up(self) -> bool {
        !self.endpoint.read().trim().is_empty() && !self.model.read().trim().is_empty()
    }

    pub fn provider(self) -> Provider {
        let (api, endpoint) = (self.api.get(), self.endpoint.get());
        let address = endpoint.split('?').next().unwrap_or_default().trim().trim_end_matches('/');
        let chosen = APIS.iter().find(|(_, name, ..)| *name == api);
        let by_path = || APIS.iter().find(|(_, _, path, _)| address.ends_with(path));
        let by_host = || APIS.iter().find(|(.., host)| address.contains(host));
        chosen.or_else(by_path).or_else(by_host).map(|(provider, ..)| *provider).unwrap_or_default()
    }

    pub fn url(self, provider: Provider) -> Result<Url, &'static str> {
        let url = Url::new(self.endpoint.get_untracked().trim()).ok();
        let url = url
            .filter(|url| url.protocol().starts_with("http"))
            .ok_or("The endpoint must be a whole URL, starting with http:// or https://.")?;
        let given = url.pathname();
        let given = given.trim_end_matches('/');
        let base =
            APIS.iter().find_map(|(_, _, path, _)| given.strip_suffix(path)).unwrap_or(given);
        let path = APIS.iter().find(|(each, ..)| *each == provider).map_or("", |api| api.2);
        url.set_pathname(&format!("{base}{path}"));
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
