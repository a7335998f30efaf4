//! A web address, as a CDN reads it.

use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use url::{Position, Url};

/// The empty one follows a last dot, as in `localhost.`.
const LOCAL_DOMAINS: [&str; 8] =
    ["", "localhost", "localdomain", "local", "internal", "lan", "home", "arpa"];

pub struct Address {
    /// With any user name or unusual port, so that such an address matches no CDN.
    pub host: String,
    /// Unescaped, with no dot segments and no leading slash.
    pub path: String,
    url: Url,
}

impl Address {
    /// For an `http`, `https` or `//` address.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim_start();
        let scheme = if text.starts_with("//") { "https:" } else { "" };
        let url = Url::parse(&format!("{scheme}{text}")).ok()?;
        matches!(url.scheme(), "http" | "https").then(|| Self {
            host: url.authority().trim_end_matches(":443").to_owned(),
            path: without_dots(&percent_decode_str(url.path()).decode_utf8_lossy()),
            url,
        })
    }

    /// What a name in this file means.
    pub fn join(&self, name: &str) -> Option<String> {
        Some(self.url.join(name).ok()?.into())
    }

    /// What a request for it would name.
    pub fn requested(&self) -> &str {
        &self.url[..Position::AfterQuery]
    }

    /// Whether it is `https`, with no user name, on a host with a public name. Threat: an address
    /// on the user's own machine or network, or one whose host adds to a policy that lists it.
    pub fn is_public(&self) -> bool {
        let name = self.url.domain().unwrap_or_default();
        let is_plain =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
        let is_global =
            name.rsplit_once('.').is_some_and(|(_, last)| !LOCAL_DOMAINS.contains(&last));
        self.url.scheme() == "https" && !self.host.contains('@') && is_plain && is_global
    }

    /// Whether the host is `domain` or one of its subdomains.
    pub fn is_under(&self, domain: &str) -> bool {
        self.host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    /// The query's names and unescaped values.
    pub fn parameters(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        self.url.query_pairs()
    }
}

/// What comes before the first `separator` and what comes after it, which may be nothing.
pub fn cut(text: &str, separator: char) -> (&str, &str) {
    text.split_once(separator).unwrap_or((text, ""))
}

/// What follows `prefix`, in whatever case that is written.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Applies `.` and `..` and joins doubled slashes, as a CDN does once it has unescaped a path.
pub fn without_dots(path: &str) -> String {
    let mut kept = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." => drop(kept.pop()),
            name => kept.push(name),
        }
    }
    if path.ends_with('/') {
        kept.push("");
    }
    kept.join("/")
}
