//! Tracks when a source that is streaming names new styles for its preview.

use inlay_core::live::mentions::may_name_files;

/// How far the inert document has been given the styles that its source names.
#[derive(Default)]
pub struct PreviewStyles {
    pub document: u32,
    /// The source has been looked at up to `seen`, and searched for addresses up to `searched`.
    seen: usize,
    pub searched: usize,
    pub requests: u32,
    pub is_due: bool,
    pub is_waiting: bool,
    pub is_final: bool,
}

impl PreviewStyles {
    pub fn for_document(document: u32) -> Self {
        Self { document, ..Self::default() }
    }

    /// Notes what is new, as far as the end of a tag or a line, where no address is half written.
    pub fn read(&mut self, source: &str, is_whole: bool) {
        let new = source.as_bytes().get(self.seen..).unwrap_or_default();
        let last = new.iter().rposition(|byte| matches!(byte, b'>' | b'\n'));
        let end = last.map_or(self.searched, |at| self.seen + at + 1);
        let end = if is_whole { source.len() } else { end };
        let text = source.get(self.searched..end).unwrap_or_default();
        // A script that has ended may be Tailwind's configuration.
        self.is_due |= may_name_files(text) || (self.requests > 0 && text.contains("</script"));
        (self.seen, self.searched) = (source.len(), end);
    }
}
