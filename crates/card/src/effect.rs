//! What a card asks the browser to do.

use crate::browser::Remote;
use crate::face::Face;
use inlay_core::wire::{Cue, Errand};
use std::any::Any;
use std::rc::Rc;

/// A value of the browser's that a card only passes on, so that it never enters WASM memory.
pub type Parcel = Rc<dyn Any>;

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
        attachment: Option<Parcel>,
    },
    Show(Box<Face>),
    /// Adds to the source on show, or replaces it. A stream then costs no more than its length.
    ShowSource {
        text: String,
        replaces: bool,
    },
    /// Fires `inlay-report` with this detail.
    Report {
        json: String,
    },
    /// Nothing comes back, so a page that cannot load that code loses only what it adds.
    Talk(Cue),
    FocusHeader,
    /// Gives the focus back to the field in which the user was typing.
    ReturnFocus,
    Start(Task),
}

/// Work that takes time. It comes back, with its outcome, in an event.
#[derive(Debug)]
pub enum Task {
    Link {
        errand: Errand,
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
    /// Cues the same code, and says so if it does not load.
    Point,
    Copy {
        text: String,
    },
    Save {
        name: String,
        media_type: &'static str,
        file: File,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Asker {
    pub document: u32,
    pub request: u32,
}

#[derive(Debug)]
pub enum File {
    /// Saved as it is.
    Bytes(Parcel),
    /// Markup from a frame, to be cleaned first.
    Drawing(Parcel),
    /// A frame's copy of its document, to be cleaned first.
    CapturedPage { view: String, markup: Parcel },
    /// `view` and `run` are the messages that would show the widget, as JSON.
    StaticPage { view: String, source: String },
    InteractivePage {
        view: String,
        run: String,
        /// Its page goes through the linker.
        links: bool,
    },
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
