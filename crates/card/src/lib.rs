//! What a page's cards decide. It has no DOM and no clock: a [`Page`] takes [`Event`]s and the
//! time, and gives back [`Effect`]s for `inlay-client` to perform.

mod action;
mod browser;
mod card;
mod effect;
mod event;
mod face;
mod look;
mod notices;
mod options;
mod page;
mod phase;
mod roster;
mod storage;
mod words;

pub use action::{Action, Slot};
pub use browser::{Area, Browser, CardId, Remote, WebAddress};
pub use effect::{Asker, Effect, File, Parcel, Task};
pub use event::{Attachment, Event, Input, PageEvent};
pub use face::{Button, Face};
pub use look::{Look, Reading};
pub use notices::{Notice, Tone};
pub use options::Options;
pub use page::Page;
pub use phase::{Hold, Phase};
pub use words::Language;
