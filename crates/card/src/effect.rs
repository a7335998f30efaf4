//! What a card asks the browser to do.

use crate::browser::Remote;
use crate::event::Stored;
use crate::storage::Pending;
use crate::storage::records::Owner;
use crate::view_model::ViewModel;
use inlay_core::outside::MissingFile;
use inlay_core::wire::LinkerRequest;
use std::any::Any;
use std::rc::Rc;

/// A value of the browser's that a card only passes on, so that it never enters WASM memory.
pub type JsHandle = Rc<dyn Any>;

#[derive(Debug)]
pub enum Effect {
    /// Adds the shell frame, from this `frame-url` if there is one.
    Mount {
        url: Option<String>,
    },
    Unmount,
    /// Looks for the reason why a shell that has loaded says nothing.
    Diagnose {
        url: Option<String>,
    },
    /// Sends an envelope to the shell.
    Post {
        json: String,
        attachment: Option<JsHandle>,
    },
    Show(Box<ViewModel>),
    /// Adds to the source on show, or replaces it. A stream then costs no more than its length.
    ShowSource {
        text: String,
        replaces: bool,
    },
    /// Fires an event on the element, with this detail.
    Fire {
        name: &'static str,
        json: String,
    },
    /// Answers a call to `values()`.
    Values {
        request: u32,
        json: String,
    },
    Store(StoreTask),
    FocusHeader,
    /// Scrolls to the card, and moves the focus there.
    Reveal,
    /// Moves the focus to "Ask about a part".
    FocusTools,
    /// Moves the focus to the answer to a widget's question, if the user is in that widget.
    FocusQuestion,
    FocusFrame,
    /// Gives the focus back to the field in which the user was typing.
    ReturnFocus,
    Start(Task),
}

/// Reads or writes the store. It must be run to its end, even if its card has gone.
pub struct StoreTask(pub Pending<(Owner, Stored)>);

impl std::fmt::Debug for StoreTask {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("StoreTask")
    }
}

/// Work that takes time. It comes back, with its outcome, in an event.
#[derive(Debug)]
pub enum Task {
    Link {
        kind: LinkerRequest,
        text: String,
        revision: u32,
        asker: Asker,
    },
    /// `text` is the follow-up's, and `asker` the document that awaits the answer.
    CallRemote {
        method: Remote,
        json: String,
        text: String,
        asker: Option<Asker>,
    },
    Copy {
        text: String,
    },
    Save {
        name: String,
        media_type: &'static str,
        file: File,
    },
}

/// Which document asked, and its number for the request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Asker {
    pub document: u32,
    pub request: u32,
}

#[derive(Debug)]
pub enum File {
    /// Saved as it is.
    Bytes(JsHandle),
    /// Markup from a frame, to be cleaned first.
    Drawing(JsHandle),
    /// A frame's copy of its document, to be cleaned first.
    CapturedPage { view: String, markup: JsHandle },
    /// `view` and `run` are the messages that would show the widget, as JSON.
    StaticPage { view: String, source: String },
    InteractivePage {
        view: String,
        run: String,
        /// Its page goes through the linker.
        links: bool,
        /// A frame's copy of its document, which the file opens on.
        still: Option<JsHandle>,
    },
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// The outcome of a [`Task::CallRemote`] whose message the host has put behind a running turn.
pub struct Waits;

/// The outcome of a [`Task::Link`] for a page that did not get all its files from outside.
#[derive(Clone)]
pub struct Lacking {
    pub linkage: JsHandle,
    pub missing: Vec<MissingFile>,
}
