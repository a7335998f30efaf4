//! What all the cards on a page share: one set of observers, and the budget of live frames.

pub mod focus;
pub mod hang;
pub mod look;
pub mod roster;
pub mod storage;

use crate::card::{Card, Handle};
use crate::glue::{from_json, property};
use gloo_events::{EventListener, EventListenerOptions};
use js_sys::Array;
use leptos::prelude::{document, window};
use std::cell::{OnceCell, RefCell};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget, IntersectionObserver, MutationObserver};

/// `scrollMargin` extends the margin into a chat's own scrolling box.
const NEAR: &str = r#"{"rootMargin":"400px 0px","scrollMargin":"400px 0px"}"#;

/// Made on first use and kept for the life of the page.
struct Observers {
    places: [IntersectionObserver; 2],
    theme: MutationObserver,
}

thread_local! {
    static CARDS: RefCell<Vec<(Handle, Element)>> = const { RefCell::new(Vec::new()) };
    static OBSERVERS: OnceCell<Option<Observers>> = const { OnceCell::new() };
}

pub fn join(card: &Handle, element: &Element) {
    CARDS.with_borrow_mut(|cards| cards.push((card.clone(), element.clone())));
    with_observers(&|observers| {
        observers.places.iter().for_each(|observer| observer.observe(element));
        let attributes = from_json(r#"{"attributes":true}"#);
        for ancestor in lineage(element).skip(1) {
            _ = observers.theme.observe_with_options(&ancestor, attributes.unchecked_ref());
        }
    });
}

pub fn leave(card: &Handle, element: &Element) {
    CARDS.with_borrow_mut(|cards| cards.retain(|(other, _)| !other.is(card)));
    with_observers(&|observers| {
        observers.places.iter().for_each(|observer| observer.unobserve(element))
    });
    hang::end_turn(card);
    roster::rebalance_soon();
}

fn cards() -> Vec<Handle> {
    CARDS.with_borrow(|cards| cards.iter().map(|(card, _)| card.clone()).collect())
}

/// The element and its ancestors, through shadow roots.
pub fn lineage(element: &Element) -> impl Iterator<Item = Element> + use<> {
    std::iter::successors(Some(element.clone()), |element| {
        element
            .parent_element()
            .or_else(|| property(&element.parent_node()?.into(), "host").dyn_into().ok())
    })
}

/// Listens in the capture phase, for the life of the page.
fn listen(target: &EventTarget, name: &'static str, handler: fn(&Event)) {
    let options = EventListenerOptions::run_in_capture_phase();
    EventListener::new_with_options(target, name, options, handler).forget();
}

fn with_observers(action: &dyn Fn(&Observers)) {
    OBSERVERS.with(|observers| observers.get_or_init(start).iter().for_each(action));
}

fn start() -> Option<Observers> {
    focus::watch();
    hang::watch();
    if let Ok(Some(query)) = window().match_media(look::PREFERS_DARK) {
        listen(&query, "change", |_| refresh_looks());
    }
    // A page that fades between themes has its new colour only at the end.
    listen(&document(), "transitionend", |event| {
        if property(event, "propertyName") == "background-color" {
            refresh_looks();
        }
    });
    let refresh = Closure::<dyn Fn(Array)>::new(|_| refresh_looks()).into_js_value();
    let theme = MutationObserver::new(refresh.unchecked_ref()).ok()?;
    let stylesheets = from_json(r#"{"childList":true,"subtree":true,"attributes":true}"#);
    theme.observe_with_options(document().head()?.as_ref(), stylesheets.unchecked_ref()).ok()?;
    let visible = watch_places("{}", |card, inside| card.visible = inside)?;
    let near = watch_places(NEAR, |card, inside| {
        card.near = inside;
        if inside {
            card.configure();
        }
    })?;
    Some(Observers { places: [visible, near], theme })
}

fn watch_places(options: &str, moved: fn(&mut Card, bool)) -> Option<IntersectionObserver> {
    let callback = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
        for entry in entries.iter() {
            let (target, inside) =
                (property(&entry, "target"), property(&entry, "isIntersecting").is_truthy());
            let is_target =
                |(_, element): &&(Handle, Element)| AsRef::<JsValue>::as_ref(element) == &target;
            if let Some((card, _)) =
                CARDS.with_borrow(|cards| cards.iter().find(is_target).cloned())
            {
                card.act(move |card| moved(card, inside));
            }
        }
    });
    IntersectionObserver::new_with_options(
        callback.into_js_value().unchecked_ref(),
        from_json(options).unchecked_ref(),
    )
    .ok()
}

/// Cards that are far away catch up when they come near.
fn refresh_looks() {
    for card in cards() {
        if card.read(|card| card.near || card.stage.is_some()) == Some(true) {
            card.act(Card::configure);
        }
    }
}
