//! Remembers widgets that hung, and the one that may be about to.

use crate::browser::{Area, Browser};
use siphasher::sip::SipHasher13;

const KEPT: usize = 32;
const HUNG_KEY: &str = "inlay:hung";
const SUSPECT_KEY: &str = "inlay:suspect";

/// The hash of a source, alone or in one card. It is stored, so the function can never change.
#[derive(Clone, Debug, PartialEq)]
pub struct WidgetHash(String);

impl WidgetHash {
    pub fn of(source: &str) -> Self {
        Self(SipHasher13::new().hash(source.as_bytes()).to_string())
    }

    pub fn in_card(&self, widget_id: &str) -> Self {
        Self::of(&format!("{} {widget_id}", self.0))
    }

    pub fn is_hung(&self, browser: &dyn Browser) -> bool {
        hung(browser).split(' ').any(|other| other == self.0)
    }

    pub fn set_hung(&self, is_hung: bool, browser: &dyn Browser) {
        if self.is_hung(browser) != is_hung {
            let hashes = hung(browser);
            let others = hashes.split(' ').filter(|other| *other != self.0);
            let first = is_hung.then_some(self.0.as_str());
            let kept: Vec<&str> = first.into_iter().chain(others).take(KEPT).collect();
            browser.store(Area::Local, HUNG_KEY, Some(&kept.join(" ")));
        }
    }
}

fn hung(browser: &dyn Browser) -> String {
    browser.stored(Area::Local, HUNG_KEY).unwrap_or_default()
}

/// The suspect that a tab's last page left in `sessionStorage`.
///
/// A duplicated tab gets a copy of that, and the tab's other frames of one origin share it, as an MCP
/// host's views may. So the reader puts the writer's name in `localStorage`, and a writer that is
/// still alive takes it out. Neither may read that through a cache.
pub struct SuspectNote {
    hash: WidgetHash,
    writer: String,
}

impl SuspectNote {
    pub fn write(hash: &WidgetHash, writer: &str, browser: &dyn Browser) {
        browser.store(Area::Session, SUSPECT_KEY, Some(&format!("{} {writer}", hash.0)));
    }

    /// Tells the next page only that the widgets' thread is busy.
    pub fn write_blank(browser: &dyn Browser) {
        browser.store(Area::Session, SUSPECT_KEY, Some(""));
    }

    pub fn clear(browser: &dyn Browser) {
        browser.store(Area::Session, SUSPECT_KEY, None);
    }

    pub fn take(browser: &dyn Browser) -> Option<Self> {
        let text = browser.stored(Area::Session, SUSPECT_KEY)?;
        Self::clear(browser);
        let (hash, writer) = text.split_once(' ').unwrap_or_default();
        let note = Self { hash: WidgetHash(hash.to_owned()), writer: writer.to_owned() };
        if note.names_a_widget() {
            browser.store(Area::Local, SUSPECT_KEY, Some(writer));
        }
        Some(note)
    }

    pub const fn names_a_widget(&self) -> bool {
        !self.writer.is_empty()
    }

    /// Returns whether this writer's name was there to take out.
    pub fn answer_for(writer: &str, browser: &dyn Browser) -> bool {
        let is_asked = browser.stored(Area::Local, SUSPECT_KEY).is_some_and(|name| name == writer);
        if is_asked {
            browser.store(Area::Local, SUSPECT_KEY, None);
        }
        is_asked
    }

    /// Marks the suspect, unless the writer has answered.
    pub fn judge(self, browser: &dyn Browser) {
        if Self::answer_for(&self.writer, browser) {
            self.hash.set_hung(true, browser);
        }
    }
}
