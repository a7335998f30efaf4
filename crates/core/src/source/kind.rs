//! Tells SVG from HTML by how the source begins and, once it is whole, by what follows the drawing.

use crate::tags::{has_scripts, tags};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Static: runs no script and sends no follow-up.
    Svg,
    Html,
}

/// What may stand before `<svg`, with the text that ends it.
const PREAMBLES: [(&str, &str); 3] = [("<?", ">"), ("<!--", "-->"), ("<!doctype svg", ">")];

#[derive(Debug, Default)]
pub(super) struct KindDetector {
    kind: Option<Kind>,
    /// The opening so far or, inside a preamble, its last few characters.
    recent: String,
    skipping_to: Option<&'static str>,
}

impl KindDetector {
    pub(super) fn kind(&self) -> Option<Kind> {
        self.kind
    }

    pub(super) fn push(&mut self, text: &str) {
        for c in text.chars() {
            if self.kind.is_some() {
                return;
            }
            self.step(c);
        }
    }

    pub(super) fn finish(&mut self, text: &str) {
        // With no script, a drawing and its caption lose nothing as an SVG, and can be zoomed.
        if self.kind != Some(Kind::Svg) || (has_scripts(text) && goes_on(text)) {
            self.kind = Some(Kind::Html);
        }
    }

    fn step(&mut self, c: char) {
        if let Some(end) = self.skipping_to {
            if self.recent.len() == end.len() {
                self.recent.remove(0);
            }
            self.recent.push(if c.is_ascii() { c } else { ' ' });
            // A doctype's internal subset holds `>` of its own.
            let subset = c == '[' && end == ">";
            if subset || self.recent == end {
                self.skipping_to = subset.then_some("]>");
                self.recent.clear();
            }
        } else if self.recent == "<svg" {
            let ends_name = c.is_ascii_whitespace() || c == '>' || c == '/';
            self.kind = Some(if ends_name { Kind::Svg } else { Kind::Html });
        } else if !(self.recent.is_empty() && (c.is_whitespace() || c == '\u{feff}')) {
            self.recent.push(c.to_ascii_lowercase());
            let opening = self.recent.as_str();
            match PREAMBLES.iter().find(|(start, _)| start.starts_with(opening)) {
                Some((start, end)) if *start == opening => {
                    self.skipping_to = Some(end);
                    self.recent.clear();
                }
                None if !"<svg".starts_with(opening) => self.kind = Some(Kind::Html),
                _ => {}
            }
        }
    }
}

/// Whether an element other than a style stands outside every `<svg>`.
fn goes_on(text: &str) -> bool {
    let text = text.trim().to_ascii_lowercase();
    let (mut depth, mut at) = (0_usize, 0);
    // The second test alone would believe an end tag in a comment.
    !text.ends_with("</svg>")
        && tags(&text).any(|tag| {
            let between = text.get(at..tag.span.start).unwrap_or_default();
            depth = depth.saturating_sub(between.matches("</svg").count());
            at = tag.span.end + tag.content.len();
            let is_empty = text.get(tag.span.clone()).is_some_and(|tag| tag.ends_with("/>"));
            depth += usize::from(tag.is("svg") && !is_empty);
            depth == 0 && !tag.is("svg") && !tag.is("style")
        })
}
