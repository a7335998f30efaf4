//! All the cards on a page, and what they share: the budget of frames, the turn to start, the
//! watch for hangs and the user's focus.

mod focus;
mod watchdog;

use crate::action::Action;
use crate::browser::{Browser, CardId};
use crate::card::{Card, Showing, Silence};
use crate::effect::Effect;
use crate::event::{Attachment, Event, PageEvent};
use crate::phase::Phase;
use crate::roster::{Claim, allot};
use crate::storage::records::Records;
use focus::{Arrival, Focus, Place};
use inlay_core::arguments::Tool;
use inlay_core::limits::{LONG_SOURCE_BYTES, TURN_MS};
use inlay_core::wire::FromFrame;
use std::rc::Rc;
use watchdog::Watchdog;

/// Chromium gives new frames the hung process until it has killed it.
const RECOVERY_MS: u64 = 1500;
const FRAME_MS: u32 = 16;

struct Seat {
    card: Card,
    showing: Showing,
    /// Something has happened to it since the page last settled.
    is_stale: bool,
}

pub struct Page {
    browser: Rc<dyn Browser>,
    /// Oldest first, and so in the order of their ids.
    seats: Vec<Seat>,
    last_id: u32,
    /// Widgets start one at a time, so that a hang points at its cause. This one's turn, and its end.
    turn: Option<(CardId, u64)>,
    /// After a hang, no card has frames until this time.
    recovery_ms: Option<u64>,
    watchdog: Watchdog,
    focus: Focus,
    records: Records,
}

impl Page {
    /// Here and below, `now_ms` is from a clock that never goes back.
    pub fn new(browser: Rc<dyn Browser>, now_ms: u64) -> Self {
        let watchdog = Watchdog::new(browser.clone());
        Self {
            browser,
            seats: Vec::new(),
            last_id: 0,
            turn: None,
            recovery_ms: watchdog.convict_leftover().then_some(now_ms + RECOVERY_MS),
            watchdog,
            focus: Focus::default(),
            records: Records::default(),
        }
    }

    pub fn join(&mut self, tool: Tool) -> CardId {
        self.last_id += 1;
        let id = CardId(self.last_id);
        let card = Card::new(id, tool, self.browser.clone());
        self.seats.push(Seat { card, showing: Showing::default(), is_stale: true });
        id
    }

    pub fn leave(&mut self, id: CardId) {
        if let Some(index) = self.index(id) {
            self.records.write(&mut self.seats.remove(index).card.record, &*self.browser);
        }
    }

    /// Notes an event. Nothing shows until [`Page::settle`], so a burst of them draws once.
    pub fn handle(&mut self, id: CardId, event: Event<'_>, now_ms: u64) {
        let Some(card) = self.touch(id) else { return };
        match event {
            Event::Configured(options, look) => card.configure(options, look),
            Event::Input(input) => card.take(input, now_ms),
            Event::Visible(visible) => card.standing.visible = visible,
            Event::Near(near) => card.standing.near = near,
            Event::MountRefused => card.mount_refused(),
            Event::ShellLoaded => card.stage.loaded(now_ms),
            Event::Diagnosed(diagnosis) => card.diagnosed(diagnosis),
            Event::Message { json, attachment } => _ = self.hear(id, json, attachment, now_ms),
            Event::Finished(task, outcome) => card.finished(task, outcome),
            Event::Drafted(text) => card.draft_answer(text),
            Event::Acted(action) => {
                card.perform(action);
                if action == Action::Stop {
                    self.recover(now_ms);
                }
            }
        }
    }

    pub fn notice(&mut self, event: PageEvent, now_ms: u64) {
        match event {
            PageEvent::Hidden(is_hidden) => self.watchdog.set_hidden(is_hidden, now_ms),
            PageEvent::Closing => self.watchdog.page_closing(self.suspects_silence(), now_ms),
            PageEvent::KeyPressed { is_tab } => self.focus.last_key = Some((now_ms, is_tab)),
            PageEvent::FocusLeft { a_field: true } => self.focus.place = Place::Field,
            PageEvent::FocusLeft { .. } | PageEvent::PointerPressed => {
                self.focus.place = Place::Nowhere;
            }
        }
    }

    /// Works out all that follows from the events so far, and from the time.
    pub fn settle(&mut self, now_ms: u64) -> Vec<(CardId, Effect)> {
        let has_recovered = self.recovery_ms.take_if(|until_ms| now_ms >= *until_ms).is_some();
        for seat in &mut self.seats {
            let is_due = seat.card.deadline_ms().is_some_and(|at_ms| now_ms >= at_ms);
            seat.is_stale |= is_due || has_recovered;
            if seat.is_stale {
                seat.card.advance(now_ms);
            }
        }
        self.share_frames(now_ms);
        if self.watchdog.begin_check(now_ms) {
            self.check(now_ms);
        }
        self.pass_turn(now_ms);

        let mut effects = Vec::new();
        for Seat { card, showing, is_stale } in &mut self.seats {
            if std::mem::take(is_stale) {
                self.records.write(&mut card.record, &*self.browser);
                showing.update(card, self.recovery_ms.is_some());
                for effect in card.stage.effects.drain(..).chain(card.effects.drain(..)) {
                    effects.push((card.id, effect));
                }
            }
        }
        effects
    }

