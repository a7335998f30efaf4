//! Draws a card's view model. `web/element/card.css` styles it.

mod button;
mod card;
mod focus;
mod footer;
mod notice;
mod pointing;

use crate::dom::property;
use crate::sender::EventSender;
use card::{Card, Nodes};
use gloo_events::EventListener;
use inlay_card::ViewModel;
use leptos::prelude::*;
use std::any::Any;
use std::cell::Cell;
use std::time::Duration;
use web_sys::HtmlElement;

/// The mounted components. What they cannot render is written to their nodes: styles, which a
/// policy against inline styles allows only through the CSSOM, and the source, which only grows.
pub struct View {
    element: HtmlElement,
    root: HtmlElement,
    sender: EventSender,
    model: ArcRwSignal<ViewModel>,
    nodes: Nodes,
    /// Keep the focus in a fullscreen card.
    on_focus: Cell<Option<[EventListener; 4]>>,
    _mounted: Box<dyn Any>,
}

impl View {
    pub fn mount(element: HtmlElement, root: HtmlElement, sender: EventSender) -> Self {
        let (model, owner) = (ArcRwSignal::new(ViewModel::default()), Owner::new());
        let (shown, nodes) = owner.with(|| (RwSignal::from(model.clone()), Nodes::default()));
        let mounted = mount_to(root.clone(), move || view! { <Card model=shown nodes sender /> });
        let mounted = Box::new((mounted, owner));
        Self { element, root, sender, model, nodes, on_focus: Cell::new(None), _mounted: mounted }
    }

    pub fn show(&self, model: ViewModel) {
        self.model.try_with_untracked(|shown| self.write_changes(shown, &model));
        self.model.set(model);
    }

    pub fn show_source(&self, text: &str, replaces: bool) {
        let Some(source) = self.nodes.source.try_get_untracked().flatten() else { return };
        if replaces {
            source.set_text_content(None);
        }
        _ = source.append_with_str_1(text);
    }

    pub fn focus(&self, selector: &str) {
        focus::first_of(&self.root, selector);
    }

    /// It waits for the cards to open and close.
    pub fn reveal(&self) {
        let root = self.root.clone();
        let show = move || {
            focus::reveal(&root);
            focus::first_of(&root, ".versions button");
        };
        set_timeout(show, Duration::ZERO);
    }

    /// It waits for the question to be drawn.
    pub fn focus_question(&self) {
        let root = self.root.clone();
        set_timeout(
            move || {
                let active = root.parent_node().map(|tree| property(&tree, "activeElement"));
                if active.is_some_and(|active| property(&active, "localName") == "iframe") {
                    focus::first_of(&root, ".question :is(input, button)");
                }
            },
            Duration::ZERO,
        );
    }

    pub fn title(&self) -> String {
        self.model.try_with_untracked(|model| model.title.clone()).unwrap_or_default()
    }

    /// Where the frame goes.
    pub fn frame_box(&self) -> Option<HtmlElement> {
        node(self.nodes.frame_box)
    }

    pub fn probe(&self) -> Option<HtmlElement> {
        node(self.nodes.probe)
    }

    fn write_changes(&self, shown: &ViewModel, model: &ViewModel) -> Option<()> {
        let card = self.nodes.card.try_get_untracked()??;
        if model.theme != shown.theme {
            HtmlElement::style(&card).set_css_text(&model.theme.variables);
        }
        if let Some(pixels) = model.height.filter(|_| model.height != shown.height) {
            HtmlElement::style(&self.frame_box()?).set_css_text(&format!("height:{pixels}px"));
        }
        if model.fullscreen != shown.fullscreen {
            self.set_fullscreen(&card, model.fullscreen);
        }
        if model.is_downloading && !shown.is_downloading {
            _ = self.element.set_attribute("data-delayed", "");
        }
        if model.state != shown.state {
            _ = self.element.set_attribute("data-state", model.state);
        }
        Some(())
    }

    /// A popover reaches the top layer without moving in the DOM, which would reload the frames.
    fn set_fullscreen(&self, card: &HtmlElement, on: bool) {
        let held =
            if on { format!("min-height:{}px", card.offset_height()) } else { String::new() };
        HtmlElement::style(&self.root).set_css_text(&held);
        if on {
            _ = card.set_attribute("popover", "manual");
            _ = card.show_popover();
        } else {
            _ = card.remove_attribute("popover");
        }
        self.on_focus.set(on.then(|| focus::keep_in(card, self.sender)).flatten());
    }
}

fn node(reference: NodeRef<leptos::html::Div>) -> Option<HtmlElement> {
    reference.try_get_untracked().flatten().map(Into::into)
}
