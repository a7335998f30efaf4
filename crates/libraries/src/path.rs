//! Whether a path in a package is one that the manifest lists.

use crate::address::after;

/// CDNs make a minified copy of any file on request, so `.min` tells no two files apart.
pub fn plain(path: &str) -> String {
    let is_kept = |&(at, part): &(usize, &str)| at == 0 || !part.eq_ignore_ascii_case("min");
    let parts = path.trim_matches('/').split('.').enumerate().filter(is_kept);
    parts.map(|(_, part)| part).collect::<Vec<_>>().join(".")
}

/// What the pattern's `*` stands for in `path`, or nothing if it has none. Both are [`plain`].
pub fn fit<'a>(pattern: &str, path: &'a str) -> Option<&'a str> {
    let Some((start, end)) = pattern.split_once('*') else {
        return pattern.eq_ignore_ascii_case(path).then_some("");
    };
    let rest = after(path, start)?;
    let (part, tail) = rest.split_at_checked(rest.len().checked_sub(end.len())?)?;
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    (tail.eq_ignore_ascii_case(end) && !part.is_empty() && part.chars().all(is_name))
        .then_some(part)
}
