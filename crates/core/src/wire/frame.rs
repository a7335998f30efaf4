//! Messages between a card and its frames. The shell passes most of them straight on.
//!
//! Each travels as `[json, attachment]`, so that files and libraries never enter WASM memory.

use crate::live::LivePage;
use crate::report::Observation;
use crate::theme::Scheme;
use serde::{Deserialize, Serialize};

/// Card to frame.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum ToFrame<'a> {
    /// Always the first message, and repeated on each change.
    View {
        view: &'a View,
    },
    /// Starts an empty inert document in place of the current one.
    Preview {
        document: u32,
    },
    /// The next piece of the inert document.
    Write {
        text: &'a str,
    },
    /// The inert document is whole.
    Finish {
        saved: &'a str,
    },
    /// Starts a live document, and swaps it in once it has loaded. Its libraries are attached.
    Run {
        document: u32,
        page: &'a LivePage,
        saved: &'a str,
    },
    /// Settles the promise that `sendPrompt` returned.
    FollowUpResult {
        id: u32,
        queued: bool,
        reason: Option<&'a str>,
    },
    /// Asks for a picture of the widget as it is now.
    Capture {
        format: Picture,
    },
    Ping,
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
    pub fullscreen: bool,
    /// In percent, for a widget that can be zoomed.
    pub zoom: Option<u32>,
    /// The card is off screen, so animation can wait.
    pub paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Picture {
    Png,
    Svg,
}

/// Frame to card. All of it is untrusted.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FromFrame {
    /// The shell's script is running.
    Hello,
    Pong,
    /// The whole document with this number is on screen.
    Drawn(u32),
    Height(u32),
    /// The shell, not the widget, fills in `gesture`.
    FollowUp {
        id: u32,
        text: String,
        gesture: Option<Gesture>,
    },
    /// The live document left or reloaded. True if a gesture led to it.
    Navigated(bool),
    /// The user pressed a pointer or a key in the widget.
    Engaged(Gesture),
    /// The widget gained focus with no pointer press.
    Focused,
    Escape,
    /// A pinch or a key asked to zoom in (true) or out.
    Zoom(bool),
    /// A script error or a blocked resource, as it happens.
    Fault(Observation),
    /// What measuring the drawn widget found.
    Measured(Vec<Observation>),
    /// The host page's own policy blocked something that ours allows. It names the directive.
    HostPolicy(String),
    Alert(String),
    Confirm(String),
    Prompt(String),
    Link(String),
    /// The name for the attached file.
    Download(String),
    /// Control values and storage, as JSON that only the frame reads.
    Save(String),
    /// Answers `Capture`. Nothing is attached if it failed.
    Captured,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    Pointer,
    Key,
}
