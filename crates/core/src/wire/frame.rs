//! Messages between a card and its frames. The shell passes most of them straight on.

use crate::theme::Scheme;
use serde::{Deserialize, Serialize};

/// Card to frame.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum ToFrame<'a> {
    /// Always the first message, and repeated on each change.
    View { view: &'a View },
    /// Starts an empty inert document in place of the current one.
    Preview { document: u32 },
    /// The next piece of the inert document.
    Write { text: &'a str },
    /// The inert document is whole.
    Finish,
    /// Starts a live document, and swaps it in once it has loaded.
    Run { document: u32, source: &'a str },
    /// Settles the promise that `sendPrompt` returned.
    FollowUpResult { id: u32, queued: bool, reason: Option<&'a str> },
}

/// How the widget is being shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub scheme: Scheme,
    /// CSS declarations for the root element.
    pub variables: String,
    pub lang: &'static str,
    /// Names the widget's frame for assistive technology.
    pub title: String,
    /// The frame's height does not follow its content.
    pub fixed: bool,
}

/// Frame to card. All of it is untrusted.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromFrame {
    /// The shell's script is running.
    Hello {},
    /// A whole document is on screen.
    Drawn {
        document: u32,
    },
    Height {
        pixels: u32,
    },
    /// The shell, not the widget, fills in `gesture`.
    FollowUp {
        id: u32,
        text: String,
        gesture: Option<Gesture>,
    },
    /// The live document tried to leave. `by_user` is whether a gesture led to it.
    Navigated {
        by_user: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    Pointer,
    Key,
}
