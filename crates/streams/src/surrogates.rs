//! A server that slices strings in UTF-16 can split an emoji between two events. Rust cannot hold
//! half of one, so each half is spelt out before parsing, and joined to its partner afterwards.

/// A noncharacter, which real text does not hold.
const MARK: &str = "\u{fdd0}";

/// Rewrites each lone `\ud83d` in JSON text as the mark and its four digits.
pub fn mark_halves(data: &str) -> String {
    let half = |at: usize| {
        let unit = u16::from_str_radix(data.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()?;
        (0xd800..0xe000).contains(&unit).then_some(unit)
    };
    let mut out = String::with_capacity(data.len());
    let mut at = 0;
    while let Some(rest) = data.get(at..).filter(|rest| !rest.is_empty()) {
        let length = match (half(at), half(at + 6)) {
            (Some(..0xdc00), Some(0xdc00..)) => 12,
            (Some(_), _) => {
                out.extend([MARK, rest.get(2..6).unwrap_or_default()]);
                at += 6;
                continue;
            }
            _ if rest.starts_with("\\\\") => 2,
            _ => rest
                .char_indices()
                .skip(1)
                .find(|(_, c)| *c == '\\')
                .map_or(rest.len(), |(next, _)| next),
        };
        out.push_str(rest.get(..length).unwrap_or_default());
        at += length;
    }
    out
}

/// Joins marked halves across the pieces of one text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Joiner {
    high: Option<u16>,
}

impl Joiner {
    pub fn join(&mut self, piece: &str) -> String {
        let mut parts = piece.split(MARK);
        let mut out = parts.next().unwrap_or_default().to_owned();
        for (digits, rest) in parts.filter_map(|part| part.split_at_checked(4)) {
            match u16::from_str_radix(digits, 16).unwrap_or(0xfffd) {
                high @ 0xd800..0xdc00 => self.high = Some(high),
                low => {
                    out += &String::from_utf16_lossy(
                        &self.high.take().into_iter().chain([low]).collect::<Vec<_>>(),
                    )
                }
            }
            out += rest;
        }
        out
    }
}
