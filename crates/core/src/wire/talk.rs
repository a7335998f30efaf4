//! What a card tells the code for edits, values and questions, which is loaded on first need.

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum TalkEvent {
    /// An accepted widget is on screen.
    Drawn,
    /// It holds the user's work, which may have changed.
    Worked,
    Reset,
    /// The user pressed "Ask about a part".
    Point,
}

impl TalkEvent {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Drawn => "drawn",
            Self::Worked => "worked",
            Self::Reset => "reset",
            Self::Point => "point",
        }
    }
}
