//! Holds the page's cards. It gives them each event with the time, and has their effects performed.
//!
//! Effects wait for a microtask, and are performed with nothing borrowed, so a host's listener may
//! do what it likes to any card.

use crate::browser::WebBrowser;
use crate::glue::Glue;
use crate::mount::Mount;
use crate::observers::{Observers, PageChange};
use crate::sender::EventSender;
use crate::tasks;
use gloo_timers::callback::Timeout;
use inlay_card::{CardId, Event, Page, PageEvent};
use inlay_core::arguments::Tool;
use leptos::prelude::window;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, HtmlElement};

thread_local! {
    static PAGE: RefCell<Page> = RefCell::new(Page::new(Rc::new(WebBrowser { element_of }), now_ms()));
    static MOUNTS: RefCell<BTreeMap<CardId, Rc<Mount>>> = const { RefCell::new(BTreeMap::new()) };
    static OBSERVERS: Option<Observers> = Observers::start(page_changed);
    static IS_SETTLING: Cell<bool> = const { Cell::new(false) };
    /// When it fires.
    static TIMER: Cell<Option<(u64, Timeout)>> = const { Cell::new(None) };
}

pub fn with_page<T>(action: impl FnOnce(&mut Page) -> T) -> Option<T> {
    PAGE.with(|page| page.try_borrow_mut().ok().map(|mut page| action(&mut page)))
}

pub fn join(
    number: u32,
    tool: Tool,
    element: HtmlElement,
    root: HtmlElement,
    glue: Glue,
) -> CardId {
    let card = with_page(|page| page.join(number, tool)).unwrap_or_default();
    OBSERVERS.with(|observers| observers.iter().for_each(|all| all.observe(&element)));
    let mount = Rc::new(Mount::new(element, root, glue, EventSender { card, handle }));
    MOUNTS.with_borrow_mut(|mounts| mounts.insert(card, mount.clone()));
    mount.configure();
    card
}

pub fn leave(card: CardId) {
    // While it still has its element, which has the store.
    for task in with_page(|page| page.leave(card)).into_iter().flatten() {
        tasks::store(task, EventSender { card, handle });
    }
    if let Some(mount) = MOUNTS.with_borrow_mut(|mounts| mounts.remove(&card)) {
        OBSERVERS.with(|observers| observers.iter().for_each(|all| all.unobserve(&mount.element)));
    }
    settle_soon();
}

pub fn configure(card: CardId) {
    mount(card).iter().for_each(|mount| mount.configure());
}

pub fn handle(card: CardId, event: Event<'_>) {
    change_page(|page| page.handle(card, event, now_ms()));
}

pub fn change_page(change: impl FnOnce(&mut Page)) {
    with_page(change);
    settle_soon();
}

fn page_changed(change: PageChange) {
    match change {
        PageChange::Page(
            event @ (PageEvent::Hidden(_) | PageEvent::Closing | PageEvent::Printed),
        ) => {
            change_page(|page| page.notice(event, now_ms()));
        }
        PageChange::Page(event) => _ = with_page(|page| page.notice(event, now_ms())),
        PageChange::Theme => {
            with_page(|page| page.in_reach()).into_iter().flatten().for_each(configure);
        }
        PageChange::Visible(element, is_inside) => {
            card_of(&element).into_iter().for_each(|card| handle(card, Event::Visible(is_inside)));
        }
        PageChange::Resized(element) => {
            card_of(&element).into_iter().for_each(|card| handle(card, Event::Resized));
        }
        PageChange::Near(element, is_inside) => {
            let Some(card) = card_of(&element) else { return };
            handle(card, Event::Near(is_inside));
            // A card that was far away has missed any change of theme.
            if is_inside {
                configure(card);
            }
        }
    }
}

fn settle_soon() {
    if !IS_SETTLING.replace(true) {
        spawn_local(async { settle() });
    }
}

fn settle() {
    IS_SETTLING.set(false);
    let now_ms = now_ms();
    let settled = with_page(|page| (page.settle(now_ms), page.deadline_ms()));
    let (effects, deadline_ms) = settled.unwrap_or_default();
    deadline_ms.into_iter().for_each(|at_ms| wake_by(at_ms, now_ms));
    for (card, effect) in effects {
        if let Some(mount) = mount(card) {
            mount.perform(effect);
        }
    }
}

/// A stream moves its deadline with each delta, so an earlier timer is left to fire.
fn wake_by(at_ms: u64, now_ms: u64) {
    let earlier = TIMER.take().filter(|(set_ms, _)| *set_ms <= at_ms);
    TIMER.set(earlier.or_else(|| {
        let delay_ms = at_ms.saturating_sub(now_ms).min(i32::MAX as u64) as u32;
        let wake = || {
            spawn_local(async {
                TIMER.take();
                settle();
            });
        };
        Some((at_ms, Timeout::new(delay_ms, wake)))
    }));
}

pub fn now_ms() -> u64 {
    window().performance().map_or(0, |clock| clock.now() as u64)
}

fn mount(card: CardId) -> Option<Rc<Mount>> {
    MOUNTS.with_borrow(|mounts| mounts.get(&card).cloned())
}

fn element_of(card: CardId) -> Option<(HtmlElement, Glue)> {
    mount(card).map(|mount| (mount.element.clone(), mount.glue.clone()))
}

fn card_of(element: &Element) -> Option<CardId> {
    MOUNTS.with_borrow(|mounts| {
        mounts.values().find(|mount| *mount.element == *element).map(|mount| mount.sender.card)
    })
}
