//! Watches the page for all its cards at once: where they are, its theme, and the user's focus.

use crate::dom::{ancestors, from_json, property};
use crate::theme::prefers_dark;
use gloo_events::{EventListener, EventListenerOptions};
use inlay_card::PageEvent;
use js_sys::Array;
use leptos::prelude::{document, window};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, EventTarget, HtmlElement, IntersectionObserver, MutationObserver,
    MutationObserverInit, ResizeObserver,
};

/// `scrollMargin` extends the margin into a chat's own scrolling box.
const NEAR: &str = r#"{"rootMargin":"400px 0px","scrollMargin":"400px 0px"}"#;

thread_local! {
    /// The page's text field that last lost the focus.
    static FIELD: Cell<Option<HtmlElement>> = const { Cell::new(None) };
}

pub enum PageChange {
    Page(PageEvent),
    /// The theme may have changed.
    Theme,
    Visible(Element, bool),
    Near(Element, bool),
    Resized(Element),
}

/// Made on first use and kept for the life of the page.
pub struct Observers {
    places: [IntersectionObserver; 2],
    sizes: ResizeObserver,
    theme: MutationObserver,
}

impl Observers {
    pub fn start(report: fn(PageChange)) -> Option<Self> {
        watch_user(report);
        let visible = watch_places("{}", PageChange::Visible, report)?;
        let near = watch_places(NEAR, PageChange::Near, report)?;
        Some(Self {
            places: [visible, near],
            sizes: watch_sizes(report)?,
            theme: watch_theme(report)?,
        })
    }

    pub fn observe(&self, element: &Element) {
        self.places.iter().for_each(|observer| observer.observe(element));
        self.sizes.observe(element);
        let attributes = MutationObserverInit::new();
        attributes.set_attributes(true);
        for ancestor in ancestors(element).skip(1) {
            _ = self.theme.observe_with_options(&ancestor, &attributes);
        }
    }

    pub fn unobserve(&self, element: &Element) {
        self.places.iter().for_each(|observer| observer.unobserve(element));
        self.sizes.unobserve(element);
    }
}

pub fn return_focus() {
    _ = FIELD.take().map(|field| field.focus());
}

type ReadChange = fn(&Event) -> Option<PageChange>;

/// Listens in the capture phase, for the life of the page.
fn listen(
    target: &EventTarget,
    name: &'static str,
    report: fn(PageChange),
    read_change: ReadChange,
) {
    let options = EventListenerOptions::run_in_capture_phase();
    let handler = move |event: &Event| read_change(event).into_iter().for_each(report);
    EventListener::new_with_options(target, name, options, handler).forget();
}

fn watch_user(report: fn(PageChange)) {
    let on = |name, read_change| listen(&window(), name, report, read_change);
    on("visibilitychange", |_| Some(PageChange::Page(PageEvent::Hidden(document().hidden()))));
    on("pagehide", |_| Some(PageChange::Page(PageEvent::Closing)));
    on("afterprint", |_| Some(PageChange::Page(PageEvent::Printed)));
    on("pointerdown", |_| Some(PageChange::Page(PageEvent::PointerPressed)));
    on("keydown", |event| {
        Some(PageChange::Page(PageEvent::KeyPressed { is_tab: property(event, "key") == "Tab" }))
    });
    on("focusout", |event| {
        let element = event.composed_path().get(0).dyn_into::<HtmlElement>().ok();
        let field = element.filter(|element| element.matches(":read-write") == Ok(true));
        let a_field = field.is_some();
        FIELD.set(field);
        Some(PageChange::Page(PageEvent::FocusLeft { a_field }))
    });
    if property(&window(), "top") != JsValue::from(window()) {
        report(PageChange::Page(PageEvent::Framed));
    }
    if document().hidden() {
        report(PageChange::Page(PageEvent::Hidden(true)));
    }
}

fn watch_theme(report: fn(PageChange)) -> Option<MutationObserver> {
    if let Some(query) = prefers_dark() {
        listen(&query, "change", report, |_| Some(PageChange::Theme));
    }
    // A page that fades between themes has its new colour only at the end.
    listen(&document(), "transitionend", report, |event| {
        (property(event, "propertyName") == "background-color").then_some(PageChange::Theme)
    });
    let changed = Closure::<dyn Fn(Array)>::new(move |_| report(PageChange::Theme));
    let observer = MutationObserver::new(changed.into_js_value().unchecked_ref()).ok()?;
    let stylesheets = MutationObserverInit::new();
    stylesheets.set_child_list(true);
    stylesheets.set_subtree(true);
    stylesheets.set_attributes(true);
    observer.observe_with_options(document().head()?.as_ref(), &stylesheets).ok()?;
    Some(observer)
}

fn watch_sizes(report: fn(PageChange)) -> Option<ResizeObserver> {
    let resized = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
        for entry in entries.iter() {
            report(PageChange::Resized(property(&entry, "target").unchecked_into()));
        }
    });
    ResizeObserver::new(resized.into_js_value().unchecked_ref()).ok()
}

fn watch_places(
    options: &str,
    change: fn(Element, bool) -> PageChange,
    report: fn(PageChange),
) -> Option<IntersectionObserver> {
    let moved = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
        for entry in entries.iter() {
            let is_inside = property(&entry, "isIntersecting").is_truthy();
            report(change(property(&entry, "target").unchecked_into(), is_inside));
        }
    });
    let (moved, options) = (moved.into_js_value(), from_json(options));
    IntersectionObserver::new_with_options(moved.unchecked_ref(), options.unchecked_ref()).ok()
}
