//! What a card remembers of a hang, and what it does about one.

use super::state::Card;
use crate::phase::Hold;
use crate::storage::hangs::WidgetHash;

/// Why a card gets no answer from its widget.
#[derive(Clone, Copy)]
pub enum Stall<'a> {
    Own,
    /// The widget with this title is the cause, and the user cannot see its card.
    Behind(&'a str),
    Unexplained,
}

impl Card {
    /// Whether its widget has let a whole check go by.
    pub fn is_silent(&self) -> bool {
        self.phase.is_live() && self.shell.silence().is_overdue()
    }

    /// What a hang is remembered by. The same source may be harmless with other input, so a card
    /// that has had input and has no `widget-id` is not remembered. Nor is that input.
    pub fn widget_hash(&self) -> Option<WidgetHash> {
        let source = &self.widget.scripts.as_ref().filter(|scripts| scripts.exist)?.hash;
        match &self.options.widget_id {
            Some(id) => Some(source.in_card(id)),
            None => (!self.priority_factors.worked_in).then(|| source.clone()),
        }
    }

    /// Holds a widget that hung on an earlier page. Returns whether its phase may have changed.
    pub fn recall_hang(&mut self) -> bool {
        let (hash, browser) = (self.widget_hash(), &*self.browser);
        self.widget.scripts.as_mut().is_some_and(|scripts| scripts.recall(hash, browser))
    }

    pub fn remember_hang(&self) {
        self.widget_hash().iter().for_each(|hash| hash.set_hung(true, &*self.browser));
    }

    pub fn hold(&mut self, hold: Hold) {
        let scripts = self.widget.scripts.iter_mut().filter(|scripts| scripts.exist);
        scripts.for_each(|scripts| scripts.set_hold(hold));
    }
}
