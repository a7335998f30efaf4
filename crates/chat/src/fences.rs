//! What a model with no tools is told. Receipts speak of calls, so each is put in its terms.

use crate::effect::Answer;
use inlay_host::REPORT_LABEL;

pub const PROMPT: &str = include_str!("../text/fences.md");
const HOW: &str = "This report is not from the user. You have no tools, so in place of a call write a \
                   new `widget` block, and put any id to replace after its title, as replaces=ID.";
const UNCLOSED: &str = "Your widget block was never closed, so the user sees it labelled as cut \
                        short and no script ran. If it is still wanted, write a shorter one.";

pub fn needs_reply(answer: &Answer) -> bool {
    answer.is_error || answer.has_faults
}

pub fn report(answer: &Answer, is_cut: bool) -> String {
    if needs_reply(answer) {
        return format!("{REPORT_LABEL} {}\n{HOW}", if is_cut { UNCLOSED } else { &answer.text });
    }
    // A receipt's last line asks for closing words, which the model has already written.
    let findings = answer.text.rsplit_once('\n').map_or(&*answer.text, |(findings, _)| findings);
    format!("{REPORT_LABEL} {findings}")
}
