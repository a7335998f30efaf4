//! What a source mentions that the linker would supply: web addresses, imports and a few globals.
//!
//! The linker is no part of the first download. A false match here costs only that download.

/// A class of Tabler's, whose stylesheet comes with no tag.
pub const TABLER: &str = "ti ti-";
/// A sandboxed frame is refused the browser's own.
pub const INDEXED_DB: &str = "indexedDB";

/// The one part whose code is not in every document.
pub const CHART: &str = "viz-chart";

/// The class of a diagram's source. A preview draws it before the script that would has come.
pub const MERMAID: &str = "mermaid";

/// The global that holds a widget's data.
const DATA_GLOBAL: &str = "inlay";

const FILE_WORDS: [&str; 10] = [
    TABLER,
    INDEXED_DB,
    CHART,
    MERMAID,
    "inlay.data",
    "inlay.table",
    "import(",
    "=module",
    "\"module\"",
    "'module'",
];

pub fn needs_linker(text: &str) -> bool {
    may_read_data(text) || may_name_files(text)
}

/// `inlay.state` is in every live document. Any other use of the global may be for its data.
pub fn may_read_data(text: &str) -> bool {
    has_use_besides(text, &[".state"]) || charts_data(text)
}

/// A file can be megabytes, so a document gets it only in the forms that its source may read.
pub fn may_read_text(text: &str) -> bool {
    has_use_besides(text, &[".state", ".table"])
}

pub fn may_read_tables(text: &str) -> bool {
    charts_data(text)
        || (text.contains("table") && has_use_besides(text, &[".state", ".data", ".csv"]))
}

fn charts_data(text: &str) -> bool {
    let names_data = |after: &str| after.split('>').next().is_some_and(|tag| tag.contains("data="));
    text.split(CHART).skip(1).any(names_data)
}

fn has_use_besides(text: &str, members: &[&str]) -> bool {
    let mut uses = text.split(DATA_GLOBAL).skip(1).map(|after| after.trim_start_matches('?'));
    uses.any(|after| !members.iter().any(|member| after.starts_with(member)))
}

/// Otherwise the source can run without the linker, should that fail to load.
pub fn may_name_files(text: &str) -> bool {
    let is_link = |at: usize| {
        let tag = text.get(..at).and_then(|before| before.rsplit('<').next());
        tag.is_some_and(|tag| tag.starts_with("a ") && !tag.contains('>'))
    };
    FILE_WORDS.iter().any(|word| text.contains(word)) || addresses(text).any(|(at, _)| !is_link(at))
}

/// Each web address that is written out in the text, and where it starts.
pub fn addresses(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let slashes = from + text.get(from..)?.find("//")?;
            let (before, after) = (text.get(..slashes)?, text.get(slashes + 2..)?);
            from = slashes + 2;
            let scheme = before.bytes().rev().take(6).take_while(|byte| {
                matches!(byte.to_ascii_lowercase(), b'h' | b't' | b'p' | b's' | b':')
            });
            let start = slashes - scheme.count();
            // Otherwise it is a comment, or the middle of some base64.
            let opens = before.ends_with([':', '"', '\'', '`', '=', '(']);
            // A pattern for tiles may start with `{s}`.
            let is_host = after.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '{');
            if opens && is_host && !after.starts_with("www.w3.org") {
                from += after.bytes().take_while(|byte| !ends_address(*byte)).count();
                return Some((start, text.get(start..from)?));
            }
        }
    })
}

fn ends_address(byte: u8) -> bool {
    byte <= b' ' || b"\"'`<>)\\".contains(&byte)
}
