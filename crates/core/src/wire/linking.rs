//! What a card asks of the linker, which `web/linker` runs.

/// Each comes with one text, and its outcome goes to the frame unread.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "lowercase"))]
pub enum Errand {
    /// Styles for the inert document of this source so far.
    Dress,
    /// The scripts that this source so far names, to be compiled before they are needed.
    Prepare,
    /// This page, with all that it names.
    Link,
    /// What a live document asked for, in these words.
    Load,
}

impl Errand {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dress => "dress",
            Self::Prepare => "prepare",
            Self::Link => "link",
            Self::Load => "load",
        }
    }
}
