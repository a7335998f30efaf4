//! All the cards on a page, and what they share: the budget of frames, the start-up slot, the
//! watch for hangs and the user's focus.

mod blame;
mod focus;
mod recovery;
mod turns;
mod versions;
mod watchdog;

use crate::action::Action;
use crate::browser::{Browser, CardId};
use crate::card::{AfterFlush, Card, Presenter, Stall};
use crate::effect::{Effect, StoreTask};
use crate::event::{Attachment, Event, PageEvent};
use crate::frame_priority::FramePriority;
use crate::phase::{Hold, Phase};
use crate::storage::hangs::SuspectNote;
use crate::storage::records::{Owner, Unwritten};
use blame::{Hang, Heartbeat, judge};
use focus::{Arrival, Focus, Place};
use inlay_core::arguments::Tool;
use inlay_core::limits::{DRAW_INTERVAL_MS, PRINT_AGAIN_MS};
use inlay_core::wire::FromFrame;
use recovery::RECOVERY_MS;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use watchdog::Watchdog;

/// Long enough for the tab that this one was duplicated from to make a check.
const DUPLICATE_TAB_MS: u64 = 2500;

struct PageCard {
    card: Card,
    presenter: Presenter,
    heartbeat: Heartbeat,
    /// Something has happened to it since the page last settled.
    is_stale: bool,
    /// When it was last given some of its call.
    input_ms: u64,
}

pub struct Page {
    browser: Rc<dyn Browser>,
    /// Ids only grow, so the oldest card comes first.
    cards: BTreeMap<CardId, PageCard>,
    last_id: u32,
    /// Since the page last settled.
    has_lost_card: bool,
    /// Widgets start one at a time, so that a hang points at its cause. This is the one that is
    /// starting, and when it must give way.
    start_slot: Option<(CardId, u64)>,
    /// After a hang, no card has frames until this time.
    recovery_ms: Option<u64>,
    /// A print cannot wait for frames. So after one, every card has them until this time, for the next.
    print_again_ms: Option<u64>,
    /// It is judged when the recovery ends.
    last_suspect: Option<SuspectNote>,
    hang: Option<Hang>,
    had_unexplained_hang: bool,
    /// How many times the widgets have announced that their code is about to run.
    code_runs: u64,
    watchdog: Watchdog,
    focus: Focus,
    unwritten: Rc<RefCell<Unwritten>>,
    /// The card whose `confirm` or `prompt` is holding up every widget.
    dialog: Option<CardId>,
}

impl Page {
    /// Here and below, `now_ms` is from a clock that never goes back.
    pub fn new(browser: Rc<dyn Browser>, now_ms: u64) -> Self {
        let note = SuspectNote::take(&*browser);
        let wait_ms =
            |note: &SuspectNote| if note.names_a_widget() { DUPLICATE_TAB_MS } else { RECOVERY_MS };
        Self {
            watchdog: Watchdog::new(browser.clone(), now_ms),
            browser,
            cards: BTreeMap::new(),
            last_id: 0,
            has_lost_card: false,
            start_slot: None,
            recovery_ms: note.as_ref().map(|note| now_ms + wait_ms(note)),
            print_again_ms: None,
            last_suspect: note,
            hang: None,
            had_unexplained_hang: false,
            code_runs: 0,
            focus: Focus::default(),
            unwritten: Rc::default(),
            dialog: None,
        }
    }

    /// `element` is the same number each time that one element is attached.
    pub fn join(&mut self, element: u32, tool: Tool) -> CardId {
        self.last_id += 1;
        let id = CardId(self.last_id);
        let card = Card::new(id, element, tool, self.browser.clone(), self.unwritten.clone());
        self.cards.insert(
            id,
            PageCard {
                card,
                presenter: Presenter::default(),
                heartbeat: Heartbeat::default(),
                is_stale: true,
                input_ms: 0,
            },
        );
        id
    }

    /// Returns the card's last writes.
    pub fn leave(&mut self, id: CardId) -> Vec<StoreTask> {
        let Some(PageCard { mut card, .. }) = self.cards.remove(&id) else { return Vec::new() };
        self.has_lost_card = true;
        card.write_now();
        let task = |effect| if let Effect::Store(task) = effect { Some(task) } else { None };
        card.effects.into_iter().filter_map(task).collect()
    }

    /// Nothing can attach this element again.
    pub fn forget_element(&mut self, element: u32) {
        self.unwritten.borrow_mut().forget(|owner| *owner == Owner::Element(element));
    }

    /// The app is removing the records whose `widget-id` starts so. No card may write one back.
    pub fn forget_work(&mut self, id_start: &str) {
        self.unwritten.borrow_mut().forget(|owner| owner.has_id_starting(id_start));
        self.change_cards(|owner| owner.has_id_starting(id_start), Card::forget_record);
    }

