//! Tells a user who moved into a widget from a widget that took the focus.
//!
//! Threat: a widget calls `focus()` while the user types elsewhere, and takes the next key as a
//! gesture. The frame ignores such calls, but a hostile script can get round that.

use crate::card::Handle;
use crate::glue::property;
use crate::now_ms;
use leptos::prelude::window;
use std::cell::{Cell, RefCell};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// How long after a key the user still counts as typing, or as tabbing.
const RECENT_MS: u64 = 2000;

/// Where the keyboard was last in use.
#[derive(Clone)]
enum Place {
    Field(HtmlElement),
    Widget(Handle),
}

thread_local! {
    static PLACE: RefCell<Option<Place>> = const { RefCell::new(None) };
    /// When a key was last pressed in the page, and whether it was Tab.
    static LAST_KEY: Cell<(u64, bool)> = const { Cell::new((0, false)) };
}

pub fn watch() {
    super::listen(&window(), "keydown", |event| {
        LAST_KEY.set((now_ms(), property(event, "key") == "Tab"))
    });
    super::listen(&window(), "pointerdown", |_| PLACE.set(None));
    super::listen(&window(), "focusout", |event| {
        let element = event.composed_path().get(0).dyn_into::<HtmlElement>().ok();
        PLACE.set(
            element.filter(|element| element.matches(":read-write") == Ok(true)).map(Place::Field),
        );
    });
}

pub fn entered(card: &Handle) {
    PLACE.set(Some(Place::Widget(card.clone())));
}

/// Judges a widget's gain of focus, and hands the focus back to a user who was typing.
pub fn was_stolen_by(card: &Handle) -> bool {
    let (pressed_ms, was_tab) = LAST_KEY.get();
    let is_recent = now_ms().saturating_sub(pressed_ms) < RECENT_MS;
    match PLACE.with_borrow(Clone::clone) {
        _ if is_recent && was_tab => false,
        Some(Place::Widget(last)) => !last.is(card),
        Some(Place::Field(field)) => {
            if is_recent {
                _ = field.focus();
            }
            true
        }
        None => is_recent,
    }
}
