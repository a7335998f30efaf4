//! The few things that a decision must ask the browser at once.

use crate::storage::Store;
use std::rc::Rc;

/// Names one attached element's card, for the life of the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CardId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    Local,
    Session,
}

/// A method of the element's `remote`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remote {
    SendPrompt,
    RequestFix,
    Ask,
}

impl Remote {
    pub const fn name(self) -> &'static str {
        match self {
            Self::SendPrompt => "sendPrompt",
            Self::RequestFix => "requestFix",
            Self::Ask => "ask",
        }
    }
}

/// An absolute URL, as the browser that would open it reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct WebAddress {
    /// With its colon.
    pub protocol: String,
    pub host: String,
    /// Without a user or a password: `https://bank.example@evil.example` must not read as the bank.
    pub href: String,
}

/// `stored` and `store` are for notes of hangs, which cannot wait. Storage that is blocked reads as empty, and a write that fails is dropped.
pub trait Browser {
    fn stored(&self, area: Area, key: &str) -> Option<String>;
    /// `None` removes the key.
    fn store(&self, area: Area, key: &str, value: Option<&str>);
    /// Where this card's element keeps records. It outlives the card.
    fn records(&self, card: CardId) -> Rc<dyn Store>;
    /// The date, for records alone. It can jump, so nothing is timed by it.
    fn unix_ms(&self) -> u64;
    fn address(&self, url: &str) -> Option<WebAddress>;
    fn offers(&self, card: CardId, method: Remote) -> bool;
    /// An element has none under `display: none`.
    fn has_width(&self, card: CardId) -> bool;
}
