//! What the element tells a card of a shell that does not start.

use serde::Deserialize;

/// What could be found out about a silent shell. With none of it, the shell is only slow.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct Diagnosis {
    /// A trial frame on this page was stopped for want of this directive.
    pub page_lacks: Option<String>,
    /// What fetching `frame-url` gave, where it could be fetched.
    pub status: Option<u32>,
    pub is_other_page: bool,
    /// The frame page's `Content-Security-Policy` header.
    pub policy: Option<String>,
    /// Its `X-Frame-Options` header.
    pub frame_options: Option<String>,
}