    /// When to settle again, if no event comes first.
    pub fn deadline_ms(&self) -> Option<u64> {
        let own = [self.recovery_ms, self.watchdog.due_ms, self.turn.map(|(_, end_ms)| end_ms)];
        self.seats.iter().map(|seat| seat.card.deadline_ms()).chain(own).flatten().min()
    }

    pub fn phase(&self, id: CardId) -> Option<&Phase> {
        self.card(id).map(|card| &card.phase)
    }

    /// The cards that follow a change of theme at once. The rest catch up when they come near.
    pub fn in_reach(&self) -> Vec<CardId> {
        let cards = self.seats.iter().map(|seat| &seat.card);
        cards.filter(|card| card.is_in_reach()).map(|card| card.id).collect()
    }

    /// Whether a snapshot may give only the new end of the card's source.
    pub fn can_extend(&self, id: CardId) -> bool {
        self.card(id).is_some_and(|card| card.call.can_extend())
    }

    /// How long a stream's input may wait for more; `None` if it should show at once. Each drawing
    /// of a long document costs the browser several milliseconds, so it gets every second frame.
    pub fn burst_ms(&self, id: CardId) -> Option<u32> {
        let card = self.card(id).filter(|card| card.phase == Phase::Streaming)?;
        Some(if card.call.arguments().source().bytes() > LONG_SOURCE_BYTES { FRAME_MS } else { 0 })
    }

    fn hear(&mut self, id: CardId, json: &str, attachment: Attachment, now_ms: u64) -> Option<()> {
        let index = self.index(id)?;
        let card = &mut self.seats.get_mut(index)?.card;
        let message = card.stage.read(json, now_ms)?;
        match message {
            FromFrame::Pong => self.watchdog.answered(id),
            FromFrame::Engaged { gesture } if card.engage(gesture) => {
                self.focus.place = Place::Widget(id);
                card.mark().into_iter().for_each(|mark| self.watchdog.suspect(id, mark));
            }
            FromFrame::Focused => {
                let arrival = self.focus.arrival_in(id, now_ms);
                card.consent.focus_stolen = arrival != Arrival::Invited;
                if arrival == Arrival::StolenFromTypist {
                    card.effects.push(Effect::ReturnFocus);
                }
            }
            message => card.receive(message, attachment),
        }
        Some(())
    }

    fn share_frames(&mut self, now_ms: u64) {
        let claims: Vec<Claim> = self.seats.iter().map(|seat| seat.card.claim()).collect();
        for (seat, granted) in self.seats.iter_mut().zip(allot(&claims)) {
            let mounted = granted && self.recovery_ms.is_none();
            if mounted != seat.card.stage.is_mounted() {
                seat.card.set_mounted(mounted);
                seat.card.advance(now_ms);
                seat.is_stale = true;
            }
        }
    }

    fn pass_turn(&mut self, now_ms: u64) {
        let is_taken = |(id, end_ms)| now_ms < end_ms && self.phase(id) == Some(&Phase::Starting);
        if self.turn.is_some_and(is_taken) {
            return;
        }
        self.turn = None;
        // One that outlasts its turn without a word stays the suspect.
        let is_silent = self.suspects_silence().is_some_and(Silence::is_overdue);
        let waiting = self.seats.iter_mut().filter(|seat| seat.card.wants_turn());
        if let Some(seat) = waiting.min_by_key(|seat| !seat.card.standing.visible) {
            let card = &mut seat.card;
            card.start(now_ms);
            card.advance(now_ms);
            if let Some(mark) = card.mark().filter(|_| !is_silent) {
                self.watchdog.suspect(card.id, mark);
            }
            self.watchdog.check_soon(now_ms);
            self.turn = Some((card.id, now_ms + TURN_MS));
            seat.is_stale = true;
        }
    }

    /// Counts checks and not time, because a hidden tab's timers are slowed.
    fn check(&mut self, now_ms: u64) {
        for seat in self.seats.iter_mut().filter(|seat| seat.card.phase.is_live()) {
            seat.card.stage.ping(now_ms);
            seat.is_stale = true;
            self.watchdog.check_soon(now_ms);
        }
        self.watchdog.end_check(self.suspects_silence());
    }

    /// Only dropping every widget frame ends the process that they share.
    fn recover(&mut self, now_ms: u64) {
        if let Some(card) = self.watchdog.close_case().and_then(|id| self.touch(id)) {
            card.stop();
        }
        self.recovery_ms = Some(now_ms + RECOVERY_MS);
    }

    fn suspects_silence(&self) -> Option<Silence> {
        let stage = &self.card(self.watchdog.suspected()?)?.stage;
        stage.is_mounted().then(|| stage.silence())
    }

    fn index(&self, id: CardId) -> Option<usize> {
        self.seats.binary_search_by_key(&id, |seat| seat.card.id).ok()
    }

    fn card(&self, id: CardId) -> Option<&Card> {
        self.seats.get(self.index(id)?).map(|seat| &seat.card)
    }

    fn touch(&mut self, id: CardId) -> Option<&mut Card> {
        let index = self.index(id)?;
        let seat = self.seats.get_mut(index)?;
        seat.is_stale = true;
        Some(&mut seat.card)
    }
}
