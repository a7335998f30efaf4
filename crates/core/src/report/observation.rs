//! What a frame observed, and how grave that is.

use super::finding::Severity;
use serde::Deserialize;

/// Each costs a search of the source.
const MOST_MENTIONS: usize = 50;
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// A kind of thing to observe. Each says what it puts in the fields of an [`Observation`].
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ObservationKind {
    /// The error.
    ScriptError,
    /// The error, which a script caught.
    LoggedError,
    /// The error; the part of the source that caused it, if that is known.
    LibraryError,
    UnclosedScript,
    UnclosedStyle,
    /// The label; its language.
    SourceAsText,
    /// The handler's text; the name that is not defined.
    DeadHandler,
    /// The attribute as `name="value"`; its element's name.
    BadAttribute,
    /// The part; what is wrong with it.
    BadPart,
    /// The label; the `NaN` or its like in it.
    BadValue,
    /// The chart; the reason. An amount of 1 means that a control could yet give it data.
    EmptyChart,
    /// The chart; its height in pixels.
    FlatChart,
    /// The chart. The amount is as for an empty one.
    ZeroChart,
    /// The address.
    BlockedResource,
    /// The address.
    MissingPicture,
    /// The address; why the card could not fetch it.
    FailedFile,
    /// The addresses, a line each.
    AwaitedFiles,
    /// The zoom level of a map that has only outlines.
    NoTiles,
    /// The directive and the source that the page's own policy lacks.
    HostPolicy,
    Blank,
    /// The tab.
    BlankTab,
    /// The label; the side; pixels.
    ClippedText,
    /// The label; the other label; pixels.
    OverlappingText,
    /// The label.
    CrossedText,
    /// The label; tenths of a pixel.
    TinyText,
    /// The same, for a label that is small only because its drawing was fitted to the card.
    FittedText,
    /// The label; both colours; tenths of their ratio.
    LowContrast,
    /// The label; the pixels by which it is wider than its box.
    SpilledText,
    /// A label or an element; the pixels by which it passes the card's right edge.
    TooWide,
    /// The package and the version asked for; the version given.
    LibraryVersion,
    /// The feature that the sandbox denies.
    Denied,
    /// The key of `inlay.state`; what is wrong with it.
    NotJson,
    /// The limit, in KiB.
    StateTooLarge,
    /// The keys of declared state, a line each.
    CarriedState,
    /// The same, for a version that has not called `inlay.state`.
    UnusedState,
    /// The keys of the widget's storage, a line each.
    CarriedStorage,
    /// The key.
    DroppedState,
    /// The labels, a line each.
    UnplacedFields,
    /// Their new labels, a line each.
    RenamedFields,
    LostPresses,
    WorseVersion,
    /// The reason.
    NotMeasured,
}

/// One thing that a frame saw. All of it is untrusted.
///
/// One shape serves every kind, because the frame and the card count, rank and word them all alike.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Observation {
    pub kind: ObservationKind,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>", optional))]
    pub subject: String,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>", optional))]
    pub detail: String,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<u32>", optional))]
    pub amount: u32,
    /// The name of the library that drew the subject or gave the error.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>", optional))]
    pub library: String,
    /// In the source, from 1.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<u32>", optional))]
    pub line: u32,
    /// How many more there are of the same kind.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<u32>", optional))]
    pub others: u32,
    /// The id of the nearest element that has one, by which the source may name the subject.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>", optional))]
    pub id: String,
    /// It may well be meant.
    #[serde(default, rename = "isDoubtful")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub is_doubtful: bool,
    /// What the user had just done, if it was not there before.
    #[serde(skip)]
    pub step: Option<UserStep>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct UserStep {
    /// The control's, and never its value.
    pub label: String,
    /// They set a field. Otherwise they pressed something.
    pub is_entry: bool,
}

impl Observation {
    pub fn of(kind: ObservationKind, subject: &str) -> Self {
        let (subject, [detail, library, id]) = (subject.to_owned(), Default::default());
        Self {
            kind,
            subject,
            detail,
            amount: 0,
            library,
            line: 0,
            others: 0,
            id,
            is_doubtful: false,
            step: None,
        }
    }

