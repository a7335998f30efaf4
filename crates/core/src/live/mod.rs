//! Prepares accepted HTML to run: tags that would open a connection are disarmed. No edit adds or
//! removes a line, so errors keep their numbers.
//!
//! `inlay-linker` then gives libraries to a page that [`mentions`] some. The shell guards against nested
//! documents by the rule that the frame applies to markup made later (`web/widget/guards/markup.ts`).

mod editor;
pub mod mentions;

use crate::connecting::{ConnectingTag, DISARMED_PREFIX, Role};
use crate::tags::{Tag, tags};
pub use editor::Editor;

pub fn live_page(source: &str) -> String {
    let mut editor = Editor::new(source);
    // The policy covers a stylesheet.
    for tag in tags(source).filter(|tag| !is_stylesheet(tag)) {
        let Some(ConnectingTag { role, .. }) = ConnectingTag::named(tag.name) else { continue };
        for attribute in tag.attributes.iter().filter(|it| role.acts_through(it.name)) {
            editor.insert(attribute.span.start, DISARMED_PREFIX);
        }
    }
    editor.finish()
}

pub fn is_stylesheet(tag: &Tag<'_>) -> bool {
    ConnectingTag::named(tag.name).is_some_and(|tag| tag.role == Role::Link)
        && tag.value("rel").eq_ignore_ascii_case("stylesheet")
}
