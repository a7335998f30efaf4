//! The element's attributes.

use crate::text::{self, Text};
use inlay_core::limits::STALL_MS;
use inlay_core::theme::Scheme;
use web_sys::HtmlElement;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ScriptPolicy {
    #[default]
    Auto,
    Ask,
    Never,
}

#[derive(Default)]
pub struct Options {
    /// `None` follows the page.
    pub scheme: Option<Scheme>,
    pub text: &'static Text,
    pub widget_id: Option<String>,
    pub frame_url: Option<String>,
    pub stall_ms: u64,
    pub scripts: ScriptPolicy,
    pub confirm_follow_ups: bool,
    pub frameless: bool,
    pub replaced: bool,
}

impl Options {
    pub fn read(element: &HtmlElement) -> Self {
        let value = |name| element.get_attribute(name).filter(|value| !value.is_empty());
        let keyword = |name| value(name).unwrap_or_default().trim().to_ascii_lowercase();
        // Frameworks write `false` into attributes that they do not know to be flags.
        let flag = |name| element.get_attribute(name).is_some_and(|value| value != "false");
        let mut lineage = crate::page::lineage(element);
        let lang = lineage.find_map(|element| element.get_attribute("lang")).unwrap_or_default();
        Self {
            scheme: [Scheme::Light, Scheme::Dark]
                .into_iter()
                .find(|s| s.name() == keyword("theme")),
            text: if lang.to_ascii_lowercase().starts_with("zh") { &text::ZH } else { &text::EN },
            widget_id: value("widget-id"),
            frame_url: value("frame-url"),
            stall_ms: keyword("stall-ms").parse().unwrap_or(STALL_MS),
            scripts: match keyword("scripts").as_str() {
                "" | "auto" => ScriptPolicy::Auto,
                "never" => ScriptPolicy::Never,
                // A misspelt restriction must not run scripts unasked.
                _ => ScriptPolicy::Ask,
            },
            confirm_follow_ups: keyword("follow-ups") == "confirm",
            frameless: flag("frameless"),
            replaced: flag("replaced"),
        }
    }
}
