//! One palette per scheme, fed by the host page and kept at WCAG AA for text.

mod colour;
mod variables;

pub use colour::{BLACK, Colour, WHITE};
use serde::{Deserialize, Serialize};

/// WCAG AA for body text, with a little room for rounding.
const TEXT_CONTRAST: f32 = 4.55;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Scheme {
    #[default]
    Light,
    Dark,
}

impl Scheme {
    pub fn of_background(background: Colour) -> Self {
        if background.is_dark() { Self::Dark } else { Self::Light }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }

    pub fn other(self) -> Self {
        self.pick(Self::Dark, Self::Light)
    }

    fn pick<T>(self, light: T, dark: T) -> T {
        if self == Self::Light { light } else { dark }
    }
}

/// A colour that the host page may supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Background,
    Surface,
    Text,
    Muted,
    Border,
    Accent,
    Danger,
    Success,
    Warning,
    /// The fill of a primary button.
    Button,
    /// From 0.
    Series(usize),
}

/// The host's variables for each role, best first. dsh's `brand-primary` and `bg-layer-2` are
/// left out on purpose: in its light theme they are black and white, which models do not expect.
#[rustfmt::skip]
pub const HOST_COLOURS: [(Role, &str); 18] = [
    (Role::Background, "--inlay-background --color-background-primary --dsw-alias-bg-base --background"),
    (Role::Surface, "--inlay-surface --color-background-secondary --dsw-alias-bg-module-platform"),
    (Role::Text, "--inlay-text --color-text-primary --dsw-alias-label-primary --foreground"),
    (Role::Muted, "--inlay-muted --color-text-secondary --dsw-alias-label-secondary --muted-foreground"),
    (Role::Border, "--inlay-border --color-border-tertiary --dsw-alias-border-l2 --border"),
    (Role::Accent, "--inlay-accent --color-text-info --dsw-alias-state-business-primary"),
    (Role::Danger, "--inlay-danger --color-text-danger --dsw-alias-state-error-primary"),
    (Role::Success, "--inlay-success --color-text-success --dsw-alias-state-success-primary"),
    (Role::Warning, "--inlay-warning --color-text-warning --dsw-alias-state-warn-primary"),
    (Role::Button, "--inlay-button"),
    (Role::Series(0), "--inlay-series-1"),
    (Role::Series(1), "--inlay-series-2"),
    (Role::Series(2), "--inlay-series-3"),
    (Role::Series(3), "--inlay-series-4"),
    (Role::Series(4), "--inlay-series-5"),
    (Role::Series(5), "--inlay-series-6"),
    (Role::Series(6), "--inlay-series-7"),
    (Role::Series(7), "--inlay-series-8"),
];
pub const HOST_FONT: &str = "--inlay-font --font-sans --dsw-font-family";
pub const HOST_MONO_FONT: &str = "--inlay-font-mono --font-mono --ds-font-family-code";
pub const HOST_FONT_SIZE: &str = "--inlay-font-size --dsh-content-font-size";
pub const HOST_RADIUS: &str = "--inlay-radius";

/// Each pair stays at least 19 CIELAB units apart under protanopia, deuteranopia and tritanopia,
/// and each colour has 3:1 contrast with its scheme's background.
const SERIES_LIGHT: [u32; 8] =
    [0x4b62dd, 0xdc7511, 0x0f7557, 0xa30034, 0x5a279a, 0x239ccb, 0x7b5900, 0x536075];
const SERIES_DARK: [u32; 8] =
    [0x7ca5ff, 0xea9231, 0x56d6ac, 0xcc4d7b, 0x7064d9, 0xade5fc, 0xf3e672, 0x93a2b3];

/// What was read from the host page. Colours are opaque: already laid over its background.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HostStyle {
    pub colours: Vec<(Role, Colour)>,
    pub font: String,
    pub mono_font: String,
    pub font_size: String,
    pub radius: String,
}

