//! What the user can ask a card to do.

use inlay_core::wire::Picture;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Collapse,
    Fullscreen,
    /// The focus has gone elsewhere in the page, where the user could not see it.
    LeaveFullscreen,
    /// Closes the menu, or else leaves fullscreen.
    Escape,
    ZoomIn,
    ZoomOut,
    Enlarge,
    /// "Ask about a part".
    Point,
    /// Sends the question about it.
    Ask,
    CancelPointing,
    Source,
    Menu,
    Copy,
    DownloadPage,
    Download(Picture),
    EarlierVersion,
    LaterVersion,
    Reset,
    UndoReset,
    /// Shows the copy of a widget that could not come back.
    AsLeft,
    Run,
    Retry,
    /// The answers about files from outside.
    Load,
    RetryFiles,
    RunWithout,
    Stop,
    Send,
    SaveFile,
    Fix,
    /// OK, to a widget's question.
    Confirm,
    Cancel,
    CopyUnplaced,
    Dismiss(Slot),
}

/// A card has at most one notice in each slot, so a widget cannot pile them up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// Follows from the card's phase or its store, and cannot be dismissed.
    Phase,
    Policy,
    Fault,
    Blocked,
    /// Files from outside that wait for the user, or did not come.
    Outside,
    /// A fault that came with something that the user did.
    Step,
    /// How the widget came back, if not as it was left.
    Restoring,
    /// The way back from a Reset.
    Reset,
    /// A browser feature that widgets do not have.
    Denied,
    Dialog,
    Question,
    Link,
    File,
    FollowUp,
    /// The outcome of something that the user asked the card to do.
    Task,
}
