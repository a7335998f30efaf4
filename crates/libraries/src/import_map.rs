//! A widget's own import maps: <https://html.spec.whatwg.org/#import-maps>.
//!
//! `scopes` are not read. They apply by the importing module's URL, and the only modules whose
//! imports are resolved here are written in the widget, which has none.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::address::{Address, after};

#[derive(Clone, Debug, Default)]
pub struct ImportMap {
    /// A rule with no address blocks its specifier.
    rules: Vec<(String, Option<String>)>,
}

#[derive(Deserialize)]
struct Written {
    imports: BTreeMap<String, Value>,
}

impl ImportMap {
    /// Adds the text of a `<script type="importmap">`. Earlier rules stand, and a map that does
    /// not parse adds nothing.
    pub fn add(&mut self, json: &str) {
        let Ok(Written { imports }) = serde_json::from_str(json) else { return };
        for (key, value) in imports {
            let key = as_url(&key).unwrap_or(key);
            let address = value.as_str().and_then(as_url);
            let address = address.filter(|address| address.ends_with('/') || !key.ends_with('/'));
            if !key.is_empty() && self.rules.iter().all(|(earlier, _)| *earlier != key) {
                self.rules.push((key, address));
            }
        }
    }

    /// The URL that an import means: itself, if it is one and no rule applies. There is none where
    /// a browser would throw, as for a bare name that no rule maps.
    pub fn resolve(&self, specifier: &str) -> Option<String> {
        let url = as_url(specifier);
        let specifier = url.as_deref().unwrap_or(specifier);
        let fits = self.rules.iter().filter_map(|(key, address)| {
            let rest = specifier.strip_prefix(key.as_str())?;
            (rest.is_empty() || key.ends_with('/')).then_some((address, rest))
        });
        let Some((address, rest)) = fits.min_by_key(|(_, rest)| rest.len()) else { return url };
        let address = address.as_deref()?;
        let resolved = format!("{address}{rest}");
        let climbs_out = Address::parse(address)
            .zip(Address::parse(&resolved))
            .is_some_and(|(folder, file)| !file.path.starts_with(&folder.path));
        (!climbs_out).then_some(resolved)
    }
}

/// The specifier as a URL, unless it is a bare name.
fn as_url(specifier: &str) -> Option<String> {
    if let Some(rest) = after(specifier, "https://").or_else(|| specifier.strip_prefix("//")) {
        return Some(format!("https://{rest}"));
    }
    let has_scheme = specifier.split_once(':').is_some_and(|(scheme, _)| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    });
    let is_relative = ["/", "./", "../"].iter().any(|start| specifier.starts_with(start));
    (has_scheme || is_relative).then(|| specifier.into())
}
