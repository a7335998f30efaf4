//! Moves the focus within a card, and keeps it in one that is fullscreen.

use crate::dom::{from_json, property};
use crate::sender::EventSender;
use gloo_events::EventListener;
use inlay_card::Action;
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    type Focusable;

    #[wasm_bindgen(method)]
    fn focus(this: &Focusable, options: &JsValue);

    #[wasm_bindgen(method, js_name = scrollIntoView)]
    fn scroll_into_view(this: &Focusable, options: &JsValue);
}

/// Scrolls nothing: the header of a tall card may be far from what the user is looking at.
pub fn in_place(element: &Element) {
    element.unchecked_ref::<Focusable>().focus(&from_json(r#"{"preventScroll":true}"#));
}

/// Scrolls no further than it must.
pub fn reveal(element: &Element) {
    element.unchecked_ref::<Focusable>().scroll_into_view(&from_json(r#"{"block":"nearest"}"#));
}

pub fn first_of(root: &Element, selector: &str) {
    root.query_selector(selector).ok().flatten().iter().for_each(in_place);
}

/// Keys pressed in the widget never come here, so a tab stop at each edge of the card catches the
/// focus on its way out.
pub fn keep_in(card: &Element, sender: EventSender) -> Option<[EventListener; 4]> {
    let (first, end) = (card.query_selector(".toggle").ok()??, card.last_element_child()?);
    // Safari does not focus a button that is clicked.
    if card.matches(":focus-within") == Ok(false) {
        in_place(&first);
    }
    let wrap = |edge: &Element| {
        let first = first.clone();
        EventListener::new(edge, "focus", move |event| {
            if property(event, "relatedTarget") != JsValue::from(&first) {
                in_place(&first);
            }
        })
    };
    let (at_start, at_end) = (wrap(&card.first_element_child()?), wrap(&end));
    // The browser then moves back from the end, which alone finds the widget's last control.
    let backwards = EventListener::new(&first, "keydown", move |event| {
        if property(event, "key") == "Tab" && property(event, "shiftKey").is_truthy() {
            in_place(&end);
        }
    });
    // The page may move the focus itself, to something that the user must then be able to see.
    let card = card.clone();
    let taken = EventListener::new(&document(), "focusin", move |event| {
        if !event.composed_path().includes(&card, 0) {
            sender.action(Action::LeaveFullscreen);
        }
    });
    Some([at_start, at_end, backwards, taken])
}
