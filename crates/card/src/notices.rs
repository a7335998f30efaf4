//! The lines under a widget: what happened, and what the user can do about it.

use crate::action::{Action, Slot};
use inlay_core::limits::{FOLLOW_UP_BYTES, clip};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Success,
    Warning,
    Danger,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub slot: Slot,
    pub tone: Tone,
    pub text: String,
    /// Words that are not ours, set apart so that they cannot pass for the card's.
    pub quote: String,
    pub link: Option<String>,
    /// A heading, and the lines that a click on it shows.
    pub list: Option<(String, Vec<String>)>,
    /// What a field for the user's answer starts with.
    pub field: Option<String>,
    pub actions: Vec<Action>,
    /// See [`Notices::offer`].
    pub(crate) pinned: bool,
}

impl Notice {
    pub(crate) fn new(slot: Slot, tone: Tone, text: &str) -> Self {
        let (text, quote) = (text.to_owned(), String::new());
        let actions = if slot == Slot::Phase { Vec::new() } else { vec![Action::Dismiss(slot)] };
        Self {
            slot,
            tone,
            text,
            quote,
            link: None,
            list: None,
            field: None,
            actions,
            pinned: false,
        }
    }

    /// The longest follow-up is shown whole, since the user may be about to send it.
    pub(crate) fn quoting(self, quote: &str) -> Self {
        Self { quote: clip(quote, FOLLOW_UP_BYTES).to_owned(), ..self }
    }

    pub(crate) fn linking(self, href: String) -> Self {
        Self { link: Some(href), ..self }
    }

    pub(crate) fn listing(self, heading: String, lines: Vec<String>) -> Self {
        Self { list: (!lines.is_empty()).then_some((heading, lines)), ..self }
    }

    pub(crate) fn with(mut self, action: Action) -> Self {
        self.actions.insert(0, action);
        self
    }

    fn is_offer(&self) -> bool {
        self.link.is_some() || self.actions.iter().any(|a| !matches!(a, Action::Dismiss(_)))
    }
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn all(&self) -> &[Notice] {
        &self.0
    }

    pub fn show(&mut self, notice: Notice) {
        match self.0.iter_mut().find(|shown| shown.slot == notice.slot) {
            Some(shown) => *shown = notice,
            None => self.0.push(notice),
        }
    }

    /// Threat: a widget swaps an offer just as the user reaches for its button. So an offer stays
    /// until the user next acts in the widget. Returns whether this one is shown.
    pub fn offer(&mut self, notice: Notice) -> bool {
        let free = !self.0.iter().any(|shown| shown.slot == notice.slot && shown.pinned);
        if free {
            self.show(Notice { pinned: notice.is_offer(), ..notice });
        }
        free
    }

    pub fn unpin(&mut self) {
        self.0.iter_mut().for_each(|notice| notice.pinned = false);
    }

    /// The notice whose button does this.
    pub fn offering(&self, action: Action) -> Option<&Notice> {
        self.0.iter().find(|notice| notice.actions.contains(&action))
    }

    pub fn offer_fix(&mut self, offered: bool) {
        for notice in &mut self.0 {
            notice.actions.retain(|action| *action != Action::Fix);
            if offered && matches!(notice.slot, Slot::Fault | Slot::Blocked | Slot::Step) {
                notice.actions.insert(0, Action::Fix);
            }
        }
    }

    pub fn dismiss(&mut self, slot: Slot) {
        self.0.retain(|notice| notice.slot != slot);
    }
}
