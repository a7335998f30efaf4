//! What cards keep in the page's storage. `docs/element.md` describes the formats.

pub mod hangs;
pub mod records;
