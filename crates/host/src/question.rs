//! "Ask about a part": the user's question, and the part that they pointed at.
//!
//! Threat: the widget describes the part. So that goes apart from the user's words, quoted and bounded.

use crate::findings::CAUTION;
use crate::id::widget_id;
use crate::quote::quote;
use inlay_core::limits::{FOLLOW_UP_BYTES, PART_BYTES, clip};
use inlay_core::refusal::Refusal;
use inlay_core::wire::{AskRequest, Part};
use serde::Serialize;

const ANCHORS: usize = 8;

/// Send `note`, which is stored as [`StoredNote::Part`](crate::StoredNote::Part), and then `text` as the user's own message.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Question {
    pub note: String,
    pub text: String,
}

pub(crate) fn word(
    result_seq: u64,
    title: &str,
    source: &str,
    request: &AskRequest,
) -> Result<Question, Refusal> {
    let AskRequest { question, part, .. } = request;
    match question.len() {
        _ if question.trim().is_empty() => return Err(Refusal::Blank),
        bytes if bytes > FOLLOW_UP_BYTES => return Err(Refusal::TooLong { bytes }),
        _ => {}
    }
    let Part { kind, text, row, column, series, value, beside, place, anchors, .. } = part;
    let fields = [
        ("kind", kind),
        ("text", text),
        ("row", row),
        ("column", column),
        ("series", series),
        ("value", value),
        ("beside", beside),
        ("place", place),
    ];
    let given = fields.into_iter().filter(|(_, said)| !said.is_empty());
    let lines: String = given
        .map(|(name, said)| format!("\n- {name}: {}", quote(clip(said, PART_BYTES))))
        .collect();
    let only_place = |anchor: &String| {
        source.find(anchor).filter(|at| !anchor.is_empty() && source.rfind(anchor) == Some(*at))
    };
    let before = anchors.iter().take(ANCHORS).find_map(only_place).and_then(|at| source.get(..at));
    let line =
        before.map(|before| format!("\n- source line: {}", before.matches('\n').count() + 1));
    let note = format!(
        "[Widget part] The user's next message is about this part of the widget {}, {}. {CAUTION}{lines}{}",
        widget_id(result_seq),
        quote(title),
        line.unwrap_or_default(),
    );
    Ok(Question { note, text: question.clone() })
}
