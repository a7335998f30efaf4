//! The card's markup. `element/card.css` styles it.

use crate::card::{Action, Button, Face, Handle, Notice, Slot, Tone};
use crate::text::Text;
use inlay_core::wire::Picture;
use leptos::prelude::*;
use std::any::Any;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// The mounted view, and the few nodes that are written directly because they change with each
/// delta, or through the CSSOM, which a policy against inline styles allows.
pub struct Parts {
    root: HtmlElement,
    card: HtmlElement,
    pub stage: HtmlElement,
    /// Resolves the page's colours.
    pub probe: HtmlElement,
    source: HtmlElement,
    face: ArcRwSignal<Face>,
    state: &'static str,
    height: u32,
    /// The revision and length of the source on show.
    source_shown: (u32, usize),
    _mounted: Box<dyn Any>,
}

impl Parts {
    pub fn mount(root: HtmlElement, card: Handle) -> Self {
        let face = ArcRwSignal::new(Face::default());
        let shown = face.clone();
        let mounted = leptos::mount::mount_to(root.clone(), move || card_view(shown.into(), card));
        let part = |selector| {
            root.query_selector(selector)
                .ok()
                .flatten()
                .map_or(root.clone(), JsCast::unchecked_into)
        };
        Self {
            card: part("section"),
            stage: part(".stage"),
            probe: part(".probe"),
            source: part("pre"),
            root,
            face,
            state: "",
            height: 0,
            source_shown: (0, 0),
            _mounted: Box::new(mounted),
        }
    }

    pub fn show(&self, face: Face) {
        if self.face.try_with_untracked(|shown| *shown != face) == Some(true) {
            self.face.set(face);
        }
    }

    pub fn state(&self) -> &'static str {
        self.state
    }

    pub fn set_state(&mut self, element: &HtmlElement, state: &'static str) {
        if std::mem::replace(&mut self.state, state) != state {
            _ = element.set_attribute("data-state", state);
        }
    }

    pub fn set_variables(&self, declarations: &str) {
        HtmlElement::style(&self.card).set_css_text(declarations);
    }

    pub fn set_height(&mut self, pixels: u32) {
        if std::mem::replace(&mut self.height, pixels) != pixels {
            _ = HtmlElement::style(&self.stage).set_property("height", &format!("{pixels}px"));
        }
    }

    pub fn show_source(&mut self, revision: u32, text: &str) {
        let (shown_revision, mut shown) =
            std::mem::replace(&mut self.source_shown, (revision, text.len()));
        if shown_revision != revision {
            self.source.set_text_content(None);
            shown = 0;
        }
        if let Some(rest) = text.get(shown..).filter(|rest| !rest.is_empty()) {
            _ = self.source.append_with_str_1(rest);
        }
    }

    /// A popover reaches the top layer without moving in the DOM, which would reload the frames.
    pub fn set_fullscreen(&self, on: bool) {
        let held =
            if on { format!("min-height:{}px", self.card.offset_height()) } else { String::new() };
        HtmlElement::style(&self.root).set_css_text(&held);
        if on {
            _ = self.card.set_attribute("popover", "manual");
            _ = self.card.show_popover();
        } else {
            _ = self.card.remove_attribute("popover");
        }
    }

    pub fn focus_header(&self) {
        if let Ok(Some(button)) = self.card.query_selector(".tools :last-child[type]") {
            _ = button.unchecked_into::<HtmlElement>().focus();
        }
    }
}

fn card_view(face: RwSignal<Face>, card: Handle) -> impl IntoView {
    let card = StoredValue::new_local(card);
    let perform =
        move |action| _ = card.try_with_value(|card| card.act(move |card| card.perform(action)));
    let text = move |read: fn(&Face) -> &str| {
        move || face.try_with(|face| read(face).to_owned()).unwrap_or_default()
    };
    let buttons = move |read: fn(&Face) -> &[Button]| {
        move || {
            face.try_with(|face| {
                read(face).iter().map(|b| button_view(*b, face.text, perform)).collect::<Vec<_>>()
            })
        }
    };
    let notices = move || {
        face.try_with(|face| {
            face.notices
                .iter()
                .map(|n| notice_view(n.clone(), face.text, perform))
                .collect::<Vec<_>>()
        })
    };
    view! {
        <span class="probe" hidden></span>
        <section class=text(|f| &f.classes) lang=text(|f| f.text.lang) role="group" aria-label=text(|f| &f.title)>
            <div class="header">
                <button
                    type="button"
                    class="toggle"
                    aria-expanded=text(|f| if f.collapsed { "false" } else { "true" })
                    on:click=move |_| perform(Action::Collapse)
                >
                    {icon_view("M6 4l4 4-4 4")}
                    <span class="title">{text(|f| &f.title)}</span>
                </button>
                <span class="status">{text(|f| &f.status)}</span>
                <div class="tools">{buttons(|f| &f.tools)}</div>
            </div>
            <div class="menu">{buttons(|f| &f.menu)}</div>
            <div class="body">
                <div class="stage"></div>
                <div class="notices" aria-live="polite">{notices}</div>
                <pre tabindex="0" role="group" aria-label=text(|f| f.text.source)></pre>
            </div>
        </section>
    }
}

