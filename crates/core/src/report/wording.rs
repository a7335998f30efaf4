//! Puts an observation into words. They give facts alone: the host adds the advice.

use super::digest::shortened;
use super::finding::{Code, Finding};
use super::observation::{Observation, ObservationKind, UserStep};
use crate::limits::{FINDING_BYTES, QUOTED_UNITS, clip};
use crate::substitute::substitute;

const QUOTED_BYTES: usize = 120;
const STEP_CHARACTERS: usize = 60;
const TEXT_BYTES: usize = 240;

/// The finding's code and its message. `{named}` is the subject in quotes, with its line.
const fn template(kind: ObservationKind) -> (Code, &'static str) {
    use ObservationKind::*;
    match kind {
        ScriptError => (Code::ScriptError, "{subject}{at}"),
        LoggedError => (Code::ScriptError, "Caught and logged: {subject}{at}"),
        LibraryError => (Code::LibraryError, "{library}: {subject}{at}"),
        UnclosedScript => {
            (Code::ScriptError, "A script has no </script>, so it never ran. It starts{at}")
        }
        UnclosedStyle => (
            Code::BadSource,
            "A <style> has no </style>, so all the markup after it was read as CSS. It starts{at}",
        ),
        SourceAsText => (Code::BadSource, "The source of {detail} is drawn as text: {named}."),
        DeadHandler => {
            (Code::ScriptError, "The handler {named} uses {detail}, which is not defined.")
        }
        BadAttribute => (Code::BadAttribute, "The browser rejects {named} on a <{detail}>."),
        BadPart => (Code::BadPart, "The part {named} is not drawn as written: {detail}."),
        BadValue => (Code::BadValue, "A script put {detail} on screen: {named}{by}."),
        EmptyChart => (Code::EmptyChart, "The chart {named}{by} has no data: {detail}."),
        FlatChart => {
            (Code::EmptyChart, "The chart {named}{by} has no height: its plot is {amount} px high.")
        }
        ZeroChart => (Code::EmptyChart, "Every value in the chart {named} is zero."),
        BlockedResource => {
            (Code::BlockedResource, "{named} did not load: a widget has no network.")
        }
        MissingPicture => (
            Code::BlockedResource,
            "These pictures from outside have not been loaded, and do not show: {listed}.",
        ),
        FailedFile => (Code::BlockedResource, "{named} did not load: {detail}."),
        AwaitedFiles => (
            Code::NotMeasured,
            "The widget was not measured: it waits for the user to allow {listed}.",
        ),
        NoTiles => (
            Code::BlockedResource,
            "The map is at zoom {amount}, but has no tiles here: it shows country outlines, and no streets or place names.",
        ),
        HostPolicy => (
            Code::BlockedResource,
            "This chat’s Content Security Policy lacks {subject}, which the widget needs.",
        ),
        Blank => (Code::Blank, "Nothing visible was drawn."),
        BlankTab => (Code::Blank, "The tab {named} shows nothing."),
        ClippedText => (
            Code::ClippedText,
            "The label {named}{by} is cut off by {amount} px at the {detail}, in a card {width} px wide.",
        ),
        OverlappingText => {
            (Code::OverlappingText, "The labels {named} and {other}{by} overlap by {amount} px.")
        }
        CrossedText => (Code::CrossedText, "A connector runs through the label {named}{by}."),
        TinyText => (
            Code::TinyText,
            "The label {named}{by} is drawn {tenths} px high, in a card {width} px wide.",
        ),
        FittedText => (
            Code::TinyText,
            "Fitted to a card {width} px wide, the label {named}{by} is {tenths} px high. The user can enlarge the drawing.",
        ),
        LowContrast => {
            (Code::LowContrast, "The label {named}{by} has contrast {tenths}:1 ({detail}).")
        }
        SpilledText => {
            (Code::Overflow, "The label {named}{by} is {amount} px too wide for its box.")
        }
        TooWide => (
            Code::Overflow,
            "{named} reaches {amount} px past the right edge of a card {width} px wide.",
        ),
        LibraryVersion => {
            (Code::LibraryVersion, "{subject} is not shipped, so the widget got version {detail}.")
        }
        Denied => (Code::DeniedFeature, "The sandbox denied {named}, and the user was told."),
        NotJson => (
            Code::UnsavedState,
            "{subject} {detail}, which is not JSON, so it keeps its last saved value.",
        ),
        StateTooLarge => (
            Code::UnsavedState,
            "inlay.state is over its limit of {amount} KiB of JSON, so it keeps its last saved value.",
        ),
        CarriedState => (
            Code::CarriedWork,
            "These keys of inlay.state keep their values from the last version, over any new default: {listed}. To change one, give edit_widget `state`.",
        ),
        UnusedState => (
            Code::CarriedWork,
            "This version has not called inlay.state, so it does not show the saved {listed}. They are kept for a version that does.",
        ),
        CarriedStorage => (
            Code::CarriedWork,
            "The widget’s storage is as the user left it, so a new default for these keys does not show: {listed}.",
        ),
        DroppedState => (
            Code::CarriedWork,
            "The value of {listed} in inlay.state does not fit the type of its new default, and was dropped. The user was told.",
        ),
        UnplacedFields => (
            Code::CarriedWork,
            "What the user entered in these fields has no place here, or no longer fits, and was offered back to them: {listed}.",
        ),
        RenamedFields => (
            Code::CarriedWork,
            "These fields have a new label, and hold what the user entered under the old one: {listed}.",
        ),
        LostPresses => (
            Code::CarriedWork,
            "The user had pressed buttons whose effect was not in inlay.state, so that has started again. The user was told.",
        ),
        WorseVersion => (
            Code::WorseVersion,
            "This version works less well than the one that was on show. That one stays open for the user, and this one is folded away.",
        ),
        NotMeasured => (Code::NotMeasured, "The widget was not measured: {subject}"),
    }
}

