//! All the cards on a page, and what they share: the budget of frames, the turn to start, the
//! watch for hangs and the user's focus.

mod blame;
mod focus;
mod watchdog;

use crate::action::Action;
use crate::browser::{Browser, CardId};
use crate::card::{Card, Showing, Stall};
use crate::effect::Effect;
use crate::event::{Attachment, Event, PageEvent};
use crate::phase::{Hold, Phase};
use crate::roster::{Claim, Need, allot};
use crate::storage::marks::Note;
use crate::storage::records::Records;
use blame::{Hang, Pulse, judge};
use focus::{Arrival, Focus, Place};
use inlay_core::arguments::Tool;
use inlay_core::limits::{LONG_SOURCE_BYTES, TURN_MS};
use inlay_core::wire::{FromFrame, ToFrame};
use std::collections::BTreeMap;
use std::rc::Rc;
use watchdog::Watchdog;

/// Chromium gives new frames the hung process until it has killed it.
const RECOVERY_MS: u64 = 1500;
/// Long enough for the tab that this one was duplicated from to make a check.
const INQUIRY_MS: u64 = 2500;
const FRAME_MS: u32 = 16;

struct Seat {
    card: Card,
    showing: Showing,
    pulse: Pulse,
    /// Something has happened to it since the page last settled.
    is_stale: bool,
}

pub struct Page {
    browser: Rc<dyn Browser>,
    /// Ids only grow, so the oldest card comes first.
    seats: BTreeMap<CardId, Seat>,
    last_id: u32,
    /// Widgets start one at a time, so that a hang points at its cause. This one's turn, and its end.
    turn: Option<(CardId, u64)>,
    /// After a hang, no card has frames until this time.
    recovery_ms: Option<u64>,
    /// It is judged when the recovery ends.
    note: Option<Note>,
    hang: Option<Hang>,
    had_unexplained_hang: bool,
    /// How many entries the widgets have announced.
    entries: u64,
    watchdog: Watchdog,
    focus: Focus,
    records: Records,
}

impl Page {
    /// Here and below, `now_ms` is from a clock that never goes back.
    pub fn new(browser: Rc<dyn Browser>, now_ms: u64) -> Self {
        let note = Note::take(&*browser);
        let wait_ms = |note: &Note| if note.accuses() { INQUIRY_MS } else { RECOVERY_MS };
        Self {
            watchdog: Watchdog::new(browser.clone(), now_ms),
            browser,
            seats: BTreeMap::new(),
            last_id: 0,
            turn: None,
            recovery_ms: note.as_ref().map(|note| now_ms + wait_ms(note)),
            note,
            hang: None,
            had_unexplained_hang: false,
            entries: 0,
            focus: Focus::default(),
            records: Records::default(),
        }
    }

    pub fn join(&mut self, tool: Tool) -> CardId {
        self.last_id += 1;
        let id = CardId(self.last_id);
        let card = Card::new(id, tool, self.browser.clone());
        self.seats.insert(
            id,
            Seat { card, showing: Showing::default(), pulse: Pulse::default(), is_stale: true },
        );
        id
    }

    pub fn leave(&mut self, id: CardId) {
        if let Some(mut seat) = self.seats.remove(&id) {
            self.records.write(&mut seat.card.record, &*self.browser);
        }
    }

