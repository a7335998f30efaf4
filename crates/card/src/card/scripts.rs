//! An accepted source's scripts: whether they may run, and what they need first.

use crate::browser::Browser;
use crate::effect::Parcel;
use crate::options::ScriptPolicy;
use crate::phase::Hold;
use crate::storage::marks::Mark;
use inlay_core::live::LivePage;
use inlay_core::tags::has_scripts;

pub enum Libraries {
    Wanted,
    Fetching,
    Ready(Option<Parcel>),
    /// The widget runs without them, and a restart tries again.
    Failed,
}

pub struct Scripts {
    pub page: LivePage,
    /// Whether the source has any. HTML with none still gets a live document, for its controls.
    pub exist: bool,
    pub mark: Mark,
    pub libraries: Libraries,
    hold: Option<Hold>,
    allowed: bool,
}

impl Scripts {
    pub fn new(source: &str, browser: &dyn Browser) -> Self {
        let (page, mark) = (LivePage::new(source), Mark::of(source));
        let needs_none = page.libraries.is_empty();
        Self {
            libraries: if needs_none { Libraries::Ready(None) } else { Libraries::Wanted },
            page,
            exist: has_scripts(source),
            hold: mark.is_hung(browser).then_some(Hold::Hung),
            mark,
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

    pub fn stop(&mut self, browser: &dyn Browser) {
        self.hold = Some(Hold::Hung);
        self.mark.set_hung(true, browser);
    }

    pub fn allow(&mut self, browser: &dyn Browser) {
        (self.hold, self.allowed) = (None, true);
        self.mark.set_hung(false, browser);
    }

    pub fn retry_libraries(&mut self) {
        if matches!(self.libraries, Libraries::Failed) {
            self.libraries = Libraries::Wanted;
        }
    }
}
