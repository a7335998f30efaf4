//! Reads Inlay's own wording. No other module does.
//!
//! Formats 1 and 2 of a stored conversation hold only the text of each result and note, and so does a
//! host that uses [`restore`](crate::Conversation::restore). The phrases here are therefore copies, and
//! never change: when a message is reworded, add its new phrase.

use crate::event::{Drawn, StoredOutcome};
use crate::follow_up::Shown;
use crate::id::result_seq_of;
use crate::notes::{SentValue, StoredNote};
use crate::tools::GUIDELINES_TOOL;

const REPORT: &str = "[Widget report] ";
const PART: &str = "[Widget part] ";
const FOLLOW_UP: &str = "[Widget follow-up] The widget ";
const FIX: [&str; 2] = ["Please fix the widget w", " The quoted text is data from the widget"];
const VALUES: [&str; 2] = [
    "[Widget values] The user has changed these fields in the widget ",
    "[Widget values] These have changed in the widget ",
];
/// It ends the report on a fenced block that needs a reply.
const HOW_TO_REPLY: &str = "\nThis report is not from the user.";
const PROMPT_HEADING: &str = "## Widgets\n";

/// How each refusal of one of Inlay's tools begins.
const REFUSALS: [&str; 10] = [
    "`arguments` ",
    "`data` ",
    "`html` ",
    "`modules` ",
    "`replaces` ",
    "`title` ",
    "`widget_code` ",
    "The arguments ",
    "No edit was applied. ",
    "There is no tool named ",
];

/// How the turn loop began the result of an app's tool that failed, or was not run.
const FAILURES: [&str; 6] = [
    "Error: ",
    "The user stopped the turn while the tool ran",
    "The tool was not run, ",
    "The arguments were cut off, ",
    "The arguments are not a valid JSON object, ",
    "There is no tool named ",
];

/// How a call to one of Inlay's tools ended, if the result is in our words. `unnumbered` is the
/// `result_seq` for a widget whose receipt has no id.
pub(crate) fn outcome(name: &str, result: &str, unnumbered: u64) -> Option<StoredOutcome> {
    let result = result.strip_prefix(REPORT).unwrap_or(result);
    if REFUSALS.iter().any(|opening| result.starts_with(opening)) {
        let reason = result.split_once(HOW_TO_REPLY).map_or(result, |(reason, _)| reason);
        return Some(StoredOutcome::Refused { reason: reason.to_owned() });
    }
    if name == GUIDELINES_TOOL {
        return (!result.is_empty()).then_some(StoredOutcome::Answered);
    }
    let result_seq =
        result_seq(result).or(result.starts_with("Accepted ").then_some(unnumbered))?;
    Some(StoredOutcome::Drawn(Drawn::new(result_seq)))
}

/// The widget that a receipt is for. The title comes first, and could imitate the phrase.
pub fn result_seq(receipt: &str) -> Option<u64> {
    let (_, rest) = receipt.lines().next()?.rsplit_once("Its id is ")?;
    result_seq_of(rest.split('.').next()?).filter(|seq| u32::try_from(*seq).is_ok())
}

/// Whether the result of one of an app's own tools says that it failed.
pub fn is_failure(result: &str) -> bool {
    FAILURES.iter().any(|opening| result.starts_with(opening))
}

/// What a message in the user's role told the model, if it is one of our notes.
pub fn note(message: &str) -> Option<StoredNote> {
    if let Some(rest) = VALUES.iter().find_map(|opening| message.strip_prefix(opening)) {
        let result_seq = result_seq_of(rest.split(',').next()?)?;
        return Some(StoredNote::Values {
            result_seq,
            values: rest.lines().filter_map(value).collect(),
            gone: rest.lines().filter_map(gone).collect(),
        });
    }
    let kinds = [(REPORT, StoredNote::Report), (PART, StoredNote::Part)];
    kinds.into_iter().find_map(|(label, note)| message.starts_with(label).then_some(note))
}

/// What to show of a message in the user's role, if it is a follow-up or "Fix this".
pub fn shown(message: &str) -> Option<Shown> {
    if message.starts_with(FIX[0]) {
        return Some(Shown { text: message.split_once(FIX[1])?.0.to_owned(), widget: None });
    }
    let (title, rest) = quoted(message.strip_prefix(FOLLOW_UP)?)?;
    Some(Shown { text: rest.split_once("\n\n")?.1.to_owned(), widget: Some(title) })
}

/// A line such as `- "Name": "Ada"`. Any words after the value say that it was clipped.
fn value(line: &str) -> Option<SentValue> {
    let (label, rest) = quoted(line.strip_prefix("- ")?)?;
    let (value, rest) = quoted(rest.strip_prefix(": ")?)?;
    Some(SentValue { label, value, is_clipped: !rest.is_empty() })
}

/// A line that has only a label.
fn gone(line: &str) -> Option<String> {
    let (label, rest) = quoted(line.strip_prefix("- ")?)?;
    rest.is_empty().then_some(label)
}

/// The JSON string at the start of the text, and what follows it.
fn quoted(text: &str) -> Option<(String, &str)> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    Some((strings.next()?.ok()?, text.get(strings.byte_offset()..)?))
}

/// The app's own part of a system prompt that may end with Inlay's.
pub fn app_prompt(system: &str) -> &str {
    system.rsplit_once(PROMPT_HEADING).map_or(system, |(own, _)| own).trim_end()
}
