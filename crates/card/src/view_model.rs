//! Everything that a card shows, as plain data.

use crate::action::Action;
use crate::notices::Notice;
use crate::origins::Origins;
use crate::storage::records::Switch;
use crate::theme::ResolvedTheme;
use crate::words::Language;
use inlay_core::theme::Scheme;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Button {
    pub action: Action,
    /// For a button that shows or hides something.
    pub open: Option<bool>,
}

/// The line that says what goes to the model.
#[derive(Clone, Debug, PartialEq)]
pub struct ValuesView {
    pub summary: String,
    /// Each label and its value.
    pub rows: Arc<Vec<(String, String)>>,
    pub switch: Switch,
}

/// "Ask about a part".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PointingView {
    pub text: String,
    /// The widget's words for the part.
    pub name: String,
    /// The part's left, top, width and height.
    pub mark: Option<[f64; 4]>,
    /// The part was reached by keyboard, and so may be out of view.
    pub is_stepping: bool,
    /// How often a part has been chosen.
    pub choices: u32,
    pub is_sending: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ViewModel {
    /// The element's `data-state`.
    pub state: &'static str,
    pub language: Language,
    pub theme: Arc<ResolvedTheme>,
    pub title: String,
    pub status: String,
    /// The frame's, once it is known.
    pub height: Option<u32>,
    pub tools: Vec<Button>,
    /// Empty while the menu is closed.
    pub menu: Vec<Button>,
    /// Under a drawing that is wider than the card.
    pub panning: Vec<Button>,
    pub notices: Vec<Notice>,
    pub origins: Arc<Origins>,
    /// Which of its widget's versions it is, and the buttons that lead to the others.
    pub version: String,
    pub steps: Vec<Button>,
    pub values: Option<ValuesView>,
    pub pointing: Option<PointingView>,
    /// The question that was last sent.
    pub asked: Option<String>,
    pub busy: bool,
    /// A slow download is holding the widget up. The element then has `data-delayed`, for its host.
    pub is_downloading: bool,
    /// No more source is expected.
    pub settled: bool,
    /// There is no picture to make room for.
    pub empty: bool,
    pub worked_in: bool,
    pub collapsed: bool,
    pub replaced: bool,
    pub frameless: bool,
    pub fullscreen: bool,
    pub with_source: bool,
    /// The widget is on a backdrop of this scheme, which is not the chat's.
    pub own_scheme: Option<Scheme>,
}
