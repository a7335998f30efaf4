//! Notices a widget that never yields, and keeps it from starting again unasked.
//!
//! Widgets share one thread, so a hang silences them all and the culprit has to be inferred: it is
//! the one that started, or was used, last. They start one at a time to keep that exact. In Firefox
//! and WebKit the page hangs too and can record nothing, so the suspect is written down beforehand.

use super::{roster, storage};
use crate::card::{Card, Handle};
use crate::now_ms;
use crate::stage::Stage;
use gloo_timers::callback::Timeout;
use inlay_core::limits::HANG_CHECKS;
use inlay_core::wire::ToFrame;
use leptos::prelude::{document, window};
use std::cell::{Cell, RefCell};
use std::hash::{DefaultHasher, Hasher};
use wasm_bindgen_futures::spawn_local;

const CHECK_MS: u32 = 1000;
/// Chromium gives new frames the hung process until it has killed it.
const RECOVERY_MS: u32 = 1500;
const MARKS_KEPT: usize = 32;
/// In local storage: the sources that hung.
const HUNG_KEY: &str = "inlay:hung";
/// In session storage: the suspect, until it proves innocent or the page closes in good order.
const SUSPECT_KEY: &str = "inlay:suspect";

struct Suspect {
    card: Handle,
    mark: String,
    answers: u32,
    is_marked: bool,
    stalled: bool,
}

thread_local! {
    static STARTING: RefCell<Option<Handle>> = const { RefCell::new(None) };
    static SUSPECT: RefCell<Option<Suspect>> = const { RefCell::new(None) };
    /// Kept, because a forgotten timer's closure is never freed.
    static TIMER: Cell<Option<Timeout>> = const { Cell::new(None) };
    /// When the next check is due, while any widget is live.
    static DUE_MS: Cell<Option<u64>> = const { Cell::new(None) };
}

pub fn watch() {
    if let Some(mark) = storage::session().and_then(|session| session.get_item(SUSPECT_KEY).ok()?) {
        set_marked(&mark, true);
        write_suspect(None);
        roster::unmount_all_for(RECOVERY_MS);
    }
    // A timer that a hidden tab held back is no stall.
    super::listen(&window(), "visibilitychange", |_| {
        if !document().hidden() {
            DUE_MS.set(DUE_MS.get().map(|_| now_ms()));
        }
    });
    super::listen(&window(), "pagehide", |_| {
        let asked_at =
            suspect_card().and_then(|card| card.read(|card| card.stage.as_ref()?.asked_at_ms)?);
        note_stall();
        let stalled = SUSPECT.with_borrow(|suspect| suspect.as_ref().is_some_and(|s| s.stalled));
        if !stalled && !is_late(asked_at, 1) {
            write_suspect(None);
        }
    });
}

fn is_late(since_ms: Option<u64>, checks: u32) -> bool {
    since_ms.is_some_and(|since| now_ms() > since + u64::from(checks * CHECK_MS))
}

/// Where the page hangs with its widgets, a check that comes very late is the only sign.
fn note_stall() {
    if is_late(DUE_MS.get(), HANG_CHECKS) {
        SUSPECT.with_borrow_mut(|suspect| {
            suspect.iter_mut().for_each(|suspect| (suspect.stalled, suspect.answers) = (true, 0))
        });
    }
}

/// Hanging is a property of the source, whichever card shows it.
pub fn mark_of(source: &str) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(source.as_bytes());
    hasher.finish().to_string()
}

fn marks() -> String {
    storage::local().and_then(|local| local.get_item(HUNG_KEY).ok()?).unwrap_or_default()
}

pub fn is_marked(mark: &str) -> bool {
    marks().split(' ').any(|other| other == mark)
}

pub fn set_marked(mark: &str, hung: bool) {
    if let Some(local) = storage::local().filter(|_| is_marked(mark) != hung) {
        let marks = marks();
        let others = marks.split(' ').filter(|other| *other != mark);
        let kept: Vec<&str> =
            hung.then_some(mark).into_iter().chain(others).take(MARKS_KEPT).collect();
        _ = local.set_item(HUNG_KEY, &kept.join(" "));
    }
}

