//! What happens to a card, or to the page that it is on.

use crate::action::Action;
use crate::effect::{JsHandle, Task};
use crate::options::Options;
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
    /// The page's Trusted Types policy would not let the shell be made.
    MountRefused,
    /// Also when the host moves the element, which reloads its frames.
    ShellLoaded,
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
    Acted(Action),
    /// The text in a question's field changed.
    Drafted(String),
    /// A failure is its message.
    Finished(Task, Result<JsHandle, String>),
}

/// The element's methods.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    Push(&'a str),
    Update(Snapshot<'a>),
    Accept { result_seq: Option<f64> },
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
