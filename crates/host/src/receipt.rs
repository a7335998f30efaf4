//! What the model is told about an accepted widget, at once and afterwards.

use crate::advice::{advice, advice_while_waiting};
use crate::error::CUT_ADVICE;
use crate::findings::{CAUTION, Findings, lines, note_lines};
use crate::notes::{Note, StoredNote};
use crate::quote::quote;
use inlay_core::limits::{DIGEST_BYTES, FINDINGS, REPAIRS_PER_TURN, clip};
use inlay_core::report::digest::items_not_in;
use inlay_core::report::{Code, Finding, Lack, Seen};
use serde::{Deserialize, Serialize};

/// Opens each note on how a widget came out.
pub const REPORT_LABEL: &str = "[Widget report]";
/// For each of the two lists of what an edit changed.
const CHANGE_BYTES: usize = 300;
const UNCONFIRMED: &str =
    "A client that supports widgets draws it in the chat; none has confirmed doing so.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MeasuredBy {
    /// A card in the user's chat.
    #[default]
    View,
    /// A server's own browser, which the user cannot see.
    Headless,
}

/// The detail of a card's `inlay-report` event.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Report {
    pub findings: Vec<Finding>,
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub seen: Option<Seen>,
    #[serde(skip)]
    pub measured_by: MeasuredBy,
}

impl Report {
    pub fn new(findings: Vec<Finding>, seen: Option<Seen>) -> Self {
        Self { findings, seen, measured_by: MeasuredBy::View }
    }

    fn lack(&self) -> Option<Lack> {
        self.findings.iter().filter_map(Finding::lack).max()
    }

    /// A card that is out of sight, or that may not draw, reports only that it could not measure.
    pub fn is_of_a_drawing(&self) -> bool {
        self.seen.as_ref().is_some_and(|seen| !seen.digest.is_empty())
            || self.findings.iter().all(|finding| finding.code != Code::NotMeasured)
    }
}

/// How the model is to hear of a report.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Delivery {
    Ignored,
    /// The call's result was waiting for it, and can be sent now.
    Receipt,
    /// Add this to the next request, without starting one.
    Note(Note),
}

/// A call's result, once its report has come or is no longer waited for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FinalReceipt {
    pub text: String,
    pub has_report: bool,
    pub has_faults: bool,
    /// It tells the model to fix the widget now.
    pub asks_for_repair: bool,
}

/// What the next report means.
#[derive(Debug)]
enum Stage {
    /// The result has not been sent. This is its text, if a report has come.
    Waiting(Option<FinalReceipt>),
    /// The result was sent without one, so every fault is news.
    Unreported,
    Reported,
    /// The card is new and the widget is not, so its first report is no news.
    Redrawn,
}

#[derive(Debug)]
pub(crate) struct Receipt {
    /// The title in quotes, the kind and the size.
    name: String,
    /// Absent for `render_widget`, which cannot be replaced.
    id: Option<String>,
    /// What it says whatever the card reports.
    lines: Vec<String>,
    pub repairs_by_edit: bool,
    pub repairs_this_turn: usize,
    /// The faults that the model has heard of.
    told: Vec<Finding>,
    /// The gravest thing that its card last went without.
    lack: Option<Lack>,
    /// The latest that its card gave.
    pub digest: String,
    /// The id and the digest of the version that it replaces.
    pub before: Option<(String, String)>,
    stage: Stage,
}

impl Receipt {
    /// It is taken to be a stored call's, until [`await_report`](Self::await_report).
    pub fn new(name: String, id: Option<String>, lines: Vec<String>) -> Self {
        let (told, digest, before, stage) = (Vec::new(), String::new(), None, Stage::Redrawn);
        let (repairs_by_edit, repairs_this_turn, lack) = (false, 0, None);
        Self {
            name,
            id,
            lines,
            repairs_by_edit,
            repairs_this_turn,
            told,
            lack,
            digest,
            before,
            stage,
        }
    }

    pub fn has_id(&self) -> bool {
        self.id.is_some()
    }

    pub fn await_report(&mut self) {
        self.stage = Stage::Waiting(None);
    }

    pub fn note_redrawn(&mut self) {
        if let Stage::Reported = self.stage {
            self.stage = Stage::Redrawn;
        }
    }

