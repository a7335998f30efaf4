//! A library's own CDN, as a key of an entry's `sites` describes it.

use crate::address::{Address, after, cut};
use crate::version;

/// If `address` starts as `key` does: the version that it names, if any, and the rest of its path.
pub fn fit<'a>(key: &str, address: &'a Address) -> Option<(&'a str, &'a str)> {
    let key = Address::parse(&format!("//{key}"))?;
    let host = |host: &str| String::from(host.strip_prefix("www.").unwrap_or(host));
    if host(&key.host) != host(&address.host) || !has_query(address, &key) {
        return None;
    }
    let Some((start, end)) = key.path.split_once("{version}") else {
        return Some(("", after(&address.path, &key.path)?));
    };
    let (version, rest) = version::leading(after(&address.path, start)?)?;
    Some((version, after(rest, end)?))
}

/// Google Fonts lists families by repeating the parameter or with `|`, and puts axes after a `:`.
fn has_query(address: &Address, key: &Address) -> bool {
    key.parameters().all(|(name, wanted)| {
        let mut values = address.parameters().filter(|(other, _)| *other == name);
        values.any(|(_, list)| list.split('|').any(|v| cut(v, ':').0.eq_ignore_ascii_case(&wanted)))
    })
}
