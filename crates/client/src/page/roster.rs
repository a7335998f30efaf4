//! Decides which cards have frames. Each pair costs about 2.5 MB and 40 ms, so a long conversation
//! cannot have them all.

use crate::card::Need;
use gloo_timers::callback::Timeout;
use inlay_core::limits::LIVE_CARDS;
use std::cell::Cell;
use wasm_bindgen_futures::spawn_local;

thread_local! {
    static SCHEDULED: Cell<bool> = const { Cell::new(false) };
}

pub fn is_rebalancing() -> bool {
    SCHEDULED.get()
}

pub fn rebalance_soon() {
    if !SCHEDULED.replace(true) {
        spawn_local(async { rebalance() });
    }
}

/// Drops every frame, and mounts none until the pause is over.
pub fn unmount_all_for(pause_ms: u32) {
    SCHEDULED.set(true);
    for card in super::cards() {
        card.act(|card| card.set_mounted(false));
    }
    Timeout::new(pause_ms, rebalance).forget();
}

fn rebalance() {
    SCHEDULED.set(false);
    let cards = super::cards();
    let claims: Vec<_> =
        cards.iter().map(|card| card.read(|card| (card.need(), card.stage.is_some()))).collect();
    let all_fit = cards.len() <= LIVE_CARDS;
    let mut mounted = vec![false; cards.len()];
    let mut room = LIVE_CARDS;
    for need in [Need::Visible, Need::Fresh, Need::WorkedIn, Need::Near, Need::Idle] {
        // Among equals, frames that exist are kept, and then the newest cards get theirs.
        for has_frames in [true, false] {
            for (claim, mounted) in claims.iter().zip(&mut mounted).rev() {
                let wanted = has_frames || all_fit || need != Need::Idle;
                if *claim == Some((need, has_frames))
                    && wanted
                    && (room > 0 || need == Need::Visible)
                {
                    *mounted = true;
                    room = room.saturating_sub(1);
                }
            }
        }
    }
    for (card, mounted) in cards.iter().zip(mounted) {
        card.act(move |card| card.set_mounted(mounted));
    }
}
