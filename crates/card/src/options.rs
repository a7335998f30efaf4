//! The element's attributes.

use crate::words::Language;
use inlay_core::limits::STALL_MS;
use inlay_core::outside::ExternalPolicy;
use inlay_core::theme::Scheme;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ScriptPolicy {
    #[default]
    Auto,
    Ask,
    Never,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// `None` follows the page.
    pub scheme: Option<Scheme>,
    pub(crate) language: Language,
    /// The page's own language tag and direction, for the widget.
    pub tag: String,
    pub rtl: bool,
    pub(crate) widget_id: Option<String>,
    pub(crate) frame_url: Option<String>,
    pub(crate) stall_ms: u64,
    pub(crate) scripts: ScriptPolicy,
    pub(crate) external: ExternalPolicy,
    pub(crate) confirm_follow_ups: bool,
    pub(crate) frameless: bool,
    pub(crate) replaced: bool,
    pub(crate) shares_values: bool,
}

impl Options {
    /// A misspelt restriction must not loosen anything, so an unknown value means "ask the user".
    pub fn read(attribute: &dyn Fn(&str) -> Option<String>, language: Language) -> Self {
        let value = |name| attribute(name).filter(|value| !value.is_empty());
        let keyword = |name| value(name).unwrap_or_default().trim().to_ascii_lowercase();
        let is_auto = |name| matches!(keyword(name).as_str(), "" | "auto");
        // Frameworks write `false` into attributes that they do not know to be flags.
        let flag = |name| attribute(name).is_some_and(|value| value != "false");
        let schemes = [Scheme::Light, Scheme::Dark];
        Self {
            scheme: schemes.into_iter().find(|scheme| scheme.name() == keyword("theme")),
            language,
            tag: String::new(),
            rtl: false,
            widget_id: value("widget-id"),
            frame_url: value("frame-url"),
            stall_ms: keyword("stall-ms").parse().unwrap_or(STALL_MS),
            scripts: match keyword("scripts").as_str() {
                "never" => ScriptPolicy::Never,
                _ if is_auto("scripts") => ScriptPolicy::Auto,
                _ => ScriptPolicy::Ask,
            },
            external: ExternalPolicy::read(&keyword("external")),
            confirm_follow_ups: !is_auto("follow-ups"),
            frameless: flag("frameless"),
            replaced: flag("replaced"),
            shares_values: flag("shares-values"),
        }
    }
}
