//! What happens to a card, or to the page that it is on.

use crate::action::Action;
use crate::effect::{JsHandle, Task};
use crate::options::Options;
use crate::origins::Origins;
use crate::record::Record;
use crate::storage::StoreFailed;
use crate::storage::records::{Owner, RecordError, Switch};
use crate::theme::ResolvedTheme;
use inlay_core::call::Snapshot;
use inlay_core::wire::Diagnosis;
use std::sync::Arc;

#[derive(Debug)]
pub enum Event<'a> {
    /// The element's attributes, or the page's theme, may have changed.
    Configured(Options, Arc<ResolvedTheme>),
    Input(Input<'a>),
    /// The card came on screen, or left it.
    Visible(bool),
    /// The card came within reach of the screen, or left it.
    Near(bool),
    /// The element has a new size.
    Resized,
    /// The page's Trusted Types policy would not let the shell be made.
    MountRefused,
    /// Also when the host moves the element, which reloads its frames.
    ShellLoaded,
    /// The next message is from a shell that such a move is ending.
    ShellDetached,
    Diagnosed(Diagnosis),
    /// An envelope from the shell, not yet read.
    Message {
        json: &'a str,
        attachment: Attachment,
    },
    /// The live document is about to run the widget's code.
    CodeStarted,
    /// None of the widget's code is running any more.
    CodeReturned {
        after_ms: u32,
    },
    /// The browser's own `confirm` or `prompt` is about to hold up every widget, or has returned.
    Dialog {
        is_open: bool,
    },
    Acted(Action),
    /// The text in the field of a widget's question changed.
    Drafted(String),
    Pointed(Pointed),
    /// The text of the user's question about a part changed.
    DraftedQuestion(String),
    /// The user set the sharing switch.
    Shared(bool),
    /// The height that the element held for it while the WASM loaded.
    Reserved(u32),
    /// A call to `values()`.
    ValuesAsked(u32),
    Stored(Owner, Stored),
    /// A failure is its message.
    Finished(Task, Result<JsHandle, String>),
}

/// What the user does on the cover of "Ask about a part".
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointed {
    Moved(i32, i32),
    Clicked(i32, i32),
    /// By this many parts, in reading order.
    Stepped(i32),
    Entered,
}

/// How a [`StoreTask`](crate::StoreTask) ended.
#[derive(Debug)]
pub enum Stored {
    Read(Box<Record>, Option<RecordError>),
    Written(Result<(), RecordError>),
    Earlier(Earlier),
    Switch {
        switch: Switch,
        ticket: u32,
        changes: u32,
    },
    Switched(Result<(), StoreFailed>),
    /// The other versions' records, and the switch of the one that the user is leaving for this.
    Left {
        records: Vec<Record>,
        is_switched_off: bool,
    },
    Still(Option<String>),
    Nothing,
}

/// What the search through a widget's earlier versions found.
#[derive(Debug, Default)]
pub struct Earlier {
    pub record: Option<Box<Record>>,
    /// How many nearer versions had no work.
    pub passed_over: usize,
    pub is_switched_off: bool,
    pub has_failed: bool,
}

/// The element's methods.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    Push(&'a str),
    Update(Snapshot<'a>),
    Accept { result_seq: Option<f64>, origins: &'a Origins },
    Reject(&'a str),
    Cut,
}

/// What travelled beside a frame's message.
#[derive(Debug)]
pub enum Attachment {
    None,
    Text(JsHandle),
    Blob { content: JsHandle, bytes: usize },
}

#[derive(Clone, Copy, Debug)]
pub enum PageEvent {
    /// The tab went to the background, or came back.
    Hidden(bool),
    Closing,
    /// The browser has made its pages for printing.
    Printed,
    /// It is itself in a frame.
    Framed,
    KeyPressed {
        is_tab: bool,
    },
    PointerPressed,
    /// The focus left one of the page's own elements.
    FocusLeft {
        a_field: bool,
    },
}
