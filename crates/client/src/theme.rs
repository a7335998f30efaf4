//! Reads the host page's theme where a card stands.

use crate::dom::ancestors;
use inlay_card::{PageStyle, ResolvedTheme};
use inlay_core::theme::{
    HOST_COLOURS, HOST_FONT, HOST_FONT_SIZE, HOST_MONO_FONT, HOST_RADIUS, Scheme,
};
use leptos::prelude::window;
use std::cell::RefCell;
use std::sync::Arc;
use web_sys::{CssStyleDeclaration, Element, HtmlElement, MediaQueryList};

const TRANSPARENT: &str = "rgba(0, 0, 0, 0)";

thread_local! {
    /// Cards nearly always stand on the same page, and a palette is slow to work out.
    static LAST: RefCell<Option<(PageStyle, Arc<ResolvedTheme>)>> = const { RefCell::new(None) };
}

pub fn prefers_dark() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme:dark)").ok()?
}

/// `probe` is a hidden element, on which the browser resolves colours.
pub fn theme_of(
    element: &Element,
    probe: &HtmlElement,
    asked: Option<Scheme>,
) -> Arc<ResolvedTheme> {
    let page_style = read(element, asked);
    LAST.with_borrow_mut(|last| {
        let same =
            last.take().filter(|(earlier, _)| *earlier == page_style).map(|(_, theme)| theme);
        let theme = same
            .unwrap_or_else(|| Arc::new(ResolvedTheme::new(&page_style, &|css| srgb(probe, css))));
        last.insert((page_style, theme)).1.clone()
    })
}

fn read(element: &Element, asked: Option<Scheme>) -> PageStyle {
    let style = computed(element);
    let set = |names: &str| -> Vec<String> {
        names.split(' ').map(|name| value(&style, name)).filter(|v| !v.is_empty()).collect()
    };
    let first = |names| set(names).into_iter().next().unwrap_or_default();
    let mut backgrounds =
        ancestors(element).map(|outer| value(&computed(&outer), "background-color"));
    PageStyle {
        asked,
        declared: value(&style, "color-scheme"),
        prefers_dark: prefers_dark().is_some_and(|query| query.matches()),
        behind: backgrounds.find(|colour| colour != TRANSPARENT && !is_translucent(colour)),
        colours: HOST_COLOURS.iter().map(|(_, names)| set(names)).collect(),
        font: first(HOST_FONT),
        mono_font: first(HOST_MONO_FONT),
        font_size: first(HOST_FONT_SIZE),
        radius: first(HOST_RADIUS),
    }
}

fn computed(element: &Element) -> Option<CssStyleDeclaration> {
    window().get_computed_style(element).ok()?
}

fn value(style: &Option<CssStyleDeclaration>, name: &str) -> String {
    style.as_ref().and_then(|style| style.get_property_value(name).ok()).unwrap_or_default()
}

fn is_translucent(computed_colour: &str) -> bool {
    computed_colour.starts_with("rgba") || computed_colour.contains('/')
}

/// Mixing makes the browser answer for any colour as `color(srgb r g b / a)`.
fn srgb(probe: &HtmlElement, colour: &str) -> Option<[f64; 4]> {
    let style = probe.style();
    style.set_css_text("");
    style.set_property("color", &format!("color-mix(in srgb,{colour},#000 0%)")).ok()?;
    (style.length() > 0).then_some(())?;
    let answer = value(&computed(probe), "color");
    let mut numbers = answer.split([' ', ')']).filter_map(|word| word.parse().ok());
    Some([numbers.next()?, numbers.next()?, numbers.next()?, numbers.next().unwrap_or(1.0)])
}
