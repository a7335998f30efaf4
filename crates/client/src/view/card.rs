//! The card: its header, its menu, and the body that holds the widget.

use super::button::{Buttons, Icon};
use super::footer::Footer;
use super::notice::Notices;
use super::pointing::Cover;
use crate::dom::is_composing;
use crate::sender::EventSender;
use inlay_card::{Action, ViewModel};
use inlay_core::theme::Scheme;
use leptos::html::{Div, Pre, Section};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

#[derive(Clone, Copy, Default)]
pub struct Nodes {
    pub probe: NodeRef<Div>,
    pub card: NodeRef<Section>,
    pub frame_box: NodeRef<Div>,
    pub source: NodeRef<Pre>,
}

#[component]
pub fn Card(model: RwSignal<ViewModel>, nodes: Nodes, sender: EventSender) -> impl IntoView {
    let escape = move |event: KeyboardEvent| {
        let is_open = model.try_with_untracked(|model| model.fullscreen || !model.menu.is_empty());
        if event.key() == "Escape" && !is_composing(&event) && is_open == Some(true) {
            event.stop_propagation();
            sender.action(Action::Escape);
        }
    };
    view! {
        <div class="probe" hidden node_ref=nodes.probe></div>
        <section
            class=text(model, classes)
            lang=text(model, |model| model.language.tag().to_owned())
            role="group"
            aria-label=text(model, |model| model.title.clone())
            node_ref=nodes.card
            on:keydown=escape
        >
            <span class="edge" tabindex="0"></span>
            <Header model sender />
            <div class="menu">
                <Buttons model list=|model| &model.menu sender />
            </div>
            <div class="body">
                <div
                    class="stage"
                    data-unprinted=text(model, |model| model.language.not_printed().to_owned())
                    node_ref=nodes.frame_box
                >
                    <Cover model sender />
                </div>
                <div class="panning">
                    <span>{text(model, panning_hint)}</span>
                    <Buttons model list=|model| &model.panning sender />
                </div>
                <Notices model sender />
                <pre
                    tabindex="0"
                    role="group"
                    aria-label=text(model, |model| model.language.source().to_owned())
                    node_ref=nodes.source
                ></pre>
                <Footer model sender />
            </div>
            <span class="edge" tabindex="0"></span>
        </section>
    }
}

#[component]
fn Header(model: RwSignal<ViewModel>, sender: EventSender) -> impl IntoView {
    view! {
        <div class="header">
            <button
                type="button"
                class="toggle"
                aria-expanded=text(model, |model| (!model.collapsed).to_string())
                on:click=move |_| sender.action(Action::Collapse)
            >
                <Icon path="M6 4l4 4-4 4" />
                <span class="title">{text(model, |model| model.title.clone())}</span>
            </button>
            <span class="status">{text(model, |model| model.status.clone())}</span>
            <div class="tools">
                <Buttons model list=|model| &model.tools sender />
            </div>
        </div>
    }
}

pub fn text(
    model: RwSignal<ViewModel>,
    read: fn(&ViewModel) -> String,
) -> impl Fn() -> String + Copy + Send {
    move || model.try_with(read).unwrap_or_default()
}

fn panning_hint(model: &ViewModel) -> String {
    let pans = model.panning.iter().any(|enlarge| enlarge.open == Some(true));
    if pans { model.language.pans() } else { "" }.to_owned()
}

fn classes(model: &ViewModel) -> String {
    let flags = [
        ("card", true),
        ("busy", model.busy),
        ("settled", model.settled),
        ("empty", model.empty),
        ("worked-in", model.worked_in),
        ("collapsed", model.collapsed),
        ("replaced", model.replaced),
        ("frameless", model.frameless),
        ("backdrop", model.theme.needs_backdrop),
        ("light", model.own_scheme == Some(Scheme::Light)),
        ("dark", model.own_scheme == Some(Scheme::Dark)),
        ("with-source", model.with_source),
        ("with-menu", !model.menu.is_empty()),
    ];
    flags.iter().filter(|(_, on)| *on).map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
}
