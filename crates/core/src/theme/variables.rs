//! The palette under the names that widgets use.
//!
//! Only colours, fonts and radii vary. Sizes and the two other dialects are fixed aliases in the
//! frame's stylesheet, `web/widget/dialects.css`.

use super::{Colour, TEXT_CONTRAST, Theme};

/// The hues behind the SVG classes `c-blue`, `c-teal` and so on.
const HUES: [(&str, u32); 9] = [
    ("blue", 0x3b82e6),
    ("teal", 0x14a38b),
    ("purple", 0x8468e0),
    ("coral", 0xe8683f),
    ("pink", 0xdb5590),
    ("gray", 0x858a93),
    ("green", 0x549e2e),
    ("amber", 0xd6920f),
    ("red", 0xe04848),
];

impl Theme {
    /// Every variable that depends on the theme, as name and value.
    pub fn variables(&self) -> Vec<(String, String)> {
        let mut variables = Vec::new();
        let mut set = |name: String, colour: Colour| variables.push((name, colour.css()));
        let levels = [
            ("primary", self.background, self.text, self.border.mix(self.text, 32)),
            ("secondary", self.surface, self.muted, self.border.mix(self.text, 14)),
            ("tertiary", self.sunken, self.faint, self.border),
            ("inverse", self.button, self.background, self.button),
        ];
        let tones = [
            ("info", self.accent),
            ("danger", self.danger),
            ("success", self.success),
            ("warning", self.warning),
        ];
        let tones = tones.map(|(name, t)| (name, t.fill, t.text, t.fill.mix(t.text, 60)));
        for (name, background, text, border) in levels.into_iter().chain(tones) {
            set(format!("--color-background-{name}"), background);
            set(format!("--color-text-{name}"), text);
            set(format!("--color-border-{name}"), border);
        }
        for (number, colour) in (1..).zip(self.series) {
            set(format!("--viz-series-{number}"), colour);
        }
        for (name, hue) in HUES {
            let hue = Colour::hex(hue);
            let fill = self.background.mix(hue, self.scheme.pick(13, 24));
            // Labels in a hue are also drawn beside its shapes, on the page itself.
            let label = |ratio| hue.readable_on(fill, ratio).readable_on(self.background, ratio);
            set(format!("--c-{name}"), hue);
            set(format!("--c-{name}-fill"), fill);
            set(format!("--c-{name}-text"), label(7.5));
            set(format!("--c-{name}-muted"), label(TEXT_CONTRAST + 0.5));
        }
        let fonts = [
            ("--font-sans", &self.font),
            ("--font-mono", &self.mono_font),
            ("--font-text-md-size", &self.font_size),
        ];
        variables.extend(fonts.map(|(name, value)| (name.to_owned(), value.clone())));
        for (size, factor) in [("xs", 0.5), ("sm", 0.75), ("md", 1.0), ("lg", 1.5), ("xl", 2.0)] {
            let scaled =
                |radius| (format!("--border-radius-{size}"), format!("calc({radius}*{factor})"));
            variables.extend(self.radius.as_ref().map(scaled));
        }
        variables
    }

    /// The variables as the inside of a CSS rule.
    pub fn declarations(&self) -> String {
        let mut css = format!("color-scheme:{}!important;", self.scheme.name());
        for (name, value) in self.variables() {
            css += &format!("{name}:{value};");
        }
        css
    }
}