/// A hue's text colour and the pale fill that it is readable on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub text: Colour,
    pub fill: Colour,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub scheme: Scheme,
    pub background: Colour,
    pub surface: Colour,
    pub sunken: Colour,
    pub text: Colour,
    pub muted: Colour,
    pub faint: Colour,
    pub border: Colour,
    pub accent: Tone,
    pub danger: Tone,
    pub success: Tone,
    pub warning: Tone,
    pub series: [Colour; 8],
    /// The background colour is readable on it.
    pub button: Colour,
    radius: Option<String>,
    font: String,
    mono_font: String,
    font_size: String,
}

impl Theme {
    pub fn new(scheme: Scheme, host: &HostStyle) -> Self {
        let supplied = |role| host.colours.iter().find(|(r, _)| *r == role).map(|(_, c)| *c);
        // A page in the other scheme has no colours to lend: a dark card on a light page, say.
        let fits = |colour: Colour| Scheme::of_background(colour) == scheme;
        let page_fits = supplied(Role::Background).is_none_or(fits)
            && supplied(Role::Text).is_none_or(|text| !fits(text));
        let host_or = |role, default| supplied(role).filter(|_| page_fits).unwrap_or(default);
        let colour = |role, light, dark| host_or(role, Colour::hex(scheme.pick(light, dark)));

        let background = colour(Role::Background, 0xffffff, 0x17181b);
        let ink = colour(Role::Text, 0x1a1d23, 0xeceef1);
        // On a mid-tone page, a layer can cross to the side where the text no longer reads.
        let layer = |colour: Colour| if fits(colour) { colour } else { background };
        let surface = layer(host_or(Role::Surface, background.mix(ink, scheme.pick(4, 6))));
        let sunken = layer(surface.mix(ink, 4));
        let readable = |colour: Colour, fill: Colour| {
            let layers = [background, surface, sunken, fill].into_iter();
            layers.fold(colour, |colour, layer| colour.readable_on(layer, TEXT_CONTRAST))
        };
        let tone = |role, light, dark| {
            let hue = colour(role, light, dark);
            let fill = layer(background.mix(hue, scheme.pick(10, 16)));
            Tone { text: readable(hue, fill), fill }
        };
        let accent = tone(Role::Accent, 0x2360d0, 0x82b1ff);
        Self {
            scheme,
            background,
            surface,
            sunken,
            text: readable(ink, accent.fill),
            muted: readable(host_or(Role::Muted, ink.mix(background, 27)), accent.fill),
            faint: readable(ink.mix(background, 42), accent.fill),
            border: host_or(Role::Border, background.mix(ink, scheme.pick(13, 16))),
            accent,
            danger: tone(Role::Danger, 0xc22a2a, 0xff8f8a),
            success: tone(Role::Success, 0x17753f, 0x5fd394),
            warning: tone(Role::Warning, 0x935a00, 0xf2bb54),
            series: std::array::from_fn(|index| {
                colour(Role::Series(index), SERIES_LIGHT[index], SERIES_DARK[index])
            }),
            button: host_or(Role::Button, readable(ink, accent.fill))
                .readable_on(background, TEXT_CONTRAST),
            radius: css_value(&host.radius).map(str::to_owned),
            // The page's web fonts cannot load in a frame, so its list always gets a fallback.
            font: font_list(&host.font, "system-ui,sans-serif"),
            mono_font: font_list(&host.mono_font, "ui-monospace,monospace"),
            font_size: css_value(&host.font_size).unwrap_or("14px").to_owned(),
        }
    }
}

fn font_list(host: &str, fallback: &str) -> String {
    css_value(host).map_or_else(|| fallback.to_owned(), |host| format!("{host},{fallback}"))
}

/// The value, unless it could end a declaration or a `<style>` element.
fn css_value(value: &str) -> Option<&str> {
    let value = value.trim();
    (!value.is_empty() && !value.contains([';', '{', '}', '<', '\\'])).then_some(value)
}
