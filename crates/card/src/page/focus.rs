//! Tells a user who moved into a widget from a widget that took the focus.
//!
//! Threat: a widget calls `focus()` while the user types elsewhere, and takes the next key as a
//! gesture. The frame ignores such calls, but a hostile script can get round that.

use crate::browser::CardId;

/// How long after a key the user still counts as typing, or as tabbing.
const RECENT_MS: u64 = 2000;

/// Where the keyboard was last in use.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Place {
    #[default]
    Nowhere,
    /// A text field of the page's own.
    Field,
    Widget(CardId),
}

#[derive(PartialEq)]
pub enum Arrival {
    Invited,
    Stolen,
    /// The user is typing in a field of the page at this moment.
    StolenFromTypist,
}

#[derive(Default)]
pub struct Focus {
    pub place: Place,
    /// When a key was last pressed in the page, and whether it was Tab.
    pub last_key: Option<(u64, bool)>,
    /// The page is itself in a frame, so the user may be typing where it cannot see.
    pub is_framed: bool,
    /// The user has answered this widget's question in its card, and the focus is on its way back.
    pub given_back: Option<CardId>,
}

impl Focus {
    pub fn arrive_in(&mut self, card: CardId, now_ms: u64) -> Arrival {
        if self.given_back.take() == Some(card) {
            return Arrival::Invited;
        }
        let recent = self.last_key.filter(|(at_ms, _)| now_ms < at_ms + RECENT_MS);
        match (self.place, recent) {
            (_, Some((_, true))) => Arrival::Invited,
            (Place::Nowhere, None) if !self.is_framed => Arrival::Invited,
            (Place::Widget(last), _) if last == card && !self.is_framed => Arrival::Invited,
            (Place::Field, Some(_)) => Arrival::StolenFromTypist,
            _ => Arrival::Stolen,
        }
    }
}