    /// Notes an event. Nothing shows until [`Page::settle`], so a burst of them draws once.
    pub fn handle(&mut self, id: CardId, event: Event<'_>, now_ms: u64) {
        let Some(seat) = self.seats.get_mut(&id) else { return };
        // An animation announces every frame, which changes nothing that shows.
        seat.is_stale |= !matches!(event, Event::Entered | Event::Returned { .. });
        let card = &mut seat.card;
        match event {
            Event::Configured(options, look) => card.configure(options, look),
            Event::Input(input) => card.take(input, now_ms),
            Event::Visible(visible) => card.standing.visible = visible,
            Event::Near(near) => card.standing.near = near,
            Event::MountRefused => card.mount_refused(),
            Event::ShellLoaded => card.stage.loaded(now_ms),
            Event::Diagnosed(diagnosis) => card.diagnosed(diagnosis),
            Event::Message { json, attachment } => _ = self.hear(id, json, attachment, now_ms),
            Event::Entered => {
                self.entries += 1;
                seat.pulse.announce(Some(self.entries));
            }
            Event::Returned { after_ms } => {
                seat.pulse.announce(None);
                self.watchdog.returned(id, after_ms.into(), now_ms);
            }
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
            PageEvent::Closing => self.close(now_ms),
            PageEvent::Framed => self.focus.is_framed = true,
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
        if let Some(note) = self.note.take_if(|_| has_recovered) {
            note.judge(&*self.browser);
        }
        for seat in self.seats.values_mut() {
            let is_due = seat.card.deadline_ms().is_some_and(|at_ms| now_ms >= at_ms);
            seat.is_stale |= is_due || has_recovered;
            if seat.is_stale {
                seat.card.advance(now_ms);
                if self.note.is_none() && seat.card.recall_hang() {
                    seat.card.advance(now_ms);
                }
            }
        }
        self.share_frames(now_ms);
        if self.watchdog.begin_check(now_ms) {
            self.check(now_ms);
        }
        self.pass_turn(now_ms);

        let hang = judge(self.seats.values().map(|seat| (&seat.card, &seat.pulse)));
        let is_news = std::mem::replace(&mut self.hang, hang) != hang;
        let unseen = self.culprit().filter(|card| card.claim().need != Need::Visible);
        let unseen = unseen.map(|card| card.title().to_owned());

        let mut effects = Vec::new();
        for Seat { card, showing, is_stale, .. } in self.seats.values_mut() {
            if std::mem::take(is_stale) || is_news {
                let stall = hang.filter(|_| card.is_silent()).and_then(|hang| match hang {
                    Hang::CausedBy(id) if id == card.id => Some(Stall::Own),
                    Hang::CausedBy(_) => unseen.as_deref().map(Stall::Behind),
                    Hang::Unexplained => Some(Stall::Unexplained),
                });
                self.records.write(&mut card.record, &*self.browser);
                showing.update(card, self.recovery_ms.is_some(), stall);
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
        self.seats.values().map(|seat| seat.card.deadline_ms()).chain(own).flatten().min()
    }

    pub fn phase(&self, id: CardId) -> Option<&Phase> {
        self.card(id).map(|card| &card.phase)
    }

    /// The cards that follow a change of theme at once. The rest catch up when they come near.
    pub fn in_reach(&self) -> Vec<CardId> {
        let cards = self.seats.values().map(|seat| &seat.card);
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
        let Seat { card, pulse, .. } = self.seats.get_mut(&id)?;
        let message = card.stage.read(json, now_ms)?;
        match message {
            FromFrame::Pong => self.watchdog.answered(id),
            FromFrame::Starting => {
                self.entries += 1;
                *pulse = Pulse::starting(self.entries);
            }
            FromFrame::Repeated => card.consent.repeat(),
            FromFrame::Engaged { gesture: Some(gesture) } if card.engage(gesture) => {
                self.focus.place = Place::Widget(id);
                if card.phase.is_live() {
                    self.watchdog.suspect(id, card.mark());
                }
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
        let claims: Vec<Claim> = self.seats.values().map(|seat| seat.card.claim()).collect();
        for (seat, granted) in self.seats.values_mut().zip(allot(&claims)) {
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
        let is_silent = self.suspect().is_some_and(Card::is_silent);
        let waiting = self.seats.values_mut().filter(|seat| seat.card.wants_turn());
        if let Some(seat) = waiting.min_by_key(|seat| !seat.card.standing.visible) {
            let card = &mut seat.card;
            card.start();
            card.advance(now_ms);
            seat.pulse = Pulse::default();
            if !is_silent {
                self.watchdog.suspect(card.id, card.mark());
            }
            self.watchdog.check_soon(now_ms);
            self.turn = Some((card.id, now_ms + TURN_MS));
            seat.is_stale = true;
        }
    }

    /// Counts checks and not time, since the clock runs on through a sleep or a stall of the page.
    fn check(&mut self, now_ms: u64) {
        for seat in self.seats.values_mut().filter(|seat| seat.card.phase.is_live()) {
            // A hidden tab's frames may be given no time to answer in.
            if self.watchdog.is_hidden() {
                seat.card.stage.send(&ToFrame::Ping);
            } else {
                seat.card.stage.ping();
                seat.pulse.count_check();
            }
            seat.is_stale = true;
            self.watchdog.check_soon(now_ms);
        }
        if !self.suspect().is_some_and(|card| card.phase.is_live()) {
            self.watchdog.acquit();
        }
    }

    /// Only dropping every widget frame ends the process that they share.
    fn recover(&mut self, now_ms: u64) {
        let Some(hang) = self.hang else { return };
        for Seat { card, is_stale, .. } in self.seats.values_mut() {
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
        self.watchdog.acquit();
        self.recovery_ms = Some(now_ms + RECOVERY_MS);
    }

    /// A reload during a hang is the user's other way to stop it.
    fn close(&mut self, now_ms: u64) {
        let staller = self.watchdog.staller(now_ms).and_then(|id| self.card(id));
        self.culprit().or(staller).into_iter().for_each(Card::remember_hang);
        self.watchdog.answer_copies();
        self.watchdog.acquit();
        if self.seats.values().any(|seat| seat.card.is_silent()) {
            Note::write_blank(&*self.browser);
        }
    }

    fn culprit(&self) -> Option<&Card> {
        if let Hang::CausedBy(id) = self.hang? { self.card(id) } else { None }
    }

    fn suspect(&self) -> Option<&Card> {
        self.card(self.watchdog.suspected()?)
    }

    fn card(&self, id: CardId) -> Option<&Card> {
        self.seats.get(&id).map(|seat| &seat.card)
    }
}
