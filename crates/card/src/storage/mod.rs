//! What cards keep between pages. `docs/restoring.md` describes the formats.

pub mod hangs;
pub mod records;

use std::pin::Pin;

/// Each is followed by the `widget-id`.
pub const RECORD_KEY_PREFIX: &str = "inlay:widget:";
pub const SHARING_KEY_PREFIX: &str = "inlay:sharing:";
pub const STILL_KEY_PREFIX: &str = "inlay:still:";
/// In `localStorage`: a record whose write had not ended when its page was last seen.
pub const UNWRITTEN_KEY_PREFIX: &str = "inlay:unwritten:";
/// Only version 2 wrote it.
pub const ENTRIES_KEY_PREFIX: &str = "inlay:entries:";

pub type Pending<T> = Pin<Box<dyn Future<Output = T>>>;

/// The store is blocked, full or out of reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoreFailed;

/// An element's `storage`, or else the browser's.
pub trait Store {
    fn get(&self, key: &str) -> Pending<Result<Option<String>, StoreFailed>>;
    /// `None` removes the key.
    fn set(&self, key: &str, text: Option<&str>) -> Pending<Result<(), StoreFailed>>;
}