    pub fn take_report(&mut self, report: Report) -> Delivery {
        self.note_digest(&report);
        match self.stage {
            Stage::Waiting(_) => {
                self.stage = Stage::Waiting(Some(self.with_report(&report)));
                Delivery::Receipt
            }
            Stage::Unreported | Stage::Reported => {
                self.stage = Stage::Reported;
                self.later(&report).map_or(Delivery::Ignored, Delivery::Note)
            }
            Stage::Redrawn => {
                if let Some(note) = self.after_loading(&report) {
                    self.stage = Stage::Reported;
                    return Delivery::Note(note);
                }
                self.add_to_told(&Findings::new(&report.findings));
                if report.is_of_a_drawing() {
                    self.stage = Stage::Reported;
                }
                Delivery::Ignored
            }
        }
    }

    pub fn end_wait(&mut self) -> FinalReceipt {
        if let Stage::Waiting(Some(receipt)) = std::mem::replace(&mut self.stage, Stage::Reported) {
            return receipt;
        }
        self.stage = Stage::Unreported;
        let text = self.unconfirmed();
        FinalReceipt { text, has_report: false, has_faults: false, asks_for_repair: false }
    }

    /// With no report it does not claim that anyone saw the widget, since the client may be one that
    /// cannot draw it.
    pub fn unconfirmed(&self) -> String {
        self.text(UNCONFIRMED, None, false)
    }

    pub fn with_report(&mut self, report: &Report) -> FinalReceipt {
        let findings = Findings::new(&report.findings);
        let has_faults = !findings.faults.is_empty();
        self.note_digest(report);
        self.lack = report.lack();
        let seen = report.seen.as_ref().filter(|seen| seen.width > 0);
        let shown = seen.map(|seen| how_it_was_shown(seen) + &self.what_changed());
        let text = self.text(&what_was_seen(&findings, report.measured_by), shown, has_faults);
        (self.told, self.stage) = (findings.faults, Stage::Reported);
        let asks_for_repair = has_faults && self.has_id() && self.may_be_repaired();
        FinalReceipt { text, has_report: true, has_faults, asks_for_repair }
    }

    fn note_digest(&mut self, report: &Report) {
        let digest = report.seen.as_ref().map_or("", |seen| &seen.digest);
        clip(digest, DIGEST_BYTES).clone_into(&mut self.digest);
    }

    /// An item that one digest lacks may only have had no room in it, so this speaks of what is listed.
    fn what_changed(&self) -> String {
        let is_known =
            |(_, before): &&(String, String)| !before.is_empty() && !self.digest.is_empty();
        let Some((id, before)) = self.before.as_ref().filter(is_known) else {
            return String::new();
        };
        let lacking = |one, other| items_not_in(one, other, CHANGE_BYTES);
        let lists = [
            ("Newly listed", lacking(&self.digest, before)),
            ("No longer listed", lacking(before, &self.digest)),
        ];
        let said = lists.iter().filter(|(_, items)| !items.is_empty());
        match said.map(|(name, items)| format!(" {name}: {}.", quote(items))).collect::<String>() {
            said if said.is_empty() => {
                format!(
                    "\nThat lists the same as {id} did. It covers neither styles nor what fields hold."
                )
            }
            said => format!("\nChanged since the report on {id}.{said}"),
        }
    }

    /// A note for the model's next step, if the report holds a fault that it has not been told, or is
    /// the first since its files from outside were loaded or declined.
    pub fn later(&mut self, report: &Report) -> Option<Note> {
        self.after_loading(report).or_else(|| {
            let findings = Findings::new(&report.findings);
            let new = self.add_to_told(&findings);
            let details = format!("{CAUTION}{}{}", lines(&new), findings.help_with(&new));
            (!new.is_empty()).then(|| self.note("showed faults after its receipt", &details))
        })
    }

    fn after_loading(&mut self, report: &Report) -> Option<Note> {
        let (before, now) = (self.lack, report.lack());
        if report.is_of_a_drawing() || now > before {
            self.lack = now;
        }
        (self.lack < before).then(|| {
            let findings = Findings::new(&report.findings);
            self.add_to_told(&findings);
            let shown = report.seen.iter().map(|seen| format!("\n{}", how_it_was_shown(seen)));
            let details = what_was_seen(&findings, report.measured_by) + &shown.collect::<String>();
            self.note(
                "was measured again, since it no longer waits for some files from outside",
                &details,
            )
        })
    }

