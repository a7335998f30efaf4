//! Finds the opening tags of a whole source, passing over comments and raw text.
//!
//! This is an aid to rewriting and advice, never a guard: it follows the HTML tokenizer for
//! ordinary markup and leaves out the corners. A full parser would triple the card's download.

use std::ops::Range;

const RAW_TEXT: [&str; 6] = ["script", "style", "textarea", "xmp", "iframe", "noscript"];

#[derive(Debug)]
pub struct Attribute<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// From the name's first byte to the value's closing quote.
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct Tag<'a> {
    pub name: &'a str,
    pub attributes: Vec<Attribute<'a>>,
    /// From `<` to `>`.
    pub span: Range<usize>,
    /// The text inside `script`, `style` and their like.
    pub content: &'a str,
}

impl<'a> Tag<'a> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name))
    }

    pub fn value(&self, name: &str) -> &'a str {
        self.attribute(name).map_or("", |attribute| attribute.value.trim())
    }
}

/// Whether the source holds a script, an event handler or a `javascript:` link.
pub fn has_scripts(source: &str) -> bool {
    let runs = |attribute: &Attribute<'_>| {
        attribute.name.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("on"))
            || attribute.value.trim_start().starts_with("javascript:")
    };
    tags(source).any(|tag| tag.is("script") || tag.attributes.iter().any(runs))
}

pub fn tags(source: &str) -> impl Iterator<Item = Tag<'_>> {
    let mut cursor = Cursor { source, at: 0 };
    std::iter::from_fn(move || cursor.next_tag())
}

struct Cursor<'a> {
    source: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn next_tag(&mut self) -> Option<Tag<'a>> {
        loop {
            self.take_until_text("<");
            let start = self.at;
            if self.eat("<!--") {
                self.take_until_text("-->");
            } else if !self.eat("<") {
                return None;
            } else if self.rest().starts_with(|c: char| c.is_ascii_alphabetic()) {
                return Some(self.tag(start));
            }
        }
    }

    fn tag(&mut self, start: usize) -> Tag<'a> {
        let name = self.take_until(b" \t\n\x0c/>");
        let mut attributes = Vec::new();
        loop {
            self.skip(b" \t\n\x0c/");
            if self.eat(">") || self.rest().is_empty() {
                break;
            }
            attributes.push(self.attribute());
        }
        let mut tag = Tag { name, attributes, span: start..self.at, content: "" };
        if RAW_TEXT.iter().any(|raw| tag.is(raw)) {
            tag.content = self.take_until_text(&["</", name].concat());
        }
        tag
    }

    fn attribute(&mut self) -> Attribute<'a> {
        let start = self.at;
        let name = self.take_until(b" \t\n\x0c/>=");
        let name_end = self.at;
        self.skip(b" \t\n\x0c");
        if !self.eat("=") {
            return Attribute { name, value: "", span: start..name_end };
        }
        self.skip(b" \t\n\x0c");
        let value = match ["\"", "'"].into_iter().find(|quote| self.eat(quote)) {
            Some(quote) => {
                let value = self.take_until_text(quote);
                self.eat(quote);
                value
            }
            None => self.take_until(b" \t\n\x0c>"),
        };
        Attribute { name, value, span: start..self.at }
    }

    fn rest(&self) -> &'a str {
        self.source.get(self.at..).unwrap_or_default()
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    fn skip(&mut self, bytes: &[u8]) {
        self.take(self.rest().bytes().position(|byte| !bytes.contains(&byte)));
    }

    fn take_until(&mut self, bytes: &[u8]) -> &'a str {
        self.take(self.rest().bytes().position(|byte| bytes.contains(&byte)))
    }

    fn take_until_text(&mut self, text: &str) -> &'a str {
        let mut windows = self.rest().as_bytes().windows(text.len());
        self.take(windows.position(|window| window.eq_ignore_ascii_case(text.as_bytes())))
    }

    /// Takes `length` bytes, or all that is left.
    fn take(&mut self, length: Option<usize>) -> &'a str {
        let rest = self.rest();
        let taken = length.and_then(|length| rest.get(..length)).unwrap_or(rest);
        self.at += taken.len();
        taken
    }
}
