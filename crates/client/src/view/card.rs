//! The card: its header, its menu, and the body that holds the widget.

use super::button::{Buttons, Icon};
use super::notice::Notices;
use crate::tell::Tell;
use inlay_card::{Action, Face};
use leptos::html::{Div, Pre, Section};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

#[derive(Clone, Copy, Default)]
pub struct Nodes {
    pub probe: NodeRef<Div>,
    pub card: NodeRef<Section>,
    pub tools: NodeRef<Div>,
    pub stage: NodeRef<Div>,
    pub source: NodeRef<Pre>,
}

#[component]
pub fn Card(face: RwSignal<Face>, nodes: Nodes, tell: Tell) -> impl IntoView {
    let escape = move |event: KeyboardEvent| {
        let is_open = face.try_with_untracked(|face| face.fullscreen || !face.menu.is_empty());
        if event.key() == "Escape" && is_open == Some(true) {
            event.stop_propagation();
            tell.action(Action::Escape);
        }
    };
    view! {
        <div class="probe" hidden node_ref=nodes.probe></div>
        <section
            class=text(face, classes)
            lang=text(face, |face| face.language.tag().to_owned())
            role="group"
            aria-label=text(face, |face| face.title.clone())
            node_ref=nodes.card
            on:keydown=escape
        >
            <span class="edge" tabindex="0"></span>
            <Header face tools=nodes.tools tell />
            <div class="menu">
                <Buttons face list=|face| &face.menu tell />
            </div>
            <div class="body">
                <div class="stage" node_ref=nodes.stage></div>
                <div class="panning">
                    <span>{text(face, panning_hint)}</span>
                    <Buttons face list=|face| &face.panning tell />
                </div>
                <Notices face tell />
                <pre
                    tabindex="0"
                    role="group"
                    aria-label=text(face, |face| face.language.source().to_owned())
                    node_ref=nodes.source
                ></pre>
            </div>
            <span class="edge" tabindex="0"></span>
        </section>
    }
}

#[component]
fn Header(face: RwSignal<Face>, tools: NodeRef<Div>, tell: Tell) -> impl IntoView {
    view! {
        <div class="header">
            <button
                type="button"
                class="toggle"
                aria-expanded=text(face, |face| (!face.collapsed).to_string())
                on:click=move |_| tell.action(Action::Collapse)
            >
                <Icon path="M6 4l4 4-4 4" />
                <span class="title">{text(face, |face| face.title.clone())}</span>
            </button>
            <span class="status">{text(face, |face| face.status.clone())}</span>
            <div class="tools" node_ref=tools>
                <Buttons face list=|face| &face.tools tell />
            </div>
        </div>
    }
}

fn text(face: RwSignal<Face>, read: fn(&Face) -> String) -> impl Fn() -> String + Copy + Send {
    move || face.try_with(read).unwrap_or_default()
}

fn panning_hint(face: &Face) -> String {
    let pans = face.panning.iter().any(|overview| overview.open == Some(false));
    if pans { face.language.pans() } else { "" }.to_owned()
}

fn classes(face: &Face) -> String {
    let flags = [
        ("card", true),
        ("busy", face.busy),
        ("settled", face.settled),
        ("empty", face.empty),
        ("collapsed", face.collapsed),
        ("replaced", face.replaced),
        ("frameless", face.frameless),
        ("backdrop", face.look.needs_backdrop),
        ("light", face.light),
        ("with-source", face.with_source),
        ("with-menu", !face.menu.is_empty()),
    ];
    flags.iter().filter(|(_, on)| *on).map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
}
