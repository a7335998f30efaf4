//! Tells SVG from HTML by how the source begins.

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

    pub(super) fn finish(&mut self) {
        self.kind.get_or_insert(Kind::Html);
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
