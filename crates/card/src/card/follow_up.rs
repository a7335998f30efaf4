//! Decides what becomes of a widget's follow-up.

use crate::action::Slot;
use crate::notices::{Notice, Tone};
use crate::words::Language;
use inlay_core::arguments::Tool;
use inlay_core::limits::FOLLOW_UP_BYTES;
use inlay_core::wire::Gesture;

/// Whether the user's input in a widget was meant for it.
#[derive(Default)]
pub struct Consent {
    /// The widget took focus from a user who was typing, so its keys were meant for something else.
    pub focus_stolen: bool,
    /// What the latest gesture has sent, and what the one before it did.
    pub sent: Option<String>,
    sent_before: Option<String>,
    is_repeat: bool,
}

impl Consent {
    /// Returns whether the user meant this input for the widget. A pointer always is.
    pub fn engage(&mut self, gesture: Gesture) -> bool {
        (self.sent_before, self.is_repeat) = (self.sent.take(), false);
        self.focus_stolen &= gesture == Gesture::Key;
        !self.focus_stolen
    }

    /// A double click is one gesture.
    pub fn repeat(&mut self) {
        self.is_repeat = true;
        self.sent = self.sent.take().or(self.sent_before.take());
    }

    /// What this double click has sent already.
    pub fn repeated(&self) -> Option<&str> {
        self.sent.as_deref().filter(|_| self.is_repeat)
    }

    pub fn is_given_by(&self, gesture: Option<Gesture>) -> bool {
        gesture.is_some() && !self.focus_stolen && self.repeated().is_none()
    }
}

/// Why this text could never be sent.
pub fn refusal(tool: Tool, text: &str, words: Language) -> Option<String> {
    if tool != Tool::ShowWidget {
        Some(words.no_follow_ups().to_owned())
    } else if text.trim().is_empty() {
        Some(words.no_text().to_owned())
    } else if text.len() > FOLLOW_UP_BYTES {
        Some(words.too_large(words.the_follow_up(), text.len(), FOLLOW_UP_BYTES, ""))
    } else {
        None
    }
}

pub fn outcome(text: &str, refusal: Option<&str>, words: Language) -> Notice {
    match refusal {
        None => Notice::new(Slot::FollowUp, Tone::Success, words.sent()),
        Some(reason) => Notice::new(Slot::FollowUp, Tone::Warning, &words.refused(reason)),
    }
    .quoting(text)
}
