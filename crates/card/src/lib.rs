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
mod origins;
mod page;
mod phase;
mod record;
mod storage;
mod theme;
mod view_model;
mod words;

pub use action::{Action, Slot};
pub use browser::{Area, Browser, CardId, Remote, WebAddress};
pub use effect::{Asker, Effect, File, JsHandle, Lacking, StoreTask, Task, Waits};
pub use event::{Attachment, Event, Input, PageEvent, Pointed, Stored};
pub use notices::{Notice, Tone};
pub use options::Options;
pub use origins::{Origins, Replacement};
pub use page::Page;
pub use phase::{Hold, Phase};
pub use storage::records::{Owner, Switch};
pub use storage::{
    ENTRIES_KEY_PREFIX, Pending, RECORD_KEY_PREFIX, SHARING_KEY_PREFIX, STILL_KEY_PREFIX, Store,
    StoreFailed, UNWRITTEN_KEY_PREFIX,
};
pub use theme::{PageStyle, ResolvedTheme};
pub use view_model::{Button, PointingView, ValuesView, ViewModel};
pub use words::Language;
