//! The source normaliser, which gives the same text for a stream as for the whole.
//!
//! It drops a leading BOM, an outer fence and an outer CDATA wrapper, and turns every line ending
//! into `\n`, as an HTML parser would. Sizes and limits refer to what is left.
//!
//! Other wrappings are certain only once the source is whole: a late tag can show that `&lt;b&gt;`
//! was meant as text. They stream as written, and the source then starts over without them.

mod escapes;
mod kind;
mod prose;
mod warning;
mod wrapper;
mod xml;

use crate::limits::clip;
pub use kind::Kind;
use kind::KindDetector;
use wrapper::Unwrapper;

/// Gives the text without one kind of wrapping, if it had that.
type Unwrapping<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Debug)]
pub struct Source {
    text: String,
    bytes: usize,
    limit: usize,
    after_return: bool,
    finished: bool,
    rewritten: bool,
    /// Two, because a fence can hold CDATA and the reverse.
    unwrappers: [Unwrapper; 2],
    detector: KindDetector,
}

impl Source {
    /// Text past `limit` bytes is counted but not kept.
    pub fn new(limit: usize) -> Self {
        Self {
            text: String::new(),
            bytes: 0,
            limit,
            after_return: false,
            finished: false,
            rewritten: false,
            unwrappers: Default::default(),
            detector: KindDetector::default(),
        }
    }

    pub fn push(&mut self, piece: &str) {
        let mut lines = String::with_capacity(piece.len());
        for c in piece.chars() {
            match (std::mem::replace(&mut self.after_return, c == '\r'), c) {
                (true, '\n') => {}
                (_, '\r') => lines.push('\n'),
                _ => lines.push(c),
            }
        }
        self.pass(lines);
    }

    /// Releases what was held back in case it was a closing mark, and removes the other wrappings.
    pub fn finish(&mut self) {
        if self.finished {
            return;
        }
        self.release();
        if let Some(plain) = self.unwrapped() {
            *self = Self { rewritten: true, ..Self::new(self.limit) };
            self.push(&plain);
            self.release();
        }
        self.detector.finish(&self.text);
    }

    /// Whether `finish` replaced the text, where it otherwise only adds to it.
    pub fn is_rewritten(&self) -> bool {
        self.rewritten
    }

    /// A sentence for the model, if the whole source still looks wrapped or escaped.
    pub fn wrapping_warning(&self) -> Option<&'static str> {
        warning::wrapping_warning(&self.text)
    }

    /// The normalised text so far. It only ever grows, unless it [is rewritten](Self::is_rewritten).
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The full size, which exceeds the length of `text` past the limit.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// `None` until enough has arrived to tell. An SVG can turn out to be HTML when it is finished.
    pub fn kind(&self) -> Option<Kind> {
        self.detector.kind()
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    fn release(&mut self) {
        self.finished = true;
        self.pass(String::new());
    }

    fn unwrapped(&self) -> Option<String> {
        let is_fenced = self.unwrappers.iter().any(Unwrapper::is_left_open);
        let steps: [Unwrapping<'_>; 5] = [
            &escapes::without_backslashes,
            &|text| prose::without_prose(text, is_fenced),
            &escapes::without_references,
            &xml::without_subset,
            &xml::without_prefix,
        ];
        let mut plain: Option<String> = None;
        // Past the limit, the end of the text is not known.
        for step in steps.iter().filter(|_| self.bytes <= self.limit) {
            plain = step(plain.as_deref().unwrap_or(&self.text).trim()).or(plain);
        }
        plain
    }

    fn pass(&mut self, mut piece: String) {
        for unwrapper in &mut self.unwrappers {
            let mut out = String::new();
            unwrapper.push(&piece, &mut out);
            if self.finished {
                unwrapper.finish(&mut out);
            }
            piece = out;
        }
        self.detector.push(&piece);
        self.text.push_str(clip(&piece, self.limit.saturating_sub(self.bytes)));
        self.bytes = self.bytes.saturating_add(piece.len());
    }
}
