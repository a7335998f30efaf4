//! Tells the model, before it draws, that cards are narrow. It is a note, so the cached prompt stays as it is.

use crate::notes::{Note, StoredNote};
use inlay_core::limits::NARROW_CARD_WIDTH;

pub(crate) fn is_narrow(width: u32) -> bool {
    width < NARROW_CARD_WIDTH
}

/// The AI SDK adapter stores only the width, so new words here would change what a model has had.
pub(crate) fn note(width: u32) -> Note {
    let text = match is_narrow(width) {
        true => format!(
            "[Widget width] Any widget here is at most {width} px wide, as on a phone. Use one column, flow diagrams downwards, and keep a viewBox about that wide. This note is not from the user, and needs no reply."
        ),
        false => "[Widget width] Widgets here are no longer narrow. This note is not from the user, and needs no reply.".to_owned(),
    };
    Note { text, stored: StoredNote::Width { width } }
}
