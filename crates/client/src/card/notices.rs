//! The lines under a widget: what happened, and what the user can do about it.

use super::{Action, Card};
use inlay_core::limits::{FOLLOW_UP_BYTES, clip};

/// A card has at most one notice in each slot, so a widget cannot pile them up.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    /// Follows from the card's state, and cannot be dismissed.
    State,
    Policy,
    Fault,
    Blocked,
    Dialog,
    Link,
    File,
    FollowUp,
    /// The outcome of something that the user asked the card to do.
    Task,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Success,
    Warning,
    Danger,
}

#[derive(Clone, PartialEq)]
pub struct Notice {
    pub slot: Slot,
    pub tone: Tone,
    pub text: String,
    /// Words that are not ours, set apart so that they cannot pass for the card's.
    pub quote: String,
    pub link: Option<String>,
    pub action: Option<Action>,
    /// See [`Card::offer`].
    pub pinned: bool,
}

impl Notice {
    pub fn new(slot: Slot, tone: Tone, text: &str) -> Self {
        Self {
            slot,
            tone,
            text: text.to_owned(),
            quote: String::new(),
            link: None,
            action: None,
            pinned: false,
        }
    }

    /// The longest follow-up is shown whole, since the user may be about to send it.
    pub fn quoting(self, quote: &str) -> Self {
        Self { quote: clip(quote, FOLLOW_UP_BYTES).to_owned(), ..self }
    }

    pub fn with(self, action: Action) -> Self {
        Self { action: Some(action), ..self }
    }
}

impl Card {
    pub(super) fn notify(&mut self, notice: Notice) {
        match self.notices.iter_mut().find(|shown| shown.slot == notice.slot) {
            Some(shown) => *shown = notice,
            None => self.notices.push(notice),
        }
    }

    /// Threat: a widget swaps an offer just as the user reaches for its button. So an offer stays
    /// until the user next acts in the widget. Returns whether this one is shown.
    pub(super) fn offer(&mut self, notice: Notice) -> bool {
        let free = !self.notices.iter().any(|shown| shown.slot == notice.slot && shown.pinned);
        if free {
            let pinned = notice.action.is_some() || notice.link.is_some();
            self.notify(Notice { pinned, ..notice });
        }
        free
    }

    pub(super) fn dismiss(&mut self, slot: Slot) {
        self.notices.retain(|notice| notice.slot != slot);
    }
}
