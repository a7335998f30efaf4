//! Decides which cards have frames, and which widget starts next.

use super::blame::Heartbeat;
use super::{Page, PageCard};
use crate::card::Card;
use crate::frame_priority::{FramePriority, FrameRequest, allocate_frames};
use crate::phase::Phase;
use inlay_core::limits::{LIVE_CARDS, START_SLOT_MS};

impl Page {
    pub(super) fn share_frames(&mut self, now_ms: u64) {
        self.print_again_ms.take_if(|until_ms| now_ms >= *until_ms);
        let budget = self.print_again_ms.map_or(LIVE_CARDS, |_| usize::MAX);
        let requests: Vec<FrameRequest> =
            self.cards.values().map(|item| item.card.frame_request()).collect();
        // All frames share a thread, and a card that grows may push the next ones out of reach.
        let is_opening = |item: &PageCard| item.card.is_opening() && item.card.is_seen();
        let must_wait = self.print_again_ms.is_none() && self.cards.values().any(is_opening);
        let granted = requests.iter().zip(allocate_frames(&requests, budget));
        for (item, (request, granted)) in self.cards.values_mut().zip(granted) {
            let may_open = request.priority >= FramePriority::Fresh || !must_wait;
            let mounted = granted && (request.has_frames || may_open) && self.recovery_ms.is_none();
            if mounted != item.card.shell.is_mounted() {
                item.card.set_mounted(mounted);
                item.card.advance(now_ms);
                item.is_stale = true;
            }
        }
    }

    pub(super) fn start_next_widget(&mut self, now_ms: u64) {
        let is_taken = |(id, end_ms)| now_ms < end_ms && self.phase(id) == Some(&Phase::Starting);
        if self.start_slot.is_some_and(is_taken) {
            return;
        }
        self.start_slot = None;
        // One that outlasts its slot without a word stays the suspect.
        let is_silent = self.suspect().is_some_and(Card::is_silent);
        let waiting = self.cards.values_mut().filter(|item| item.card.is_waiting_to_start());
        if let Some(item) = waiting.min_by_key(|item| !item.card.priority_factors.visible) {
            let card = &mut item.card;
            card.start();
            card.advance(now_ms);
            item.heartbeat = Heartbeat::default();
            if !is_silent {
                self.watchdog.suspect(card.id, card.widget_hash());
            }
            self.watchdog.check_soon(now_ms);
            self.start_slot = Some((card.id, now_ms + START_SLOT_MS));
            item.is_stale = true;
        }
    }
}
