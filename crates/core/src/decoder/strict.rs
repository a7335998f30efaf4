//! Rewrites argument text that the decoder accepts as JSON that any parser accepts.

use super::string::StringDecoder;
use super::{Decoder, Entries, Value};
use crate::limits::{Limit, clip};
use serde::de::IgnoredAny;

struct Discard;

impl Entries for Discard {
    fn open_string(&mut self, _: &str) {}
    fn text(&mut self, _: &str) {}
    fn close_string(&mut self) {}
    fn value(&mut self, _: &str, _: Value) {}
}

/// The same object with the same key order, or nothing if it is cut or its meaning is not plain.
pub fn strict_json(arguments: &str) -> Option<String> {
    let is_valid = |json: &str| serde_json::from_str::<IgnoredAny>(json).is_ok();
    let mut decoder = Decoder::default();
    decoder.push(clip(arguments, Limit::RawArguments.bytes()), &mut Discard);
    if !decoder.is_done() {
        return None;
    }
    let mut characters = arguments.get(arguments.find(['{', '"'])?..)?.chars();
    if characters.next()? == '"' {
        return strict_json(&string(&mut characters));
    }
    let (mut json, mut depth) = (String::from("{"), 1);
    while depth > 0 {
        match characters.next()? {
            '"' => json += &serde_json::to_string(&string(&mut characters)).ok()?,
            closer @ ('}' | ']') => {
                if let Some(before_comma) = json.trim_end().strip_suffix(',') {
                    json.truncate(before_comma.len());
                }
                json.push(closer);
                depth -= 1;
            }
            other => {
                depth += usize::from(matches!(other, '{' | '['));
                json.push(other);
            }
        }
    }
    is_valid(&json).then_some(json)
}

/// Reads up to and including the closing quote.
fn string(characters: &mut impl Iterator<Item = char>) -> String {
    let (mut decoder, mut text) = (StringDecoder::default(), String::new());
    characters.any(|character| decoder.feed(character, &mut text));
    text
}
