//! Keeps the user's entries out of the findings and the parts that go to the model.

use inlay_core::report::{Observation, ObservationKind, UserStep};
use inlay_core::wire::Part;

const LEFT_OUT: &str = "…";

pub struct PrivateText {
    /// The longest first.
    entered: Vec<String>,
    /// The user has asked for this. A script can work anything out from an entry, so only words that
    /// are in the source may go. Otherwise the app sends no values, and they alone are left out.
    is_strict: bool,
}

impl PrivateText {
    pub fn new(mut entered: Vec<String>, is_strict: bool) -> Self {
        entered.iter_mut().for_each(|text| *text = text.trim().to_owned());
        entered.retain(|text| !text.is_empty());
        entered.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        entered.dedup();
        Self { entered, is_strict }
    }

    /// A frame cuts what it quotes, so the text may also be a piece of an entry, or end in the start of one.
    fn without_entries(&self, text: &str) -> String {
        const SHORTEST_PIECE: usize = 8;
        let mut text = text.to_owned();
        for entry in &self.entered {
            if text.len() >= SHORTEST_PIECE && entry.contains(&text) {
                return LEFT_OUT.to_owned();
            }
            text = without_word(&text, entry);
            let starts = text.char_indices().map(|(at, _)| text.split_at(at));
            let mut cut = starts.filter(|(_, end)| end.len() >= SHORTEST_PIECE);
            if let Some((before, _)) = cut.find(|(_, end)| entry.starts_with(end)) {
                text = format!("{before}{LEFT_OUT}");
            }
        }
        text
    }

    fn text(&self, text: &str, source: &str) -> String {
        let rest = self.without_entries(text);
        let is_written = rest == text && source.contains(text);
        if self.is_strict && !is_written { LEFT_OUT.to_owned() } else { rest }
    }

    pub fn observation(&self, observation: &Observation, source: &str) -> Observation {
        use ObservationKind::*;
        let Observation { kind, subject, detail, .. } = observation;
        let lines = |text: &str| {
            text.split('\n').map(|line| self.text(line, source)).collect::<Vec<_>>().join("\n")
        };
        let is_name = |name: &str| name.ends_with("Error") && !name.contains(char::is_numeric);
        let subject = match (kind, subject.split_once(": ")) {
            (NotMeasured | HostPolicy | LibraryVersion | Denied, _) => subject.clone(),
            (ScriptError | LoggedError, Some((name, message))) if is_name(name) => {
                format!("{}: {}", self.without_entries(name), lines(message))
            }
            _ => lines(subject),
        };
        let quotes_the_widget = matches!(kind, OverlappingText | LibraryError | LowContrast);
        let detail = if quotes_the_widget { lines(detail) } else { detail.clone() };
        let step =
            observation.step.clone().map(|step| UserStep { label: lines(&step.label), ..step });
        Observation { subject, detail, step, ..observation.clone() }
    }

    pub fn part(&self, mut part: Part, source: &str) -> Part {
        // A field's value may be newer than the record.
        if matches!(part.kind.as_str(), "input" | "select" | "textarea") {
            part.value.clear();
        }
        let Part { text, row, column, series, value, beside, anchors, place, .. } = &mut part;
        if self.is_strict {
            place.clear();
        }
        for said in [text, row, column, series, value, beside].into_iter().chain(anchors) {
            *said = self.text(said, source);
            if said == LEFT_OUT {
                said.clear();
            }
        }
        part
    }
}

/// An entry of `2` is not in "2026", but one of `李` is in "李小龙".
fn without_word(text: &str, word: &str) -> String {
    let joins = |a: Option<char>, b: Option<char>| {
        let both = |test: fn(&char) -> bool| a.iter().chain(&b).filter(|it| test(it)).count() == 2;
        both(char::is_ascii_digit) || both(char::is_ascii_alphabetic)
    };
    let (mut kept, mut from) = (String::new(), 0);
    for (at, _) in text.match_indices(word) {
        let (before, after) = (text.split_at(at).0, text.split_at(at + word.len()).1);
        let starts_inside = joins(before.chars().next_back(), word.chars().next());
        if !starts_inside && !joins(word.chars().next_back(), after.chars().next()) {
            kept = kept + before.split_at(from).1 + LEFT_OUT;
            from = at + word.len();
        }
    }
    kept + text.split_at(from).1
}