    /// A slight miss is not worth a redraw: a reader can still read it.
    pub fn severity(&self) -> Severity {
        use ObservationKind::*;
        let is_slight = match self.kind {
            ClippedText | OverlappingText => self.amount < 6,
            SpilledText => self.amount < 12,
            TooWide => self.amount < 24,
            TinyText => self.amount >= 80,
            LowContrast => self.amount >= 20,
            EmptyChart | ZeroChart => self.amount == 1,
            FittedText | LibraryVersion | Denied | NotMeasured => true,
            MissingPicture | AwaitedFiles | NoTiles => true,
            CarriedState | UnusedState | CarriedStorage | DroppedState => true,
            UnplacedFields | RenamedFields | LostPresses | WorseVersion => true,
            _ => false,
        };
        if is_slight || self.is_doubtful { Severity::Note } else { Severity::Fault }
    }

    /// Whether code failed, which the user could not tell from looking.
    pub fn is_error(&self) -> bool {
        use ObservationKind::*;
        matches!(self.kind, ScriptError | LoggedError | LibraryError | UnclosedScript)
    }

    /// The subject, if it is text that the user can see. Otherwise it may be a name from the source.
    pub fn label(&self) -> &str {
        use ObservationKind::*;
        let is_layout = matches!(
            self.kind,
            ClippedText | OverlappingText | CrossedText | SpilledText | TinyText
        );
        if is_layout || matches!(self.kind, BadValue | BlankTab | LowContrast) {
            &self.subject
        } else {
            ""
        }
    }

    /// Whether the widget fails to do its job, and does not merely look amiss.
    pub fn is_breakage(&self) -> bool {
        use ObservationKind::*;
        let breaks = matches!(
            self.kind,
            UnclosedStyle
                | SourceAsText
                | DeadHandler
                | BadValue
                | EmptyChart
                | FlatChart
                | ZeroChart
                | Blank
        );
        (breaks || self.is_error()) && self.severity() == Severity::Fault
    }

    /// Whether a later measurement may show that it no longer holds.
    pub fn is_provisional(&self) -> bool {
        matches!(self.kind, ObservationKind::Blank | ObservationKind::EmptyChart)
            || self.is_unmeasured()
    }

    pub fn is_unmeasured(&self) -> bool {
        matches!(self.kind, ObservationKind::NotMeasured | ObservationKind::AwaitedFiles)
    }

    /// Whether a label says `NaN` or its like because the author wrote it there, in words of their own.
    pub fn is_prose(&self, source: &str) -> bool {
        let word = self.detail.as_str();
        let Some((before, after)) = self.subject.split_once(word) else { return false };
        let is_written = |at: usize| {
            let (start, rest) = (source.get(..at)?, source.get(at + word.len()..)?);
            if self.subject != word {
                return Some(
                    start.ends_with(last_word(before)) && rest.starts_with(first_word(after)),
                );
            }
            // A lesson that speaks of it may well compute it.
            let is_in_markup =
                start.matches("<script").count() <= start.matches("</script").count();
            let lead = start.strip_suffix(QUOTES).filter(|_| rest.starts_with(QUOTES));
            let is_test = |lead: &str| ["==", "!=", "is"].iter().any(|end| lead.ends_with(end));
            Some(lead.map_or(is_in_markup && !is_test(start), |lead| !is_test(lead.trim_end())))
        };
        let mut mentions = source.match_indices(word).take(MOST_MENTIONS);
        self.kind == ObservationKind::BadValue
            && mentions.any(|(at, _)| is_written(at) == Some(true))
    }
}

fn last_word(text: &str) -> &str {
    text.get(text.trim_end().rfind(' ').map_or(0, |at| at + 1)..).unwrap_or(text)
}

fn first_word(text: &str) -> &str {
    let start = text.len() - text.trim_start().len();
    let end = text.get(start..).and_then(|rest| rest.find(' '));
    end.and_then(|end| text.get(..start + end)).unwrap_or(text)
}
