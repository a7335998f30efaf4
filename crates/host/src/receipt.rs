//! What the model is told about an accepted widget, at once and afterwards.

use crate::advice::advice;
use crate::findings::{CAUTION, Findings, as_remarks, lines, note_lines};
use crate::id::call_seq_of;
use crate::question::PART_LABEL;
use crate::quote::quote;
use crate::values::subject_of;
use inlay_core::limits::{DIGEST_BYTES, FINDINGS, REPAIRS_PER_TURN, clip};
use inlay_core::report::{Finding, Remark, Seen};

/// Opens each message to the model that is neither the user's nor a widget's.
pub const REPORT_LABEL: &str = "[Widget report]";
const ID_LEAD: &str = "Its id is ";
const UNCONFIRMED: &str =
    "A client that supports widgets draws it in the chat; none has confirmed doing so.";

/// Where a report comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Witness {
    /// A card in the user's chat.
    #[default]
    View,
    /// A server's own browser, which the user cannot see.
    Headless,
}

/// Holds no source, so it is cheap to keep until the widget has been measured.
#[derive(Clone, Debug)]
pub struct Receipt {
    /// The title in quotes, the kind and the size.
    pub(crate) name: String,
    /// Absent for `render_widget`, which cannot be replaced.
    pub(crate) id: Option<String>,
    pub(crate) replaces: Option<u64>,
    pub(crate) repairs_by_edit: bool,
    pub(crate) repairs_this_turn: usize,
    pub(crate) notes: Vec<String>,
    /// The faults that the model has heard of.
    pub(crate) told: Vec<Remark>,
    pub(crate) seen: Option<Seen>,
    pub(crate) witness: Witness,
}

impl Receipt {
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The call seq of the widget that this one replaces.
    pub fn replaces(&self) -> Option<u64> {
        self.replaces
    }

    /// Has the text give the card's width and theme, and what it drew.
    pub fn set_seen(&mut self, seen: Option<Seen>) {
        self.seen = seen;
    }

    pub fn set_witness(&mut self, witness: Witness) {
        self.witness = witness;
    }

    /// Whether the latest text told the model to fix the widget now.
    pub fn asks_for_repair(&self) -> bool {
        self.id.is_some() && !self.told.is_empty() && self.repairs_this_turn < REPAIRS_PER_TURN
    }

    /// [`text_with_remarks`](Self::text_with_remarks), for a report that holds only faults.
    pub fn text(&mut self, report: Option<&[Finding]>) -> String {
        self.text_with_remarks(report.map(as_remarks).as_deref())
    }

    /// The tool result. It never repeats the source. With no report it does not claim that anyone
    /// saw the widget, since the client may be one that cannot draw it.
    pub fn text_with_remarks(&mut self, report: Option<&[Remark]>) -> String {
        let findings = report.map(Findings::new);
        let seen = findings.as_ref().map(|findings| what_was_seen(findings, self.witness));
        let seen = seen.unwrap_or_else(|| UNCONFIRMED.to_owned());
        self.told = findings.unwrap_or_default().faults;
        let id = self.id.as_ref().map(|id| format!(" {ID_LEAD}{id}.")).unwrap_or_default();
        let close = "one or two sentences on what to notice, without the source.";
        let next = match &self.id {
            Some(id) if self.asks_for_repair() => {
                let how = if self.repairs_by_edit {
                    "call edit_widget with only what must change, and \"id\""
                } else {
                    "call show_widget again with the whole corrected source and \"replaces\""
                };
                format!("Fix them now: {how}: \"{id}\". Once it is right, close with {close}")
            }
            Some(_) if !self.told.is_empty() => {
                format!(
                    "Do not redraw it again in this turn. Mention what is still wrong, and close with {close}"
                )
            }
            _ => format!("Close with {close}"),
        };
        let opening = format!("Accepted {}.{id} {seen}", self.name);
        let shown = self
            .seen
            .iter()
            .filter(|seen| seen.width > 0 && report.is_some())
            .map(how_it_was_shown);
        let lines =
            [opening].into_iter().chain(shown).chain(self.notes.iter().cloned()).chain([next]);
        lines.collect::<Vec<_>>().join("\n")
    }

    /// [`later_with_remarks`](Self::later_with_remarks), for a report that holds only faults.
    pub fn later(&mut self, findings: &[Finding]) -> Option<String> {
        self.later_with_remarks(&as_remarks(findings))
    }

    /// A note for the model's next step, if the report holds a fault that it has not been told.
    pub fn later_with_remarks(&mut self, report: &[Remark]) -> Option<String> {
        let room = FINDINGS.saturating_sub(self.told.len());
        let findings = Findings::new(report);
        let faults = findings.faults.iter();
        let new: Vec<Remark> =
            faults.filter(|fault| !self.told.contains(fault)).take(room).cloned().collect();
        self.told.extend(new.iter().cloned());
        let id = self.id.as_ref().map(|id| format!(", id {id},")).unwrap_or_default();
        (!new.is_empty()).then(|| {
            format!(
                "{REPORT_LABEL} The widget {}{id} showed faults after its receipt. This note is not \
                 from the user; repair the widget only if that serves their request. {CAUTION}{}{}",
                self.name,
                lines(&new),
                findings.help_with(&new),
            )
        })
    }
}

/// The call seq that a stored receipt names. The title comes first, and could imitate the phrase.
pub(crate) fn call_seq_in(receipt: &str) -> Option<u64> {
    let (_, rest) = receipt.lines().next()?.rsplit_once(ID_LEAD)?;
    call_seq_of(rest.split('.').next()?).filter(|seq| u32::try_from(*seq).is_ok())
}

/// The `result_seq` of the widget that a stored receipt is for.
pub fn result_seq_in(receipt: &str) -> Option<u64> {
    call_seq_in(receipt).map(|seq| seq + 1)
}

/// Whether a stored message in the user's role is one of Inlay's notes, which the user never saw.
pub fn is_note(message: &str) -> bool {
    [REPORT_LABEL, PART_LABEL].iter().any(|label| message.starts_with(label))
        || subject_of(message).is_some()
}

fn how_it_was_shown(Seen { width, theme, digest, .. }: &Seen) -> String {
    let card = format!("The card is {width} px wide, in the {} theme.", theme.name());
    match clip(digest, DIGEST_BYTES) {
        "" => card,
        digest => format!("{card} What it shows, as data: {}", quote(digest)),
    }
}

fn what_was_seen(Findings { faults, notes, is_partial }: &Findings, witness: Witness) -> String {
    let (lead, place) = match witness {
        Witness::View => ("", "the user's chat"),
        Witness::Headless => {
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
    text + &note_lines(notes)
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
         of source, so the user sees it labelled as cut short and no script ran. If it is still \
         wanted, send a shorter one."
    )
}
