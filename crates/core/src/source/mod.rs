//! The source normaliser, which gives the same text for a stream as for the whole.
//!
//! It drops a leading BOM, an outer fence and an outer CDATA wrapper, and turns every line ending
//! into `\n`, as an HTML parser would. Sizes and limits refer to what is left.

mod kind;
mod wrapper;

use crate::limits::clip;
pub use kind::Kind;
use kind::KindDetector;
use wrapper::Unwrapper;

#[derive(Debug)]
pub struct Source {
    text: String,
    bytes: usize,
    limit: usize,
    after_return: bool,
    finished: bool,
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

    /// Releases what was held back in case it was a closing mark.
    pub fn finish(&mut self) {
        self.finished = true;
        self.pass(String::new());
        self.detector.finish();
    }

    /// The normalised text so far. It only ever grows.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The full size, which exceeds the length of `text` past the limit.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// `None` until enough has arrived to tell.
    pub fn kind(&self) -> Option<Kind> {
        self.detector.kind()
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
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
