//! An accepted source's scripts: whether they may run, and what they need first.

use super::outside::Outside;
use crate::browser::Browser;
use crate::effect::JsHandle;
use crate::options::ScriptPolicy;
use crate::phase::Hold;
use crate::storage::hangs::WidgetHash;
use inlay_core::live::{live_page, mentions::needs_linker};
use inlay_core::tags::has_scripts;
use inlay_core::wire::LinkerRequest;

pub enum Libraries {
    Wanted(LinkerRequest),
    Fetching,
    Ready(Option<JsHandle>),
}

pub struct Scripts {
    pub page: String,
    /// Whether the source has any. HTML with none still gets a live document, for its controls.
    pub exist: bool,
    pub hash: WidgetHash,
    pub libraries: Libraries,
    pub outside: Outside,
    /// The hash that was last looked up.
    recalled: Option<WidgetHash>,
    hold: Option<Hold>,
    allowed: bool,
}

impl Scripts {
    pub fn new(source: &str) -> Self {
        Self {
            libraries: if needs_linker(source) {
                Libraries::Wanted(LinkerRequest::Link)
            } else {
                Libraries::Ready(None)
            },
            outside: Outside::default(),
            page: live_page(source),
            exist: has_scripts(source),
            hash: WidgetHash::of(source),
            recalled: None,
            hold: None,
            allowed: false,
        }
    }

    pub fn hold(&self, policy: ScriptPolicy) -> Option<Hold> {
        match policy {
            ScriptPolicy::Never => Some(Hold::Forbidden),
            ScriptPolicy::Ask if !self.allowed => self.hold.or(Some(Hold::Asking)),
            _ => self.hold,
        }
    }

    pub fn hold_for_navigating(&mut self) {
        self.hold = Some(Hold::Navigated);
    }

    pub fn set_hold(&mut self, hold: Hold) {
        self.hold = Some(hold);
    }

    pub fn release(&mut self, hold: Hold) {
        self.hold.take_if(|held| *held == hold);
    }

    /// Looks each hash up once, so that a widget that runs well is not held for another's hang.
    /// Returns whether it did so now.
    pub fn recall(&mut self, hash: Option<WidgetHash>, browser: &dyn Browser) -> bool {
        let Some(hash) = hash.filter(|hash| self.recalled.as_ref() != Some(hash)) else {
            return false;
        };
        let is_hung = hash.is_hung(browser) || self.hash.is_hung(browser);
        let had_another_id = self.recalled.replace(hash).is_some_and(|last| last != self.hash);
        if is_hung {
            self.set_hold(Hold::Hung);
        } else if had_another_id {
            self.release(Hold::Hung);
        }
        true
    }

    pub fn allow(&mut self, browser: &dyn Browser) {
        (self.hold, self.allowed) = (None, true);
        self.recalled.iter().chain([&self.hash]).for_each(|hash| hash.set_hung(false, browser));
    }
}