/// Whether the card may start its scripts now. If not, it is synced again when it may.
pub fn take_turn(card: &Handle, mark: &str) -> bool {
    let is_starting =
        |card: &Card| card.stage.as_ref().is_some_and(|s| s.live_revision().is_some() && !s.drawn);
    let other = STARTING.with_borrow(Clone::clone);
    let free = other.and_then(|other| other.read(is_starting)) != Some(true);
    if free {
        STARTING.set(Some(card.clone()));
        suspect(card, Some(mark));
        check_soon();
    }
    free
}

pub fn end_turn(card: &Handle) {
    if STARTING.with_borrow_mut(|starting| starting.take_if(|other| other.is(card))).is_some() {
        spawn_local(async {
            // Cards on screen go first.
            let (visible, hidden): (Vec<_>, Vec<_>) = super::cards()
                .into_iter()
                .partition(|card| card.read(|card| card.visible) == Some(true));
            visible.iter().chain(&hidden).for_each(|card| card.act(|_| ()));
        });
    }
}

pub fn suspect(card: &Handle, mark: Option<&str>) {
    if let Some(mark) = mark {
        write_suspect(Some(mark));
        SUSPECT.set(Some(Suspect {
            card: card.clone(),
            mark: mark.to_owned(),
            answers: 0,
            is_marked: false,
            stalled: false,
        }));
    }
}

pub fn answered(card: &Handle) {
    SUSPECT.with_borrow_mut(|suspect| {
        let Some(suspect) = suspect.as_mut().filter(|suspect| suspect.card.is(card)) else {
            return;
        };
        suspect.answers += 1;
        if std::mem::take(&mut suspect.is_marked) {
            set_marked(&suspect.mark, false);
        }
        if suspect.answers == 2 * HANG_CHECKS {
            write_suspect(None);
        }
    });
}

/// Only dropping every widget frame ends the process that they share.
pub fn free_frames() {
    write_suspect(None);
    if let Some(suspect) = SUSPECT.take() {
        suspect.card.act(Card::stop_hung);
    }
    roster::unmount_all_for(RECOVERY_MS);
}

fn suspect_card() -> Option<Handle> {
    SUSPECT.with_borrow(|suspect| suspect.as_ref().map(|suspect| suspect.card.clone()))
}

fn write_suspect(mark: Option<&str>) {
    _ = storage::session().map(|session| match mark {
        Some(mark) => session.set_item(SUSPECT_KEY, mark),
        None => session.remove_item(SUSPECT_KEY),
    });
}

fn check_soon() {
    if DUE_MS.get().is_none() {
        DUE_MS.set(Some(now_ms() + u64::from(CHECK_MS)));
        TIMER.set(Some(Timeout::new(CHECK_MS, check)));
    }
}

/// Counts checks and not time, because a hidden tab's timers are slowed.
fn check() {
    if !document().hidden() {
        note_stall();
    }
    DUE_MS.set(None);
    for card in super::cards() {
        if card.read(|card| card.stage.is_some()) == Some(true) {
            card.act(|card| {
                card.stage.iter_mut().filter(|stage| stage.live_revision().is_some()).for_each(ping)
            });
        }
    }
    let checks = suspect_card()
        .and_then(|card| card.read(|card| Some(card.stage.as_ref()?.unanswered_checks))?);
    SUSPECT.with_borrow_mut(|suspect| match (suspect, checks) {
        (Some(suspect), Some(checks)) if checks > HANG_CHECKS => {
            suspect.is_marked = true;
            set_marked(&suspect.mark, true);
        }
        (_, Some(_)) => {}
        (_, None) => write_suspect(None),
    });
}

fn ping(stage: &mut Stage) {
    stage.unanswered_checks += 1;
    stage.asked_at_ms.get_or_insert(now_ms());
    stage.send(&ToFrame::Ping);
    check_soon();
}
