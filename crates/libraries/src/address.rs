//! As much of a URL as a CDN looks at. The `url` crate would be most of the linker's WASM.

pub struct Address {
    /// In lower case.
    pub host: String,
    /// Unescaped, with no dot segments and no leading slash.
    pub path: String,
    query: String,
}

impl Address {
    pub fn parse(url: &str) -> Option<Self> {
        let url = url.trim_matches(|c| c <= ' ').replace(['\t', '\n', '\r'], "");
        let rest = ["https://", "http://", "//"].iter().find_map(|start| after(&url, start))?;
        Some(Self::without_scheme(rest))
    }

    pub fn without_scheme(url: &str) -> Self {
        let (url, _fragment) = cut(url, '#');
        let (url, query) = cut(url, '?');
        let url = url.replace('\\', "/");
        let (host, path) = cut(&url, '/');
        let host = host.strip_suffix(":443").unwrap_or(host).to_ascii_lowercase();
        Self { host, path: without_dots(&unescape(path)), query: query.into() }
    }

    /// Whether the host is `domain` or one of its subdomains.
    pub fn is_under(&self, domain: &str) -> bool {
        self.host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    /// The query's names and unescaped values.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, String)> {
        let pairs = self.query.split('&').filter(|pair| !pair.is_empty());
        pairs.map(|pair| cut(pair, '=')).map(|(name, v)| (name, unescape(&v.replace('+', " "))))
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

/// Applies `.` and `..` as a browser does, and joins doubled slashes as a CDN does.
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

fn unescape(text: &str) -> String {
    let mut parts = text.split('%');
    let mut plain = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let byte = |(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest));
        // Package names, versions and shipped paths are all printable ASCII.
        match part.split_at_checked(2).and_then(byte) {
            Some((byte @ b' '..=b'~', rest)) => {
                plain.push(byte.into());
                plain.push_str(rest);
            }
            _ => plain.extend(["%", part]),
        }
    }
    plain
}