/// What a widget goes without until the user presses Load. The first matters least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lack {
    Pictures,
    NeededFiles,
}

impl Finding {
    pub fn lack(&self) -> Option<Lack> {
        let is = |kind| {
            let opening = template(kind).1.split('{').next();
            opening.is_some_and(|opening| self.message.starts_with(opening))
        };
        let kinds = [
            (ObservationKind::MissingPicture, Lack::Pictures),
            (ObservationKind::AwaitedFiles, Lack::NeededFiles),
        ];
        kinds.into_iter().find_map(|(kind, lack)| is(kind).then_some(lack))
    }
}

impl Observation {
    /// `width` is the frame's, in CSS pixels.
    pub fn finding(&self, source: &str, width: u32) -> Finding {
        let (code, template) = template(self.kind);
        let library = clip(&self.library, QUOTED_BYTES);
        let by = if library.is_empty() { String::new() } else { format!(", drawn by {library},") };
        let at = self.place(source).map(|(line, text)| format!(" at line {line}: {text}"));
        // Several addresses come a line each.
        let named: Vec<_> =
            self.subject.split('\n').map(|text| located(text, &self.id, source)).collect();
        let values = [
            ("{by}.", &*format!("{}.", by.trim_end_matches(','))),
            ("{by}", &by),
            ("{subject}", clip(&self.subject, TEXT_BYTES)),
            ("{named}", &named.join(", ")),
            ("{listed}", &listed(&self.subject)),
            ("{detail}", clip(&self.detail, QUOTED_BYTES)),
            ("{other}", &format!("“{}”", as_quoted(clip(&self.detail, QUOTED_BYTES)))),
            ("{library}", library),
            ("{at}", &at.unwrap_or_default()),
            ("{amount}", &self.amount.to_string()),
            ("{tenths}", &format!("{}.{}", self.amount / 10, self.amount % 10)),
            ("{width}", &width.to_string()),
        ];
        let mut message = substitute(template, &values);
        if let Some(UserStep { label, is_entry }) = &self.step {
            let done = match (shortened(label, STEP_CHARACTERS).as_str(), is_entry) {
                ("", _) => "used the widget".to_owned(),
                (label, true) => format!("set “{label}”"),
                (label, false) => format!("pressed “{label}”"),
            };
            message = format!("After the user {done}: {message}");
        }
        if self.others > 0 {
            message += &format!(" Others like it: {}.", self.others);
        }
        Finding::new(code, clip(&message, FINDING_BYTES), self.severity())
    }

    /// The number and the text of the line that an error came from.
    pub fn place<'a>(&self, source: &'a str) -> Option<(usize, &'a str)> {
        let cause =
            || line_of(&self.detail, source).filter(|_| self.kind == ObservationKind::LibraryError);
        let line = cause().unwrap_or(self.line as usize);
        Some((line, clip(source.lines().nth(line.checked_sub(1)?)?.trim(), QUOTED_BYTES)))
    }
}

/// Names that come a line each. Those that do not fit are counted.
fn listed(lines: &str) -> String {
    let mut names =
        lines.split('\n').map(|name| format!("“{}”", clip(name, QUOTED_BYTES))).peekable();
    let mut list = names.next().unwrap_or_default();
    while let Some(name) = names.next_if(|name| list.len() + name.len() < TEXT_BYTES) {
        list = format!("{list}, {name}");
    }
    match names.count() {
        0 => list,
        more => format!("{list} and {more} more"),
    }
}

fn line_of(text: &str, source: &str) -> Option<usize> {
    let only = |text: &str| source.find(text).filter(|at| source.rfind(text) == Some(*at));
    let at = only(&format!(">{text}<")).or_else(|| only(text));
    Some(source.get(..at?).filter(|_| !text.is_empty())?.matches('\n').count() + 1)
}

/// One that has just this length is a label that its frame has cut.
fn as_quoted(text: &str) -> String {
    let is_cut = text.encode_utf16().count() == QUOTED_UNITS && text.contains(' ');
    if is_cut { shortened(text, text.chars().count() - 1) } else { text.to_owned() }
}

/// The text in quotes, with its source line where that can be told. One that a script wrote has its element's.
fn located(text: &str, id: &str, source: &str) -> String {
    let text = clip(text, QUOTED_BYTES);
    let spellings =
        [format!("id=\"{id}\""), format!("id='{id}'"), format!("id={id}>"), format!("id={id} ")];
    let of_element =
        || spellings.iter().filter(|_| !id.is_empty()).find_map(|it| line_of(it, source));
    let (line, text) = (line_of(text, source).or_else(of_element), as_quoted(text));
    match line {
        Some(line) => format!("“{text}” (line {line})"),
        None => format!("“{text}”"),
    }
}
