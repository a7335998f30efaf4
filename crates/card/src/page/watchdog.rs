//! Notices a widget that never yields, and keeps it from starting again unasked.
//!
//! Widgets share one thread, so a hang silences them all and the culprit has to be inferred: it is
//! the one that started, or was used, last. In Firefox and WebKit the page hangs too and can record
//! nothing, so the suspect is written down beforehand.

use crate::browser::{Browser, CardId};
use crate::card::Silence;
use crate::storage::marks::{self, Mark};
use inlay_core::limits::HANG_CHECKS;
use std::rc::Rc;

const CHECK_MS: u64 = 1000;

struct Suspect {
    card: CardId,
    mark: Mark,
    answers: u32,
    is_marked: bool,
    /// The page itself stood still for as long as a hang takes.
    stalled: bool,
}

pub struct Watchdog {
    browser: Rc<dyn Browser>,
    suspect: Option<Suspect>,
    /// When the next check is due, while any widget is live.
    pub due_ms: Option<u64>,
    is_hidden: bool,
}

impl Watchdog {
    pub fn new(browser: Rc<dyn Browser>) -> Self {
        Self { browser, suspect: None, due_ms: None, is_hidden: false }
    }

    /// Returns whether the last page in this tab ended in a hang.
    pub fn convict_leftover(&self) -> bool {
        let leftover = marks::suspect(&*self.browser);
        if let Some(mark) = &leftover {
            mark.set_hung(true, &*self.browser);
            self.clear_note();
        }
        leftover.is_some()
    }

    pub fn suspected(&self) -> Option<CardId> {
        self.suspect.as_ref().map(|suspect| suspect.card)
    }

    pub fn suspect(&mut self, card: CardId, mark: &Mark) {
        marks::set_suspect(Some(mark), &*self.browser);
        let mark = mark.clone();
        self.suspect = Some(Suspect { card, mark, answers: 0, is_marked: false, stalled: false });
    }

    pub fn answered(&mut self, card: CardId) {
        let Some(suspect) = self.suspect.as_mut().filter(|suspect| suspect.card == card) else {
            return;
        };
        suspect.answers += 1;
        if std::mem::take(&mut suspect.is_marked) {
            suspect.mark.set_hung(false, &*self.browser);
        }
        if suspect.answers == 2 * HANG_CHECKS {
            self.clear_note();
        }
    }

    /// The user pressed Stop. Returns the card to blame.
    pub fn close_case(&mut self) -> Option<CardId> {
        self.clear_note();
        self.suspect.take().map(|suspect| suspect.card)
    }

    pub fn check_soon(&mut self, now_ms: u64) {
        self.due_ms.get_or_insert(now_ms + CHECK_MS);
    }

    /// Whether it is time to ask each live widget for a sign of life.
    pub fn begin_check(&mut self, now_ms: u64) -> bool {
        if !self.is_hidden {
            self.note_stall(now_ms);
        }
        self.due_ms.take_if(|due_ms| now_ms >= *due_ms).is_some()
    }

    /// `silence` is the suspect's, while it has frames.
    pub fn end_check(&mut self, silence: Option<Silence>) {
        match (&mut self.suspect, silence) {
            (Some(suspect), Some(silence)) if silence.is_hang() => {
                suspect.is_marked = true;
                suspect.mark.set_hung(true, &*self.browser);
            }
            (_, Some(_)) => {}
            (_, None) => self.clear_note(),
        }
    }

    /// A timer that a hidden tab held back is no stall.
    pub fn set_hidden(&mut self, is_hidden: bool, now_ms: u64) {
        self.is_hidden = is_hidden;
        if !is_hidden {
            self.due_ms = self.due_ms.map(|_| now_ms);
        }
    }

    pub fn page_closing(&mut self, silence: Option<Silence>, now_ms: u64) {
        self.note_stall(now_ms);
        let since_ms = silence.and_then(|silence| silence.since_ms);
        let is_silent = since_ms.is_some_and(|since_ms| now_ms > since_ms + CHECK_MS);
        if !is_silent && !self.suspect.as_ref().is_some_and(|suspect| suspect.stalled) {
            self.clear_note();
        }
    }

    /// Where the page hangs with its widgets, a check that comes very late is the only sign.
    fn note_stall(&mut self, now_ms: u64) {
        let is_late = |due_ms| now_ms > due_ms + u64::from(HANG_CHECKS) * CHECK_MS;
        if let Some(suspect) = self.suspect.as_mut().filter(|_| self.due_ms.is_some_and(is_late)) {
            (suspect.stalled, suspect.answers) = (true, 0);
        }
    }

    fn clear_note(&self) {
        marks::set_suspect(None, &*self.browser);
    }
}
