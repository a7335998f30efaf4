//! Checks that the widgets still answer, and recovers the page from one that hangs.

use super::blame::Hang;
use super::{Page, PageCard};
use crate::card::Card;
use crate::phase::{Hold, Phase};
use crate::storage::hangs::SuspectNote;
use inlay_core::wire::ToFrame;

/// Chromium gives new frames the hung process until it has killed it.
pub(super) const RECOVERY_MS: u64 = 1500;

impl Page {
    /// Counts checks and not time, since the clock runs on through a sleep or a stall of the page.
    pub(super) fn check(&mut self, now_ms: u64) {
        self.dialog = self.dialog.filter(|id| self.phase(*id).is_some_and(Phase::is_live));
        for item in self.cards.values_mut().filter(|item| item.card.phase.is_live()) {
            // A hidden tab's frames may be given no time to answer in.
            if self.watchdog.is_hidden() || self.dialog.is_some() {
                item.card.shell.send(&ToFrame::Ping);
            } else {
                item.card.shell.ping();
                item.heartbeat.count_check();
            }
            item.is_stale = true;
            self.watchdog.check_soon(now_ms);
        }
        if !self.suspect().is_some_and(|card| card.phase.is_live()) {
            self.watchdog.clear_suspect();
        }
    }

    /// Only dropping every widget frame ends the process that they share.
    pub(super) fn recover(&mut self, now_ms: u64) {
        let Some(hang) = self.hang else { return };
        for PageCard { card, is_stale, .. } in self.cards.values_mut() {
            if hang == Hang::CausedBy(card.id) {
                card.remember_hang();
                card.hold(Hold::Hung);
            } else if hang == Hang::Unexplained && self.had_unexplained_hang && card.is_silent() {
                // Restarting them all has not helped, so the user chooses which to run.
                card.hold(Hold::Paused);
            }
            *is_stale = true;
        }
        self.had_unexplained_hang |= hang == Hang::Unexplained;
        self.watchdog.clear_suspect();
        self.recovery_ms = Some(now_ms + RECOVERY_MS);
    }

    /// A reload during a hang is the user's other way to stop it.
    pub(super) fn close(&mut self, now_ms: u64) {
        let staller = self.watchdog.staller(now_ms).and_then(|id| self.card(id));
        self.culprit().or(staller).into_iter().for_each(Card::remember_hang);
        self.watchdog.answer_duplicate_tabs();
        self.watchdog.clear_suspect();
        if self.cards.values().any(|item| item.card.is_silent()) {
            SuspectNote::write_blank(&*self.browser);
        }
    }

    pub(super) fn culprit(&self) -> Option<&Card> {
        if let Hang::CausedBy(id) = self.hang? { self.card(id) } else { None }
    }

    pub(super) fn suspect(&self) -> Option<&Card> {
        self.card(self.watchdog.suspected()?)
    }
}
