//! Replaces several strings in one pass, so that no replacement is read again.

/// The first pair that matches wins. No pair may start with an empty string.
pub(crate) fn substitute(text: &str, pairs: &[(&str, &str)]) -> String {
    let (mut out, mut rest) = (String::new(), text.chars());
    loop {
        let here = rest.as_str();
        if let Some((after, to)) =
            pairs.iter().find_map(|(from, to)| Some((here.strip_prefix(from)?, to)))
        {
            out.push_str(to);
            rest = after.chars();
        } else if let Some(c) = rest.next() {
            out.push(c);
        } else {
            return out;
        }
    }
}
