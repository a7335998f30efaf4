//! Drops a sentence that stands before or after a Markdown fence around the markup.

use crate::substitute::around;

const FENCE: &str = "```";
const CLOSING_FENCE: &str = "\n```";
/// More than this is content, which must not be lost.
const LONGEST_PROSE: usize = 600;

/// `is_fenced` says that an opening fence has been removed, and no closing one.
pub(super) fn without_prose(text: &str, is_fenced: bool) -> Option<String> {
    let mut rest = text;
    if !is_fenced {
        let (before, fenced) = around(text, FENCE)?;
        let (language, code) = around(fenced, "\n")?;
        let has_tags = before.contains("<") || before.contains("&lt;") || language.contains("<");
        if before.len() > LONGEST_PROSE || has_tags {
            return None;
        }
        rest = code;
    }
    // A script may hold fences of its own, so the last one closes.
    let mut after = around(rest, CLOSING_FENCE)?.1;
    while let Some((_, later)) = around(after, CLOSING_FENCE) {
        after = later;
    }
    let code = rest.get(..rest.len() - after.len() - CLOSING_FENCE.len())?.trim();
    let is_markup = (code.starts_with("<") && code.ends_with(">")) || code.starts_with("&lt;");
    (is_markup && after.len() <= LONGEST_PROSE && !after.contains("</")).then(|| code.to_owned())
}
