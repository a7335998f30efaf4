//! Times the checks for a hang, and carries the blame for one over to the tab's next page.
//!
//! In Firefox and WebKit the page hangs with its widgets and can record nothing. So the widget that
//! has just been started or used is noted beforehand, and a note that outlives its page counts.

use crate::browser::{Browser, CardId};
use crate::storage::hangs::{SuspectNote, WidgetHash};
use inlay_core::limits::HANG_CHECKS;
use std::rc::Rc;

const CHECK_MS: u64 = 1000;
const HANG_MS: u64 = HANG_CHECKS as u64 * CHECK_MS;
/// A reload that was asked for during a stall takes effect within this time of its end.
const RELOAD_MS: u64 = 3000;
/// What a widget announced during a stall arrives within this time of its end.
const ARRIVAL_MS: u64 = 1500;

struct Suspect {
    card: CardId,
    answers: u32,
}

pub struct Watchdog {
    browser: Rc<dyn Browser>,
    /// Tells this page from the others that the tab, or a copy of it, may show.
    name: String,
    suspect: Option<Suspect>,
    /// When the next check is due, while any widget is live.
    pub due_ms: Option<u64>,
    is_hidden: bool,
    /// When the page last stood still for as long as a hang takes. Sleep does that too.
    stall_ms: Option<u64>,
    /// When a widget last returned after as long.
    long_run: Option<(CardId, u64)>,
    /// When the suspect last returned from a short run.
    short_run_ms: u64,
}

impl Watchdog {
    pub fn new(browser: Rc<dyn Browser>, now_ms: u64) -> Self {
        Self {
            name: format!("{}.{now_ms}", browser.unix_ms()),
            browser,
            suspect: None,
            due_ms: None,
            is_hidden: false,
            stall_ms: None,
            long_run: None,
            short_run_ms: 0,
        }
    }

    pub fn suspected(&self) -> Option<CardId> {
        self.suspect.as_ref().map(|suspect| suspect.card)
    }

    pub fn suspect(&mut self, card: CardId, hash: Option<WidgetHash>) {
        match hash {
            Some(hash) => {
                SuspectNote::write(&hash, &self.name, &*self.browser);
                self.suspect = Some(Suspect { card, answers: 0 });
            }
            None => self.clear_suspect(),
        }
    }

    pub fn clear_suspect(&mut self) {
        if self.suspect.take().is_some() {
            // Another frame of this tab may have taken the note, and no further check may come.
            self.answer_duplicate_tabs();
            SuspectNote::clear(&*self.browser);
        }
    }

    pub fn answered(&mut self, card: CardId) {
        if let Some(suspect) = self.suspect.as_mut().filter(|suspect| suspect.card == card) {
            suspect.answers += 1;
            // A browser may discard a hidden tab with no warning.
            if self.is_hidden || suspect.answers == 2 * HANG_CHECKS {
                self.clear_suspect();
            }
        }
    }

    pub fn returned(&mut self, card: CardId, after_ms: u64, now_ms: u64) {
        if after_ms > HANG_MS {
            self.long_run = Some((card, now_ms));
        } else if after_ms > 0 && self.suspected() == Some(card) {
            self.short_run_ms = now_ms;
        }
    }

    pub fn check_soon(&mut self, now_ms: u64) {
        self.due_ms.get_or_insert(now_ms + CHECK_MS);
    }

    /// Whether it is time to ask each live widget for a sign of life.
    pub fn begin_check(&mut self, now_ms: u64) -> bool {
        self.note_stall(now_ms);
        let is_due = self.due_ms.take_if(|due_ms| now_ms >= *due_ms).is_some();
        if is_due {
            self.answer_duplicate_tabs();
        }
        is_due
    }

    pub fn answer_duplicate_tabs(&self) {
        SuspectNote::answer_for(&self.name, &*self.browser);
    }

    pub const fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    /// A timer that a hidden tab held back is no stall.
    pub fn set_hidden(&mut self, is_hidden: bool, now_ms: u64) {
        self.note_stall(now_ms);
        self.is_hidden = is_hidden;
        if is_hidden {
            self.clear_suspect();
        } else {
            self.due_ms = self.due_ms.map(|_| now_ms);
        }
    }

    /// The widget that held up the page itself until a moment ago.
    pub fn staller(&mut self, now_ms: u64) -> Option<CardId> {
        self.note_stall(now_ms);
        let stall_ms = self.stall_ms?;
        let known = self.long_run.filter(|(_, at_ms)| now_ms < stall_ms.min(*at_ms) + RELOAD_MS);
        // WebKit may reload before it has delivered any of it.
        let is_unheard = now_ms < stall_ms + ARRIVAL_MS && self.short_run_ms + HANG_MS < stall_ms;
        known.map(|(card, _)| card).or(self.suspected().filter(|_| is_unheard))
    }

    fn note_stall(&mut self, now_ms: u64) {
        if !self.is_hidden && self.due_ms.is_some_and(|due_ms| now_ms > due_ms + HANG_MS) {
            self.stall_ms = Some(now_ms);
        }
    }
}
