//! Says whether the widgets have hung, and which one is the cause.
//!
//! Widgets share one thread, so a hang silences them all, and silence names nobody. But each one
//! tells the page directly when it enters its start-up, an input event or a timer, and when it
//! returns. The cause is the one that entered last and has not returned.

use crate::browser::CardId;
use crate::card::Card;
use crate::phase::Phase;
use inlay_core::limits::HANG_CHECKS;

#[derive(Clone, Copy, PartialEq)]
pub enum Hang {
    CausedBy(CardId),
    /// It began in code that announces nothing, or in another tab that shares the thread.
    Unexplained,
}

/// What one live document has announced. Each run of code is numbered in the page's order.
#[derive(Default)]
pub struct Heartbeat {
    start_up: Option<u64>,
    callback: Option<u64>,
    /// Checks since it last announced anything, if it has.
    quiet_checks: Option<u32>,
}

impl Heartbeat {
    pub const fn starting(run: u64) -> Self {
        Self { start_up: Some(run), callback: None, quiet_checks: Some(0) }
    }

    /// `None` is a return.
    pub const fn announce(&mut self, run: Option<u64>) {
        (self.callback, self.quiet_checks) = (run, Some(0));
    }

    pub fn count_check(&mut self) {
        self.quiet_checks = self.quiet_checks.map(|checks| checks.saturating_add(1));
    }

    fn unfinished_run(&self, card: &Card) -> Option<u64> {
        let start_up = self.start_up.filter(|_| card.phase == Phase::Starting);
        self.callback.max(start_up).filter(|_| card.has_scripts())
    }
}

pub fn judge<'a>(cards: impl Iterator<Item = (&'a Card, &'a Heartbeat)>) -> Option<Hang> {
    let (mut is_long, mut last) = (false, None);
    for (card, heartbeat) in cards.filter(|(card, _)| card.is_silent()) {
        // An answer is queued several times, so long work in steps can hold it up for ever.
        if heartbeat.quiet_checks.is_some_and(|checks| checks <= HANG_CHECKS) {
            return None;
        }
        is_long |= card.shell.silence().is_hang();
        last = last.max(heartbeat.unfinished_run(card).map(|run| (run, card.id)));
    }
    is_long.then(|| last.map_or(Hang::Unexplained, |(_, card)| Hang::CausedBy(card)))
}
