//! Works out a card's theme from the page around it.

use inlay_core::theme::{Colour, HOST_COLOURS, HostStyle, Role, Scheme, Theme, WHITE};

/// The spread between a colour's channels beyond which it is a tint and not a grey.
const TINT: u8 = 24;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct ResolvedTheme {
    pub scheme: Scheme,
    /// CSS declarations, for the card and its frames alike.
    pub variables: String,
    /// Those of the other scheme.
    pub other_variables: String,
    /// The page behind the card is in the other scheme, so the card paints its own.
    pub needs_backdrop: bool,
}

/// All that a theme depends on, as the page's CSS gave it.
#[derive(Default, PartialEq)]
pub struct PageStyle {
    pub asked: Option<Scheme>,
    /// The computed `color-scheme`.
    pub declared: String,
    pub prefers_dark: bool,
    /// The nearest opaque background.
    pub behind: Option<String>,
    /// For each of `HOST_COLOURS`, the values of those of its variables that are set.
    pub colours: Vec<Vec<String>>,
    pub font: String,
    pub mono_font: String,
    pub font_size: String,
    pub radius: String,
}

impl ResolvedTheme {
    /// `srgb` gives any CSS colour as red, green, blue and alpha, each from 0 to 1.
    pub fn new(page_style: &PageStyle, srgb: &dyn Fn(&str) -> Option<[f64; 4]>) -> Self {
        let laid_over = |colour: &str, under: Colour| {
            let [red, green, blue, alpha] = srgb(colour)?;
            let opaque = Colour([red, green, blue].map(|channel| (channel * 255.0).round() as u8));
            Some(under.mix(opaque, (alpha * 100.0).round() as u32))
        };
        let preferred = if page_style.prefers_dark { Scheme::Dark } else { Scheme::Light };
        let declared = match ["light", "dark"].map(|name| page_style.declared.contains(name)) {
            [true, true] => Some(preferred),
            [true, false] => Some(Scheme::Light),
            [false, true] => Some(Scheme::Dark),
            [false, false] => None,
        };
        let behind = page_style.behind.as_ref().and_then(|colour| laid_over(colour, WHITE));
        // A page that says nothing and paints nothing is white, whatever the system prefers.
        let page = behind.map(Scheme::of_background).or(declared);
        let scheme = page_style.asked.or(declared).or(page).unwrap_or(preferred);
        let is_tinted =
            behind.is_some_and(|Colour([r, g, b])| r.max(g).max(b) - r.min(g).min(b) > TINT);

        let fitting =
            behind.filter(|colour| Scheme::of_background(*colour) == scheme && !is_tinted);
        let under = fitting.unwrap_or(Theme::new(scheme, &HostStyle::default()).background);
        let roles = HOST_COLOURS.iter().zip(&page_style.colours);
        let supplied = roles.filter_map(|((role, _), values)| {
            Some((*role, values.iter().find_map(|value| laid_over(value, under))?))
        });
        let host = HostStyle {
            colours: supplied.chain(fitting.map(|colour| (Role::Background, colour))).collect(),
            font: page_style.font.clone(),
            mono_font: page_style.mono_font.clone(),
            font_size: page_style.font_size.clone(),
            radius: page_style.radius.clone(),
        };
        Self {
            scheme,
            variables: Theme::new(scheme, &host).declarations(),
            other_variables: Theme::new(scheme.other(), &host).declarations(),
            needs_backdrop: page.unwrap_or(Scheme::Light) != scheme && !is_tinted,
        }
    }
}
