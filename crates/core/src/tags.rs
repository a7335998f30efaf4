//! Finds the opening tags of a whole source, passing over comments and raw text.
//!
//! This is an aid to rewriting and advice, never a guard. A full parser would triple the card's
//! download. It follows the HTML tokenizer, and is tested against html5ever, but for these corners:
//! character references stay as written; `title`, `noembed`, `noframes` and `plaintext` are searched
//! for tags; raw text is raw in SVG too; and a tag that never closes is still given.

use std::ops::Range;

const RAW_TEXT: [&str; 6] = ["script", "style", "textarea", "xmp", "iframe", "noscript"];
const SPACE: &[u8] = b" \t\n\r\x0c";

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
        begins(attribute.name.as_bytes(), "on")
            || begins(attribute.value.trim_start().as_bytes(), "javascript:")
    };
    tags(source).any(|tag| tag.is("script") || tag.attributes.iter().any(runs))
}

pub fn tags(source: &str) -> impl Iterator<Item = Tag<'_>> {
    let mut cursor = Cursor { source, at: 0, open_svgs: 0 };
    std::iter::from_fn(move || cursor.next_tag())
}

struct Cursor<'a> {
    source: &'a str,
    at: usize,
    /// In SVG, `<style/>` has no content. In HTML its slash means nothing.
    open_svgs: usize,
}

impl<'a> Cursor<'a> {
    fn next_tag(&mut self) -> Option<Tag<'a>> {
        loop {
            self.take_until(|byte| byte == b'<');
            let start = self.at;
            if !self.eat("<") {
                return None;
            }
            let is_end_tag = self.eat("/");
            if self.rest().starts_with(|c: char| c.is_ascii_alphabetic()) {
                // An end tag's attributes are ignored, but can hold a `>`.
                let (tag, closes_itself) = self.tag(start);
                if !is_end_tag {
                    return Some(self.open(tag, closes_itself));
                }
                self.open_svgs = self.open_svgs.saturating_sub(usize::from(tag.is("svg")));
            } else if !is_end_tag && self.eat("!--") {
                self.comment();
            } else if is_end_tag || self.rest().starts_with(['!', '?']) {
                self.take_until(|byte| byte == b'>');
            }
        }
    }

    fn comment(&mut self) {
        if !self.eat(">") && !self.eat("->") {
            self.take_up_to(|rest| begins(rest, "-->") || begins(rest, "--!>"));
        }
    }

    /// Also gives whether it ends in `/>`.
    fn tag(&mut self, start: usize) -> (Tag<'a>, bool) {
        let name = self.take_until(ends_name);
        let mut attributes = Vec::new();
        loop {
            let gap = self.take_until(|byte| byte != b'/' && !SPACE.contains(&byte));
            if self.eat(">") || self.rest().is_empty() {
                return (
                    Tag { name, attributes, span: start..self.at, content: "" },
                    gap.ends_with('/'),
                );
            }
            attributes.push(self.attribute());
        }
    }

    fn open(&mut self, mut tag: Tag<'a>, closes_itself: bool) -> Tag<'a> {
        self.open_svgs += usize::from(tag.is("svg") && !closes_itself);
        if closes_itself && self.open_svgs > 0 {
            return tag;
        }
        if tag.is("script") {
            tag.content = self.script();
        } else if RAW_TEXT.iter().any(|raw| tag.is(raw)) {
            tag.content = self.take_up_to(|rest| begins_tag(rest, "</", tag.name));
        }
        tag
    }

    /// After `<!--`, a script may write a whole `<script></script>` without ending.
    fn script(&mut self) -> &'a str {
        let (mut in_comment, mut in_inner) = (false, false);
        self.take_up_to(|rest| {
            if begins_tag(rest, "</", "script") {
                return !std::mem::take(&mut in_inner);
            }
            in_comment = begins(rest, "<!--") || (in_comment && !begins(rest, "-->"));
            in_inner = in_comment && (in_inner || begins_tag(rest, "<", "script"));
            false
        })
    }

    fn attribute(&mut self) -> Attribute<'a> {
        let start = self.at;
        // A name may begin with `=`.
        self.eat("=");
        self.take_until(|byte| byte == b'=' || ends_name(byte));
        let name_span = start..self.at;
        let name = self.source.get(name_span.clone()).unwrap_or_default();
        self.skip_space();
        if !self.eat("=") {
            return Attribute { name, value: "", span: name_span };
        }
        self.skip_space();
        let value = match ["\"", "'"].into_iter().find(|quote| self.eat(quote)) {
            Some(quote) => {
                let value = self.take_up_to(|rest| begins(rest, quote));
                self.eat(quote);
                value
            }
            None => self.take_until(|byte| byte == b'>' || SPACE.contains(&byte)),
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

    fn skip_space(&mut self) {
        self.take_until(|byte| !SPACE.contains(&byte));
    }

    fn take_until(&mut self, stops: impl Fn(u8) -> bool) -> &'a str {
        self.take(self.rest().bytes().position(stops))
    }

    /// `stops` is asked at each byte in turn, and is given all that is left from there.
    fn take_up_to(&mut self, mut stops: impl FnMut(&[u8]) -> bool) -> &'a str {
        let rest = self.rest().as_bytes();
        self.take((0..rest.len()).find(|at| rest.get(*at..).is_some_and(&mut stops)))
    }

    /// Takes `length` bytes, or all that is left.
    fn take(&mut self, length: Option<usize>) -> &'a str {
        let rest = self.rest();
        let taken = length.and_then(|length| rest.get(..length)).unwrap_or(rest);
        self.at += taken.len();
        taken
    }
}

fn ends_name(byte: u8) -> bool {
    byte == b'/' || byte == b'>' || SPACE.contains(&byte)
}

fn begins(text: &[u8], start: &str) -> bool {
    text.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start.as_bytes()))
}

fn begins_tag(text: &[u8], opener: &str, name: &str) -> bool {
    text.strip_prefix(opener.as_bytes()).is_some_and(|rest| {
        begins(rest, name) && rest.get(name.len()).copied().is_some_and(ends_name)
    })
}
