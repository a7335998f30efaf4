//! Prepares accepted HTML to run: library URLs point at the shipped copies, and tags that would
//! open a connection are disarmed. No edit adds or removes a line, so errors keep their numbers.
//!
//! Scripts are never edited. The shell guards against nested documents as it builds the page, by
//! the rule that the frame applies to markup made later (`web/widget/guards/markup.ts`).

mod aliases;
mod editor;

use crate::libraries::Library;
use crate::tags::tags;
use editor::Editor;
use serde::Serialize;

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Piece {
    Text(String),
    /// The shell puts the library's `data:` URL here.
    Library(Library),
}

/// A name by which the widget's scripts ask for a library.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Alias {
    pub name: String,
    pub library: Library,
    /// For an ES import, the global whose members the module exports.
    pub global: Option<&'static str>,
}

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LivePage {
    pub pieces: Vec<Piece>,
    pub aliases: Vec<Alias>,
    /// Run before the source, in this order, so that imports can re-export them.
    pub imported: Vec<Library>,
    /// Everything that the card must fetch.
    pub libraries: Vec<Library>,
}

impl LivePage {
    pub fn new(source: &str) -> Self {
        let mut editor = Editor::new(source);
        for tag in tags(source) {
            editor.edit(&tag);
        }
        editor.finish()
    }

    fn uses(&mut self, library: Library) {
        if !self.libraries.contains(&library) {
            self.libraries.push(library);
        }
    }
}