fn icon_view(path: &'static str) -> impl IntoView {
    view! { <svg viewBox="0 0 16 16" aria-hidden="true"><path d=path></path></svg> }
}

fn button_view(
    button: Button,
    text: &'static Text,
    perform: impl Fn(Action) + 'static,
) -> impl IntoView {
    let (label, icon) = match button.action {
        Action::ZoomIn => (text.zoom_in, "M7 2a5 5 0 100 10A5 5 0 007 2m3.6 8.6L14 14M5 7h4M7 5v4"),
        Action::ZoomOut => (text.zoom_out, "M7 2a5 5 0 100 10A5 5 0 007 2m3.6 8.6L14 14M5 7h4"),
        Action::Source => (text.source, "M5.5 4.5L2 8l3.5 3.5m5-7L14 8l-3.5 3.5"),
        Action::Fullscreen if button.open == Some(true) => {
            (text.exit_fullscreen, "M13.5 6.5h-4v-4m-7 7h4v4m3-7L14 2M6.5 9.5L2 14")
        }
        Action::Fullscreen => (text.fullscreen, "M9.5 2.5h4v4m-11 3v4h4m7-11L9 7m-6.5 6.5L7 9"),
        Action::Menu => (
            text.menu,
            "M3 7.5a.5.5 0 100 1 .5.5 0 000-1m5 0a.5.5 0 100 1 .5.5 0 000-1m5 0a.5.5 0 100 1 .5.5 0 000-1",
        ),
        Action::Dismiss(_) => (text.dismiss, "M4 4l8 8m0-8l-8 8"),
        Action::Collapse => ("", ""),
        Action::Copy => (text.copy, ""),
        Action::DownloadPage => (text.download_html, ""),
        Action::Download(Picture::Svg) => (text.download_svg, ""),
        Action::Download(Picture::Png) => (text.download_png, ""),
        Action::Reset => (text.reset, ""),
        Action::Run => (text.run, ""),
        Action::Stop => (text.stop, ""),
        Action::Send => (text.send, ""),
        Action::SaveFile => (text.save, ""),
        Action::Fix => (text.fix, ""),
    };
    let name = (!icon.is_empty()).then_some(label);
    let expanded = button.open.filter(|_| button.action != Action::Fullscreen);
    view! {
        <button
            type="button"
            class=if name.is_some() { "icon" } else { "chip" }
            title=name
            aria-label=name
            aria-expanded=expanded.map(|open| if open { "true" } else { "false" })
            on:click=move |_| perform(button.action)
        >
            {name.map(|_| icon_view(icon))}
            {if name.is_some() { "" } else { label }}
        </button>
    }
}

fn notice_view(
    notice: Notice,
    text: &'static Text,
    perform: impl Fn(Action) + Copy + 'static,
) -> impl IntoView {
    let class = match notice.tone {
        Tone::Plain => "notice",
        Tone::Success => "notice success",
        Tone::Warning => "notice warning",
        Tone::Danger => "notice danger",
    };
    let dismiss = (notice.slot != Slot::State).then_some(Action::Dismiss(notice.slot));
    let actions = notice.action.into_iter().chain(dismiss);
    let buttons: Vec<_> =
        actions.map(|action| button_view(Button { action, open: None }, text, perform)).collect();
    let link = notice.link.map(|url| view! { <a href=url.clone() target="_blank" rel="noopener noreferrer">{url.clone()}</a> });
    view! {
        <div class=class>
            <p>{notice.text} " " {(!notice.quote.is_empty()).then(|| view! { <bdi>{notice.quote}</bdi> })} {link}</p>
            {buttons}
        </div>
    }
}
