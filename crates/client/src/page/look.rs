//! Reads the host page's theme where a card stands.

use inlay_core::theme::{
    Colour, HOST_COLOURS, HOST_FONT, HOST_FONT_SIZE, HOST_MONO_FONT, HostStyle, Role, Scheme,
    Theme, WHITE,
};
use leptos::prelude::window;
use std::cell::RefCell;
use std::rc::Rc;
use web_sys::{CssStyleDeclaration, Element, HtmlElement};

pub const PREFERS_DARK: &str = "(prefers-color-scheme:dark)";
const TRANSPARENT: &str = "rgba(0, 0, 0, 0)";
/// The spread between a colour's channels beyond which it is a tint and not a grey.
const TINT: u8 = 24;

#[derive(Default, PartialEq)]
pub struct Look {
    pub scheme: Scheme,
    /// CSS declarations, for the card and its frames alike.
    pub variables: String,
    /// The page behind the card is in the other scheme, so the card paints its own.
    pub needs_backdrop: bool,
}

/// All that a look depends on, as the page's CSS gave it.
#[derive(PartialEq)]
struct Reading {
    asked: Option<Scheme>,
    declared: String,
    prefers_dark: bool,
    behind: Option<String>,
    /// For each role, the values of its variables; then the three font settings.
    values: Vec<Vec<String>>,
}

thread_local! {
    /// Cards nearly always stand on the same page, and a palette is slow to work out.
    static LAST: RefCell<Option<(Reading, Rc<Look>)>> = const { RefCell::new(None) };
}

impl Look {
    pub fn of(element: &Element, probe: &HtmlElement, asked: Option<Scheme>) -> Rc<Self> {
        let style = computed(element);
        let names = HOST_COLOURS.iter().map(|(_, names)| *names).chain([
            HOST_FONT,
            HOST_MONO_FONT,
            HOST_FONT_SIZE,
        ]);
        let set = |names: &str| {
            names.split(' ').map(|name| value(&style, name)).filter(|v| !v.is_empty()).collect()
        };
        let mut backgrounds =
            super::lineage(element).map(|element| value(&computed(&element), "background-color"));
        let reading = Reading {
            asked,
            declared: value(&style, "color-scheme"),
            prefers_dark: window()
                .match_media(PREFERS_DARK)
                .ok()
                .flatten()
                .is_some_and(|query| query.matches()),
            behind: backgrounds.find(|colour| colour != TRANSPARENT && !is_translucent(colour)),
            values: names.map(set).collect(),
        };
        LAST.with_borrow_mut(|last| match last.take_if(|(earlier, _)| *earlier == reading) {
            Some(same) => last.insert(same).1.clone(),
            None => {
                let look = Rc::new(Self::work_out(&reading, probe));
                last.insert((reading, look)).1.clone()
            }
        })
    }

    fn work_out(reading: &Reading, probe: &HtmlElement) -> Self {
        let preferred = if reading.prefers_dark { Scheme::Dark } else { Scheme::Light };
        let declared = match ["light", "dark"].map(|name| reading.declared.contains(name)) {
            [true, true] => Some(preferred),
            [true, false] => Some(Scheme::Light),
            [false, true] => Some(Scheme::Dark),
            [false, false] => None,
        };
        let behind = reading.behind.as_ref().and_then(|colour| resolve(probe, colour, WHITE));
        // A page that says nothing and paints nothing is white, whatever the system prefers.
        let page = behind.map(Scheme::of_background).or(declared);
        let scheme = reading.asked.or(declared).or(page).unwrap_or(preferred);
        let is_tinted =
            behind.is_some_and(|Colour([r, g, b])| r.max(g).max(b) - r.min(g).min(b) > TINT);

        let fitting =
            behind.filter(|colour| Scheme::of_background(*colour) == scheme && !is_tinted);
        let under = fitting.unwrap_or(Theme::new(scheme, &HostStyle::default()).background);
        let mut values = reading.values.iter();
        let roles = HOST_COLOURS.iter().zip(values.by_ref());
        let supplied = roles.filter_map(|((role, _), values)| {
            Some((*role, values.iter().find_map(|v| resolve(probe, v, under))?))
        });
        let colours = supplied.chain(fitting.map(|colour| (Role::Background, colour))).collect();
        let mut font =
            || values.next().and_then(|values| values.first().cloned()).unwrap_or_default();
        let host = HostStyle { colours, font: font(), mono_font: font(), font_size: font() };
        Self {
            scheme,
            variables: Theme::new(scheme, &host).declarations(),
            needs_backdrop: page.unwrap_or(Scheme::Light) != scheme && !is_tinted,
        }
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

/// Any CSS colour, laid over `under`. Mixing makes the browser answer as `color(srgb r g b / a)`.
fn resolve(probe: &HtmlElement, colour: &str, under: Colour) -> Option<Colour> {
    let style = probe.style();
    style.set_css_text("");
    style.set_property("color", &["color-mix(in srgb,", colour, ",#000 0%)"].concat()).ok()?;
    (style.length() > 0).then_some(())?;
    let answer = value(&computed(probe), "color");
    let mut numbers = answer.split([' ', ')']).filter_map(inlay_core::number);
    let mut channel = || Some((numbers.next()? * 255.0 + 0.5) as u8);
    let opaque = Colour([channel()?, channel()?, channel()?]);
    Some(under.mix(opaque, (numbers.next().unwrap_or(1.0) * 100.0 + 0.5) as u32))
}
