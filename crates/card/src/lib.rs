//! What a page's cards decide. It has no DOM and no clock: a [`Page`] takes [`Event`]s and the
//! time, and gives back [`Effect`]s for `inlay-client` to perform.

mod action;
mod browser;
mod card;
mod effect;
mod event;
mod frame_priority;
mod notices;
mod options;
mod page;
mod phase;
mod storage;
mod theme;
mod view_model;
mod words;

pub use action::{Action, Slot};
pub use browser::{Area, Browser, CardId, Remote, WebAddress};
pub use effect::{Asker, Effect, File, JsHandle, Task};
pub use event::{Attachment, Event, Input, PageEvent};
pub use notices::{Notice, Tone};
pub use options::Options;
pub use page::Page;
pub use phase::{Hold, Phase};
pub use theme::{PageStyle, ResolvedTheme};
pub use view_model::{Button, ViewModel};
pub use words::Language;
