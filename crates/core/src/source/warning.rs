//! Tells the model of a wrapping that was left in its source, because it could have been meant.

use super::escapes::Backslashes;
use crate::tags::tags;

pub(super) fn wrapping_warning(text: &str) -> Option<&'static str> {
    let (mut prose, mut at, mut shows_code, mut has_prefix) = (String::new(), 0, false, false);
    for tag in tags(text) {
        prose.push_str(text.get(at..tag.span.start).unwrap_or_default());
        at = tag.span.end + tag.content.len();
        shows_code |= ["pre", "code", "kbd", "samp"].iter().any(|name| tag.is(name));
        has_prefix |= tag.name.starts_with("svg:") || tag.name.ends_with(":svg");
    }
    prose.push_str(text.get(at..).unwrap_or_default());
    let backslashes = Backslashes::of(text);
    let has_breaks =
        backslashes.in_layout || (!text.trim().contains('\n') && prose.contains("\\n</"));
    Some(if backslashes.in_attribute || (has_breaks && !shows_code) {
        "The source has literal \\n or \\\" in its markup, which stay as written. Unless that is \
         meant, it was escaped twice: send it with one level of JSON escaping."
    } else if !shows_code && prose.contains("```") {
        "The source has a Markdown fence, which shows as text with any words beside it. Unless \
         that is meant, send the markup alone."
    } else if prose.contains("&lt;/") && (at == 0 || text.trim_start().starts_with("&lt;")) {
        "The source has tags written as &lt;…&gt;, which show as text. Unless that is meant, send \
         them unescaped."
    } else if has_prefix {
        "The source has SVG tags with a namespace prefix, which HTML does not draw. Remove the \
         prefix."
    } else if !shows_code && prose.contains("<!ENTITY") {
        "The source declares entities that could not be expanded. Remove the DOCTYPE, and write \
         their values in place."
    } else {
        return None;
    })
}
