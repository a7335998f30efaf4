//! Undoes one layer of escaping too many: `&lt;div&gt;`, or `\n` and `\"` as JSON writes them.

use crate::substitute::substitute;
use crate::tags::tags;

const REFERENCES: [(&str, &str); 9] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
    ("&quot;", "\""),
    ("&#34;", "\""),
    ("&apos;", "'"),
    ("&#39;", "'"),
    ("&#039;", "'"),
    ("&#x27;", "'"),
];
const BREAK: &str = "\\n";
const QUOTE: &str = "\\\"";

/// A page that shows escaped code has a tag of its own, or words around the code.
pub(super) fn without_references(text: &str) -> Option<String> {
    let is_markup = text.starts_with("&lt;") && (text.ends_with("&gt;") || text.ends_with(">"));
    let closes = text.contains("&lt;/") || text.contains("/&gt;");
    (is_markup && closes && !text.contains("<")).then(|| substitute(text, &REFERENCES))
}

pub(super) fn without_backslashes(text: &str) -> Option<String> {
    let backslashes = Backslashes::of(text);
    if !backslashes.in_attribute && !backslashes.in_layout {
        return None;
    }
    // With every quote escaped, and no line break, it is a JSON string and reads only one way.
    let quote = if text.starts_with("\"") { "" } else { "\"" };
    let whole = serde_json::from_str(&format!("{quote}{text}{quote}")).ok();
    let is_doubled = text.contains("\\\\") && !backslashes.may_be_meant;
    if whole.is_some() && (text.contains(QUOTE) || quote.is_empty() || is_doubled) {
        return whole;
    }
    // Otherwise only quotes or only line breaks were escaped, and any other backslash is ambiguous.
    let is_one_line = !text.contains("\n");
    let plain = if backslashes.in_attribute && !text.replace(QUOTE, "").contains("\"") {
        text.replace(QUOTE, "\"")
    } else if is_one_line && !backslashes.may_be_meant {
        // One that ends a string is the script's own, so a backslash stays, and stops the rewrite.
        substitute(text, &[("\\n'", "\\"), ("\\n\"", "\\"), (BREAK, "\n"), ("\\t", "\t")])
    } else {
        return None;
    };
    (!plain.contains("\\")).then_some(plain)
}

/// Where a source has backslashes.
#[derive(Default)]
pub(super) struct Backslashes {
    /// `class=\"a\"`, which nobody means.
    pub in_attribute: bool,
    /// `\n` between two tags, before an indent, or at the start of a script or a style.
    pub in_layout: bool,
    /// The page shows code, or has a script that may work as it stands.
    may_be_meant: bool,
}

impl Backslashes {
    pub(super) fn of(text: &str) -> Self {
        let mut backslashes = Self::default();
        for tag in tags(text) {
            let after = text.get(tag.span.end..).unwrap_or_default();
            let is_code = tag.is("script") || tag.is("style");
            let before = text.get(..tag.span.start).unwrap_or_default().trim_end();
            let opens_with_break = is_code && after.starts_with(BREAK);
            backslashes.in_layout |= opens_with_break
                || after.starts_with("\\n  ")
                || before.ends_with(">\\n")
                || before.ends_with(">\\n\\n");
            backslashes.may_be_meant |= tag.is("pre")
                || tag.is("code")
                || (!opens_with_break && !tag.is("style") && tag.content.contains("\\"));
            for attribute in &tag.attributes {
                backslashes.in_attribute |= attribute.value.starts_with(QUOTE);
                backslashes.may_be_meant |= attribute.value.contains("\\");
            }
        }
        backslashes
    }
}
