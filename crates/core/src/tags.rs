//! Finds the opening tags of a whole source, and where each stands, with html5gum's tokenizer.
//!
//! Callers edit the source in place, so every name and value is given as it was written, with its
//! character references. No tree is built, so this differs from a browser in two more ways: `title`,
//! `noembed`, `noframes` and `plaintext` are searched for tags, and raw text is raw in SVG too.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, State, Tokenizer};
use std::ops::Range;

const RAW_TEXT: [&str; 5] = ["style", "textarea", "xmp", "iframe", "noscript"];
/// Closes a tag from any state, and opens none. A tokenizer drops a tag that the source leaves open,
/// but a browser may be given more text after it, so the guards must see it.
const CLOSE_ANY_TAG: &str = "_\"'>";

#[derive(Debug)]
pub struct Attribute<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// From the name's first byte to the value's closing quote. With an empty value, only the name.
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
        begins(attribute.name, "on") || begins(attribute.value.trim_start(), "javascript:")
    };
    tags(source).any(|tag| tag.is("script") || tag.attributes.iter().any(runs))
}

pub fn tags(source: &str) -> impl Iterator<Item = Tag<'_>> {
    let closed = format!("{source}{CLOSE_ANY_TAG}");
    let mut tokenizer = Tokenizer::new_with_emitter(&closed, CallbackEmitter::new(token));
    let mut collector = Collector { source, ..Collector::default() };
    while let Some(Ok((token, span))) = tokenizer.next() {
        let span = span.start.min(source.len())..span.end.min(source.len());
        if let Some(state) = collector.add(token, span) {
            tokenizer.set_state(state);
        }
    }
    collector.end_raw_text(source.len());
    collector.tags.into_iter()
}

enum Token {
    StartTag,
    AttributeName,
    AttributeValue,
    StartTagEnd { self_closing: bool },
    EndTag { is_svg: bool },
}

fn token(event: CallbackEvent<'_>, span: Span<usize>) -> Option<(Token, Span<usize>)> {
    let token = match event {
        CallbackEvent::OpenStartTag { .. } => Token::StartTag,
        CallbackEvent::AttributeName { .. } => Token::AttributeName,
        CallbackEvent::AttributeValue { .. } => Token::AttributeValue,
        CallbackEvent::CloseStartTag { self_closing } => Token::StartTagEnd { self_closing },
        CallbackEvent::EndTag { name } => Token::EndTag { is_svg: name == b"svg" },
        _ => return None,
    };
    Some((token, span))
}

#[derive(Default)]
struct Collector<'a> {
    source: &'a str,
    tags: Vec<Tag<'a>>,
    /// The start tag that is being read. An end tag's attributes find none.
    open: Option<Tag<'a>>,
    in_raw_text: bool,
    /// In SVG, `<style/>` has no content. In HTML its slash means nothing.
    open_svgs: usize,
}

impl<'a> Collector<'a> {
    /// Returns the state that the tokenizer must go on in, if raw text begins here.
    fn add(&mut self, token: Token, span: Range<usize>) -> Option<State> {
        let source = self.source;
        let text = source.get(span.clone()).unwrap_or_default();
        match token {
            Token::StartTag => {
                let ends_name = |c: char| c.is_ascii_whitespace() || c == '/' || c == '>';
                let name = source.get(span.start + 1..)?.split(ends_name).next()?;
                self.open = Some(Tag { name, attributes: Vec::new(), span, content: "" });
            }
            Token::AttributeName if !text.is_empty() => {
                self.open.as_mut()?.attributes.push(Attribute { name: text, value: "", span });
            }
            Token::AttributeValue if !text.is_empty() => {
                let attribute = self.open.as_mut()?.attributes.last_mut()?;
                let is_quoted = source.get(..span.start)?.ends_with(['"', '\'']);
                attribute.value = text;
                attribute.span.end = (span.end + usize::from(is_quoted)).min(source.len());
            }
            Token::AttributeName | Token::AttributeValue => {}
            Token::StartTagEnd { self_closing } => return self.close_tag(span.end, self_closing),
            Token::EndTag { is_svg } => {
                self.end_raw_text(span.start);
                self.open_svgs = self.open_svgs.saturating_sub(usize::from(is_svg));
            }
        }
        None
    }

    fn close_tag(&mut self, end: usize, self_closing: bool) -> Option<State> {
        let mut tag = self.open.take()?;
        tag.span.end = end;
        self.open_svgs += usize::from(tag.is("svg") && !self_closing);
        let state = if self_closing && self.open_svgs > 0 {
            None
        } else if tag.is("script") {
            Some(State::ScriptData)
        } else {
            RAW_TEXT.iter().any(|name| tag.is(name)).then_some(State::RawText)
        };
        self.in_raw_text = state.is_some();
        self.tags.push(tag);
        state
    }

    fn end_raw_text(&mut self, end: usize) {
        let was_in_raw_text = std::mem::take(&mut self.in_raw_text);
        if let Some(tag) = self.tags.last_mut().filter(|_| was_in_raw_text) {
            tag.content = self.source.get(tag.span.end..end).unwrap_or_default();
        }
    }
}

fn begins(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start))
}
