//! What a card asks of the linker, which `web/linker` runs.

/// Each comes with one text, and its outcome goes to the frame unread.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum LinkerRequest {
    /// Styles for the inert document of this source so far.
    PreviewStyles,
    /// The same, and what draws its Mermaid diagrams.
    PreviewDiagrams,
    /// The scripts that this source so far names, to be compiled before they are needed.
    Precompile,
    /// This page, with all that it names.
    Link,
    /// The same, now that the user has agreed to the files that it last lacked.
    Allow,
    /// What a live document asked for, in these words.
    Load,
}

impl LinkerRequest {
    pub const fn is_for_page(self) -> bool {
        matches!(self, Self::Link | Self::Allow)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::PreviewStyles => "preview-styles",
            Self::Precompile => "precompile",
            Self::Link => "link",
            Self::Allow => "allow",
            Self::PreviewDiagrams => "preview-diagrams",
            Self::Load => "load",
        }
    }
}
