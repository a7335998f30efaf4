//! Makes one call's arguments of the pieces that Chat Completions gives for one index.
//!
//! Some gateways repeat all so far in each piece, or the whole at the end. Some join a second call to
//! the first.

use inlay_core::decoder::strict_json;
use serde::de::IgnoredAny;

/// Where the text is in its JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Place {
    #[default]
    Outside,
    InString,
    AfterBackslash,
    /// The argument object has closed.
    Closed,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pieces {
    /// All that has been passed on.
    text: String,
    place: Place,
    depth: usize,
    /// Each piece repeats all so far.
    repeats: bool,
    /// A piece that may do so. It may also open an object inside one with the same first key.
    doubtful: Option<String>,
    /// What has followed the object, for as long as that only repeats it.
    surplus: String,
}

#[derive(Debug, Default)]
pub struct Read {
    /// To add to this call.
    pub own: String,
    /// The start of another call.
    pub next: Option<String>,
}

pub fn is_whole(arguments: &str) -> bool {
    arguments.trim_start().starts_with('{') && serde_json::from_str::<IgnoredAny>(arguments).is_ok()
}

impl Pieces {
    pub fn push(&mut self, piece: &str) -> Read {
        if piece.is_empty() {
            return Read::default();
        }
        let doubtful = self.doubtful.take();
        self.repeats |= doubtful.as_ref().is_some_and(|last| piece.starts_with(last));
        let is_open = self.text.trim_start().starts_with('{') && self.place != Place::Closed;
        match (piece.strip_prefix(&self.text).filter(|_| is_open), doubtful) {
            (Some(new), _) if self.repeats => self.add(new),
            (_, Some(last)) => self.add(&(last + piece)),
            (Some(_), None) => {
                self.doubtful = Some(piece.to_owned());
                Read::default()
            }
            (None, None) => self.add(piece),
        }
    }

    /// No more will come. Gives what was held back.
    pub fn finish(&mut self) -> String {
        let Some(last) = self.doubtful.take() else { return String::new() };
        let is_inner = is_whole(&(self.text.clone() + &last));
        self.add(last.strip_prefix(&self.text).filter(|_| !is_inner).unwrap_or(&last)).own
    }

    fn add(&mut self, new: &str) -> Read {
        let (own, rest) = new.split_at(self.advance(new));
        // The whole may be repeated more than once.
        if self.surplus.trim() == self.text.trim() {
            self.surplus.clear();
        }
        self.surplus += rest;
        let surplus = self.surplus.trim_start_matches([',', ' ', '\n', '\r', '\t']);
        let is_repeat = self.text.trim().starts_with(surplus.trim_end());
        let next = (!is_repeat && surplus.starts_with('{')).then(|| surplus.to_owned());
        if !is_repeat || surplus.is_empty() {
            self.surplus.clear();
        }
        Read { own: own.to_owned(), next }
    }

    /// Takes in as much as belongs to the object, and gives its length.
    fn advance(&mut self, new: &str) -> usize {
        if self.place == Place::Closed {
            return 0;
        }
        let mut closes = |byte| {
            (self.place, self.depth) = match (self.place, byte) {
                (Place::Outside, b'"') | (Place::AfterBackslash, _) => {
                    (Place::InString, self.depth)
                }
                (Place::Outside, b'{') => (Place::Outside, self.depth + 1),
                (Place::Outside, b'}') if self.depth == 1 => (Place::Closed, 0),
                (Place::Outside, b'}') => (Place::Outside, self.depth.saturating_sub(1)),
                (Place::InString, b'"') => (Place::Outside, self.depth),
                (Place::InString, b'\\') => (Place::AfterBackslash, self.depth),
                (place, _) => (place, self.depth),
            };
            self.place == Place::Closed
        };
        let end = new.bytes().position(&mut closes).map_or(new.len(), |at| at + 1);
        self.text += new.get(..end).unwrap_or(new);
        // Quotes that the model did not escape can make a script's braces look like the object's.
        if self.place == Place::Closed && strict_json(&self.text).is_none() {
            (self.place, self.depth) = (Place::Outside, usize::MAX / 2);
            self.text += new.get(end..).unwrap_or_default();
            return new.len();
        }
        end
    }
}
