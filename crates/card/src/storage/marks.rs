//! Remembers sources that hung. Hanging is a property of the source, whichever card shows it.

use crate::browser::{Area, Browser};
use siphasher::sip::SipHasher13;

const KEPT: usize = 32;
const HUNG_KEY: &str = "inlay:hung";
/// The suspect, until it proves innocent or the page closes in good order.
const SUSPECT_KEY: &str = "inlay:suspect";

/// A source's hash. It is stored, so the function can never change.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark(String);

impl Mark {
    pub fn of(source: &str) -> Self {
        Self(SipHasher13::new().hash(source.as_bytes()).to_string())
    }

    pub fn is_hung(&self, browser: &dyn Browser) -> bool {
        hung(browser).split(' ').any(|other| other == self.0)
    }

    pub fn set_hung(&self, is_hung: bool, browser: &dyn Browser) {
        if self.is_hung(browser) != is_hung {
            let marks = hung(browser);
            let others = marks.split(' ').filter(|other| *other != self.0);
            let first = is_hung.then_some(self.0.as_str());
            let kept: Vec<&str> = first.into_iter().chain(others).take(KEPT).collect();
            browser.store(Area::Local, HUNG_KEY, Some(&kept.join(" ")));
        }
    }
}

fn hung(browser: &dyn Browser) -> String {
    browser.stored(Area::Local, HUNG_KEY).unwrap_or_default()
}

pub fn suspect(browser: &dyn Browser) -> Option<Mark> {
    browser.stored(Area::Session, SUSPECT_KEY).map(Mark)
}

pub fn set_suspect(mark: Option<&Mark>, browser: &dyn Browser) {
    browser.store(Area::Session, SUSPECT_KEY, mark.map(|mark| mark.0.as_str()));
}
