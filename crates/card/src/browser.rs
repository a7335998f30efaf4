//! The few things that a decision must ask the browser at once.

/// Names one attached element's card, for the life of the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CardId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    /// The store that the element was given, which is `localStorage` in a web page.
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

/// Storage that is blocked reads as empty, and a write that fails is dropped.
pub trait Browser {
    fn stored(&self, area: Area, key: &str) -> Option<String>;
    /// `None` removes the key.
    fn store(&self, area: Area, key: &str, value: Option<&str>);
    fn local_keys(&self) -> Vec<String>;
    /// The date, for records alone. It can jump, so nothing is timed by it.
    fn unix_seconds(&self) -> u32;
    fn address(&self, url: &str) -> Option<WebAddress>;
    fn offers(&self, card: CardId, method: Remote) -> bool;
}