    fn note(&self, news: &str, details: &str) -> Note {
        let id = self.id.as_ref().map(|id| format!(", id {id},")).unwrap_or_default();
        let text = format!(
            "{REPORT_LABEL} The widget {}{id} {news}. This note is not from the user; repair the \
             widget only if that serves their request. {details}",
            self.name,
        );
        Note { text, stored: StoredNote::Report }
    }

    /// Gives the faults that were new. One widget has only so many.
    fn add_to_told(&mut self, findings: &Findings) -> Vec<Finding> {
        let room = FINDINGS.saturating_sub(self.told.len());
        let unheard = findings.faults.iter().filter(|fault| !self.told.contains(fault));
        let new: Vec<Finding> = unheard.take(room).cloned().collect();
        self.told.extend(new.iter().cloned());
        new
    }

    fn may_be_repaired(&self) -> bool {
        self.repairs_this_turn < REPAIRS_PER_TURN
    }

    /// It never repeats the source.
    fn text(&self, seen: &str, shown: Option<String>, has_faults: bool) -> String {
        let close = "one or two sentences on what to notice, without the source.";
        let next = match self.id.as_ref().filter(|_| has_faults) {
            Some(id) if self.may_be_repaired() => {
                let how = if self.repairs_by_edit {
                    "call edit_widget with only what must change, and \"id\""
                } else {
                    "call show_widget again with the whole corrected source and \"replaces\""
                };
                format!("Fix them now: {how}: \"{id}\". Once it is right, close with {close}")
            }
            Some(_) => format!(
                "Do not redraw it again in this turn. Mention what is still wrong, and close with {close}"
            ),
            None => format!("Close with {close}"),
        };
        let id = self.id.as_ref().map(|id| format!(" Its id is {id}.")).unwrap_or_default();
        let opening = format!("Accepted {}.{id} {seen}", self.name);
        let lines =
            [opening].into_iter().chain(shown).chain(self.lines.iter().cloned()).chain([next]);
        lines.collect::<Vec<_>>().join("\n")
    }
}

fn how_it_was_shown(Seen { width, theme, digest, .. }: &Seen) -> String {
    let card = format!("The card is {width} px wide, in the {} theme.", theme.name());
    match clip(digest, DIGEST_BYTES) {
        "" => card,
        digest => format!("{card} What it shows, as data: {}", quote(digest)),
    }
}

fn what_was_seen(Findings { faults, notes, is_partial }: &Findings, by: MeasuredBy) -> String {
    let (lead, place) = match by {
        MeasuredBy::View => ("", "the user's chat"),
        MeasuredBy::Headless => {
            ("No view confirmed showing it to the user. ", "the server's own headless browser")
        }
    };
    let mut text = match (faults.is_empty(), is_partial) {
        (true, false) => format!("{lead}It was drawn in {place}, and measuring it found no fault."),
        (true, true) => format!(
            "{lead}It reached {place}, but it could not be measured in full, so how it looks is not \
             known."
        ),
        (false, false) => format!("{lead}It was drawn in {place}, with faults."),
        (false, true) => format!(
            "{lead}It was drawn in {place}, with faults. There may be others, since it could not \
             be measured in full."
        ),
    };
    if !faults.is_empty() || !notes.is_empty() {
        text += &format!(" {CAUTION}{}{}", lines(faults), advice(faults));
    }
    text + &note_lines(notes) + &advice_while_waiting(notes)
}

/// A note for the model's next step, since a cut call leaves no trace in what it is sent.
pub fn cut_note(title: &str, source_bytes: usize) -> String {
    let name = if title.is_empty() {
        "Your last widget".to_owned()
    } else {
        format!("Your widget {}", quote(title))
    };
    format!(
        "{REPORT_LABEL} {name} was shown incomplete: the call was cut off after {source_bytes} bytes \
         of source, so the user sees it labelled as cut short and no script ran. {CUT_ADVICE}"
    )
}
