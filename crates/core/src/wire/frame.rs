//! Messages between a card and its frames. The shell passes most of them straight on.
//!
//! Each travels as `[envelope, attachment]`, so that files and libraries never enter WASM memory.
//! Between the card and the shell, the envelope is JSON text.

use super::{Changes, Picked, Pointer, Restart, Saved, ShownContent};
use crate::report::{Observation, UserStep};
use crate::theme::Scheme;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// An inert document's `sandbox`. Never `allow-same-origin`. Without `allow-forms`, submit handlers do
/// not fire.
pub const SANDBOX_FLAGS: &str = "allow-scripts allow-forms";
/// The same for the shell and a live document, in which `confirm` and `prompt` are the browser's own.
pub const LIVE_SANDBOX_FLAGS: &str = "allow-scripts allow-forms allow-modals";
/// Both frames' `allow`, so that a widget's Copy buttons work.
pub const FRAME_PERMISSIONS: &str = "clipboard-write *";

/// A message, and the document that it is for or from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Envelope<Message> {
    /// Each `preview` and `run` starts a new number. The card drops what an earlier one says.
    pub document: u32,
    pub message: Message,
}

impl Envelope<FromFrame> {
    /// Threat: serde also reads a variant from an array, `["follow-up", 1, "text", "pointer"]`. The
    /// shell corrects only the `gesture` of an object, so nothing else is taken as a message.
    pub fn read(json: &str) -> Option<Self> {
        let Envelope::<Map<String, Value>> { document, message } =
            serde_json::from_str(json).ok()?;
        Some(Self { document, message: serde_json::from_value(message.into()).ok()? })
    }
}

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
    Preview,
    /// The next piece of the inert document.
    Write {
        text: &'a str,
    },
    /// The inert document is whole.
    Finish {
        saved: &'a Saved,
    },
    /// Starts a live document, and swaps it in once it has loaded. If the page has been linked,
    /// the result is attached, and takes its place.
    Run {
        page: &'a str,
        saved: &'a Saved,
        start: Start,
    },
    /// Answers `Load`, or styles the inert document. What the linker gave is attached.
    Libraries {
        request: u32,
    },
    /// Has the shell compile the attached scripts, which the live document is going to need.
    Compile,
    /// The user's reply to `Question`. No text means Cancel.
    Answer {
        request: u32,
        text: Option<&'a str>,
    },
    /// Settles the promise that `sendPrompt` returned.
    FollowUpResult {
        request: u32,
        queued: bool,
        reason: Option<&'a str>,
    },
    /// Asks for a picture of the widget as it is now.
    Capture {
        request: u32,
        format: Picture,
    },
    /// Asks for all of the user's work, changed or not.
    Flush,
    /// Asks which part the user points at. No event reaches the widget.
    Pick {
        pointer: Pointer,
    },
    Ping,
}

/// What a live document does with its saved state. Each keeps declared state and the widget's storage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Start {
    /// Replays the journal unseen. If the result is not what was left, the shell starts it afresh.
    #[default]
    Replay,
    /// Replays nothing, sets the fields, and says so if that leaves the widget different.
    Afresh,
    /// Sets no field either, since one of them may be what hangs it.
    Bare,
    /// The widget reloaded itself, so a new start is what the user expects.
    Reload,
}

/// How the widget is being shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub scheme: Scheme,
    /// CSS declarations for the root element.
    pub variables: String,
    /// The page's language tag and direction, which a widget has unless it sets its own.
    pub lang: String,
    pub rtl: bool,
    /// Names the widget's frame for assistive technology.
    pub title: String,
    /// The frame's height does not follow its content.
    pub fixed: bool,
    pub fullscreen: bool,
    /// In percent, for a widget that can be zoomed.
    pub zoom: Option<u32>,
    /// Each drawing has the size at which its text can be read, and pans. Otherwise it is shown whole.
    pub enlarged: bool,
    /// The card is off screen, so animation can wait.
    pub paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Picture {
    Png,
    Svg,
    /// Markup with the user's entries, for a page with no script.
    Html,
}

/// Frame to card. All of it is untrusted.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum FromFrame {
    /// The shell's script is running. It belongs to no document.
    Hello,
    /// The host page's own policy blocked something that ours allows. It belongs to no document.
    HostPolicy {
        directive: String,
    },
    Pong,
    /// The shell is about to load a live document.
    Starting,
    /// The whole document is on screen.
    Drawn,
    Height {
        pixels: u32,
    },
    /// The shell, not the widget, fills in `gesture`.
    FollowUp {
        request: u32,
        text: String,
        gesture: Option<Gesture>,
    },
    /// The live document left or reloaded. The shell says whether a gesture led to it.
    Navigated {
        by_user: bool,
    },
    /// The user pressed a pointer or a key in the widget. A key such as Tab is no gesture.
    Engaged {
        gesture: Option<Gesture>,
    },
    /// That press was the second of a double click, or a later one.
    Repeated,
    /// The widget gained focus with no pointer press.
    Focused,
    /// The key, or `exitFullscreen`.
    Escape,
    /// `requestFullscreen`. The shell fills in `gesture`.
    Fullscreen {
        gesture: Option<Gesture>,
    },
    /// The widget used something that its sandbox denies. `feature` is the API's name.
    Denied {
        feature: String,
    },
    /// A pinch or a key asked to zoom.
    Zoom {
        inwards: bool,
    },
    /// A script error or a blocked resource, as it happens.
    Fault {
        observation: Observation,
    },
    /// What measuring the drawn widget found, in a frame this many pixels wide.
    Measured {
        width: u32,
        shown: Option<Box<ShownContent>>,
        observations: Vec<Observation>,
        /// It has had no size or no animation frames. The card knows if that is because it is hidden.
        #[serde(default)]
        may_be_late: bool,
    },
    /// What measuring finds after something that the user did, and had not found at first.
    Stepped {
        step: UserStep,
        observations: Vec<Observation>,
    },
    /// Whether the widget has a main drawing, and whether fitting has made any drawing's text small.
    Drawing {
        exists: bool,
        can_enlarge: bool,
    },
    /// The widget has fixed colours that read only in this scheme.
    NeedsScheme {
        scheme: Scheme,
    },
    /// Asks the linker for a file. Only the linker reads `text`.
    Load {
        request: u32,
        text: String,
    },
    Alert {
        text: String,
    },
    /// `confirm`, or with `initial`, `prompt`.
    Question {
        request: u32,
        text: String,
        initial: Option<String>,
    },
    /// The user went on without answering.
    Withdrawn,
    Link {
        url: String,
    },
    /// The file is attached.
    Download {
        name: String,
    },
    Save {
        changes: Changes,
    },
    /// Answers `Flush`, after a `Save`.
    Flushed,
    /// A script-free copy of a widget that only a replay can bring back.
    Still {
        markup: String,
    },
    /// How a live document has come back.
    Opened {
        restart: Option<Restart>,
    },
    /// This key of declared state no longer has the type of its default, so the default is used.
    Dropped {
        key: String,
    },
    /// Answers `Pick`.
    Picked {
        picked: Option<Picked>,
    },
    /// Answers `Capture`. Nothing is attached if it failed.
    Captured {
        request: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    Pointer,
    Key,
}