    /// Some card has set this widget's sharing switch, perhaps in another tab.
    pub fn note_switch(&mut self, widget_id: &str) {
        self.change_cards(|owner| *owner == Owner::Id(widget_id.to_owned()), Card::announce_values);
    }

    fn change_cards(&mut self, is_chosen: impl Fn(&Owner) -> bool, change: fn(&mut Card)) {
        for item in self.cards.values_mut().filter(|item| is_chosen(&item.card.owner())) {
            change(&mut item.card);
            item.is_stale = true;
        }
    }

    /// Notes an event. Nothing shows until [`Page::settle`], so a burst of them draws once.
    pub fn handle(&mut self, id: CardId, event: Event<'_>, now_ms: u64) {
        let Some(item) = self.cards.get_mut(&id) else { return };
        // An animation announces every frame, which changes nothing that shows.
        item.is_stale |= match event {
            Event::CodeStarted | Event::CodeReturned { .. } => false,
            Event::Resized => item.card.phase == Phase::Held(Hold::Hidden),
            _ => true,
        };
        let card = &mut item.card;
        match event {
            Event::Configured(options, theme) => card.configure(options, theme),
            Event::Input(input) => {
                card.take(input, now_ms);
                item.input_ms = now_ms;
            }
            Event::Visible(visible) => card.priority_factors.visible = visible,
            Event::Near(near) => card.priority_factors.near = near,
            Event::Resized => {}
            Event::MountRefused => card.mount_refused(),
            Event::ShellLoaded => card.shell.loaded(now_ms),
            Event::ShellDetached => card.shell.detached(),
            Event::Diagnosed(diagnosis) => card.diagnosed(diagnosis),
            Event::Message { json, attachment } => _ = self.receive(id, json, attachment, now_ms),
            Event::CodeStarted => {
                self.code_runs += 1;
                item.heartbeat.announce(Some(self.code_runs));
            }
            Event::CodeReturned { after_ms } => {
                item.heartbeat.announce(None);
                self.watchdog.returned(id, after_ms.into(), now_ms);
            }
            Event::Finished(task, outcome) => card.finished(task, outcome),
            Event::Dialog { is_open } => {
                self.dialog = is_open.then_some(id);
                // Where the page waits with its widgets, the checks that it missed are no stall.
                self.watchdog.due_ms = self.watchdog.due_ms.map(|_| now_ms);
            }
            Event::Drafted(text) => card.draft_answer(text),
            Event::Pointed(pointed) => card.point(pointed),
            Event::DraftedQuestion(text) => card.draft_question(text),
            Event::Shared(is_on) => card.set_sharing(is_on),
            Event::Reserved(height) => card.reserve(height),
            Event::ValuesAsked(request) => card.after_flush(AfterFlush::Values(request)),
            Event::Stored(owner, stored) => card.stored(&owner, stored),
            Event::Acted(action) => {
                card.perform(action);
                if matches!(action, Action::Confirm | Action::Cancel) {
                    self.focus.given_back = Some(id);
                }
                if action == Action::Stop {
                    self.recover(now_ms);
                }
            }
        }
    }

    pub fn notice(&mut self, event: PageEvent, now_ms: u64) {
        // A page that is out of sight may be ended with no further event.
        if matches!(event, PageEvent::Hidden(true) | PageEvent::Closing) {
            self.change_cards(|_| true, Card::write_now);
            self.unwritten.borrow().leave_for_next_page(&*self.browser);
        }
        match event {
            PageEvent::Hidden(is_hidden) => self.watchdog.set_hidden(is_hidden, now_ms),
            PageEvent::Closing => self.close(now_ms),
            PageEvent::Printed => self.print_again_ms = Some(now_ms + PRINT_AGAIN_MS),
            PageEvent::Framed => self.focus.is_framed = true,
            PageEvent::KeyPressed { is_tab } => {
                (self.focus.last_key, self.focus.given_back) = (Some((now_ms, is_tab)), None);
            }
            PageEvent::FocusLeft { a_field: true } => self.focus.place = Place::Field,
            PageEvent::FocusLeft { .. } | PageEvent::PointerPressed => {
                self.focus.place = Place::Nowhere;
            }
        }
    }

