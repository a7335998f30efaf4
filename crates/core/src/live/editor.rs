//! Copies a source, with edits made from start to end.

use std::ops::Range;

pub struct Editor<'a> {
    source: &'a str,
    copied: usize,
    page: String,
}

impl<'a> Editor<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, copied: 0, page: String::new() }
    }

    pub fn insert(&mut self, at: usize, text: &str) {
        self.page += self.source.get(self.copied..at).unwrap_or_default();
        self.page += text;
        self.copied = at;
    }

    /// The span's line breaks stay, as far as `text` has none of its own.
    pub fn replace(&mut self, span: Range<usize>, text: &str) {
        let lines = |text: &str| text.matches('\n').count();
        let lost = lines(self.source.get(span.clone()).unwrap_or_default());
        self.insert(span.start, text);
        self.page += &"\n".repeat(lost.saturating_sub(lines(text)));
        self.copied = span.end;
    }

    pub fn finish(mut self) -> String {
        self.insert(self.source.len(), "");
        self.page
    }
}
