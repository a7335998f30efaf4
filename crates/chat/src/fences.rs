//! What a model with no tools is told. Receipts speak of calls, so each is put in its terms.

use crate::effect::Answer;
use inlay_host::REPORT_LABEL;

pub const PROMPT: &str = include_str!("../text/fences.md");
const HOW: &str = "This report is not from the user. You have no tools, so in place of a call write a \
                   new `widget` block, and put any id to replace after its title, as replaces=ID.";
const UNCLOSED: &str = "Your widget block was never closed, so the user sees it labelled as cut \
                        short and no script ran.";

pub fn needs_reply(answer: &Answer) -> bool {
    answer.is_error || answer.has_faults
}

/// `cut_advice` is given for a block that was never closed.
pub fn report(answer: &Answer, cut_advice: Option<&str>) -> String {
    if needs_reply(answer) {
        let unclosed = cut_advice.map(|advice| format!("{UNCLOSED} {advice}"));
        return format!("{REPORT_LABEL} {}\n{HOW}", unclosed.as_ref().unwrap_or(&answer.text));
    }
    // A receipt's last line asks for closing words, which the model has already written.
    let findings = answer.text.rsplit_once('\n').map_or(&*answer.text, |(findings, _)| findings);
    format!("{REPORT_LABEL} {findings}")
}
