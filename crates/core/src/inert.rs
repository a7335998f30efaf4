//! Makes streamed markup safe to parse with scripts off.
//!
//! Threat: a content security policy stops requests, but `<link rel=preconnect>` and
//! `<iframe src>` still open a connection, and `<meta>` can navigate. Those tags are renamed to
//! hidden ones that parse the same way.
//!
//! The rename ignores context, because any disagreement with the browser's parser about where a
//! comment or a string ends would be a way round it. The cost: in a preview, `<link` inside a
//! `<textarea>` or an attribute shows renamed.

use crate::connecting::{ConnectingTag, STAND_IN_PREFIX};

const LONGEST_OPENING: usize = "</fencedframe".len();

/// What the model is writing now. Style and script draw nothing, so the card says so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Writing {
    #[default]
    Markup,
    Style,
    Script,
}

#[derive(Debug, Default)]
pub struct InertFilter {
    /// `<` or `</` and the letters since. A parser would draw none of it yet either.
    opening: String,
    /// The rest of a tag that has not closed. It draws nothing, so it is not worth a message.
    unclosed: String,
    writing: Writing,
}

impl InertFilter {
    pub fn push(&mut self, text: &str) -> String {
        let mut out = std::mem::take(&mut self.unclosed);
        let mut tag_start = (!out.is_empty()).then_some(0);
        for c in text.chars() {
            if !self.opening.is_empty() {
                let continues = c.is_ascii_alphabetic() || (c == '/' && self.opening == "<");
                if continues && self.opening.len() < LONGEST_OPENING {
                    self.opening.push(c);
                    continue;
                }
                if c.is_ascii_whitespace() || c == '/' || c == '>' {
                    self.name_ended();
                }
                if self.opening.len() > "<".len() {
                    tag_start.get_or_insert(out.len());
                }
                out.push_str(&self.opening);
                self.opening.clear();
            }
            if c == '<' {
                self.opening.push(c)
            } else {
                out.push(c)
            }
            tag_start.take_if(|_| c == '>');
        }
        match tag_start {
            Some(0) => std::mem::swap(&mut self.unclosed, &mut out),
            Some(start) => self.unclosed = out.split_off(start),
            None => {}
        }
        out
    }

    /// What was held back. Nothing may be pushed after it.
    pub fn finish(&mut self) -> String {
        std::mem::take(&mut self.unclosed) + &std::mem::take(&mut self.opening)
    }

    pub fn writing(&self) -> Writing {
        self.writing
    }

    fn name_ended(&mut self) {
        let opening = self.opening.to_ascii_lowercase();
        match (self.writing, opening.as_str()) {
            (Writing::Markup, "<style") => self.writing = Writing::Style,
            (Writing::Markup, "<script") => self.writing = Writing::Script,
            (Writing::Style, "</style") | (Writing::Script, "</script") => {
                self.writing = Writing::Markup;
            }
            _ => {}
        }
        let name = opening.trim_start_matches(['<', '/']);
        if let Some(stand_in) = stand_in(name) {
            self.opening = match opening.starts_with("</") {
                true => format!("</{stand_in}"),
                false => format!("<{stand_in} {STAND_IN_PREFIX}{name}"),
            };
        }
    }
}

/// The harmless tag that replaces `name`, if it needs one.
pub fn stand_in(name: &str) -> Option<&'static str> {
    ConnectingTag::named(name).map(|tag| tag.stand_in)
}