    /// Works out all that follows from the events so far, and from the time.
    pub fn settle(&mut self, now_ms: u64) -> Vec<(CardId, Effect)> {
        let has_recovered = self.recovery_ms.take_if(|until_ms| now_ms >= *until_ms).is_some();
        if let Some(note) = self.last_suspect.take_if(|_| has_recovered) {
            note.judge(&*self.browser);
        }
        for item in self.cards.values_mut() {
            let is_due = item.card.deadline_ms().is_some_and(|at_ms| now_ms >= at_ms);
            item.is_stale |= is_due || has_recovered;
            if item.is_stale {
                item.card.advance(now_ms);
                if self.last_suspect.is_none() && item.card.recall_hang() {
                    item.card.advance(now_ms);
                }
            }
        }
        self.note_retries();
        self.note_versions(now_ms);
        self.share_frames(now_ms);
        if self.watchdog.begin_check(now_ms) {
            self.check(now_ms);
        }
        self.start_next_widget(now_ms);

        let hang = judge(self.cards.values().map(|item| (&item.card, &item.heartbeat)));
        let is_news = std::mem::replace(&mut self.hang, hang) != hang;
        let unseen =
            self.culprit().filter(|card| card.frame_request().priority != FramePriority::Visible);
        let unseen = unseen.map(|card| card.title().to_owned());

        let mut effects = Vec::new();
        for PageCard { card, presenter, is_stale, .. } in self.cards.values_mut() {
            if std::mem::take(is_stale) || is_news {
                let stall = hang.filter(|_| card.is_silent()).and_then(|hang| match hang {
                    Hang::CausedBy(id) if id == card.id => Some(Stall::Own),
                    Hang::CausedBy(_) => unseen.as_deref().map(Stall::Behind),
                    Hang::Unexplained => Some(Stall::Unexplained),
                });
                presenter.update(card, self.recovery_ms.is_some(), stall);
                for effect in card.shell.effects.drain(..).chain(card.effects.drain(..)) {
                    effects.push((card.id, effect));
                }
            }
        }
        effects
    }

    /// When to settle again, if no event comes first.
    pub fn deadline_ms(&self) -> Option<u64> {
        let slot_ms = self.start_slot.map(|(_, end_ms)| end_ms);
        let own = [self.recovery_ms, self.print_again_ms, self.watchdog.due_ms, slot_ms];
        self.cards.values().map(|item| item.card.deadline_ms()).chain(own).flatten().min()
    }

    pub fn phase(&self, id: CardId) -> Option<&Phase> {
        self.card(id).map(|card| &card.phase)
    }

    /// The cards that follow a change of theme at once. The rest catch up when they come near.
    pub fn in_reach(&self) -> Vec<CardId> {
        let cards = self.cards.values().map(|item| &item.card);
        cards.filter(|card| card.is_in_reach()).map(|card| card.id).collect()
    }

    /// Whether a snapshot may give only the new end of the card's source.
    pub fn can_extend(&self, id: CardId) -> bool {
        self.card(id).is_some_and(|card| card.call.can_extend())
    }

    /// How long a stream's input may wait for more; `None` if it should show at once.
    pub fn burst_ms(&self, id: CardId, now_ms: u64) -> Option<u32> {
        let item = self.cards.get(&id).filter(|item| item.card.phase == Phase::Streaming)?;
        Some((item.input_ms + DRAW_INTERVAL_MS).saturating_sub(now_ms) as u32)
    }

    fn receive(
        &mut self,
        id: CardId,
        json: &str,
        attachment: Attachment,
        now_ms: u64,
    ) -> Option<()> {
        let PageCard { card, heartbeat, .. } = self.cards.get_mut(&id)?;
        let message = card.shell.read(json, now_ms)?;
        match message {
            FromFrame::Pong => self.watchdog.answered(id),
            FromFrame::Starting => {
                self.dialog.take_if(|asker| *asker == id);
                self.code_runs += 1;
                *heartbeat = Heartbeat::starting(self.code_runs);
            }
            FromFrame::Repeated => card.consent.repeat(),
            FromFrame::Engaged { gesture: Some(gesture) } if card.engage(gesture) => {
                self.focus.place = Place::Widget(id);
                if card.phase.is_live() {
                    self.watchdog.suspect(id, card.widget_hash());
                }
            }
            FromFrame::Focused => {
                let arrival = self.focus.arrive_in(id, now_ms);
                card.consent.focus_stolen = arrival != Arrival::Invited;
                if arrival == Arrival::StolenFromTypist {
                    card.effects.push(Effect::ReturnFocus);
                }
            }
            message => card.receive(message, attachment),
        }
        Some(())
    }

    fn note_retries(&mut self) {
        let mut next: Option<&Card> = None;
        for PageCard { card, is_stale, .. } in self.cards.values_mut().rev() {
            let is_retried = next.is_some_and(|next| card.is_retried_by(next));
            *is_stale |= std::mem::replace(&mut card.is_retried, is_retried) != is_retried;
            next = Some(card);
        }
    }

    fn note_versions(&mut self, now_ms: u64) {
        // A delta of a stream changes no version.
        let is_news = |item: &PageCard| item.is_stale && item.card.phase != Phase::Streaming;
        let may_change =
            std::mem::take(&mut self.has_lost_card) || self.cards.values().any(is_news);
        if may_change && versions::settle(&mut self.cards) {
            let stale = self.cards.values_mut().filter(|item| item.is_stale);
            stale.for_each(|item| item.card.advance(now_ms));
        }
    }

    fn card(&self, id: CardId) -> Option<&Card> {
        self.cards.get(&id).map(|item| &item.card)
    }
}
