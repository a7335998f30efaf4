//! Drops a sentence that stands before or after a Markdown fence around the markup.

const FENCE: &str = "```";
const CLOSING_FENCE: &str = "\n```";
/// More than this is content, which must not be lost.
const LONGEST_PROSE: usize = 600;

/// `is_fenced` says that an opening fence has been removed, and no closing one.
pub(super) fn without_prose(text: &str, is_fenced: bool) -> Option<String> {
    let mut rest = text;
    if !is_fenced {
        let (before, fenced) = text.split_once(FENCE)?;
        let (language, code) = fenced.split_once("\n")?;
        let has_tags = before.contains("<") || before.contains("&lt;") || language.contains("<");
        if before.len() > LONGEST_PROSE || has_tags {
            return None;
        }
        rest = code;
    }
    // A script may hold fences of its own, so the last one closes.
    let (code, after) = rest.rsplit_once(CLOSING_FENCE)?;
    let code = code.trim();
    let is_markup = (code.starts_with("<") && code.ends_with(">")) || code.starts_with("&lt;");
    (is_markup && after.len() <= LONGEST_PROSE && !after.contains("</")).then(|| code.to_owned())
}
