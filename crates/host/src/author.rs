//! Who a follow-up is from.

use inlay_core::source::Kind;

/// An accepted `show_widget` call.
#[derive(Debug)]
pub(crate) struct Author {
    /// Its title, or else its call id.
    pub name: String,
    pub kind: Option<Kind>,
    pub call_seq: u64,
}

impl Author {
    pub fn new(title: &str, call_id: &str, kind: Option<Kind>, call_seq: u64) -> Self {
        Self { name: if title.is_empty() { call_id } else { title }.to_owned(), kind, call_seq }
    }
}
