//! What the model is told about an accepted widget, at once and afterwards.

use crate::findings::{bounded, list};
use crate::quote;
use inlay_core::limits::{FINDINGS, REPAIRS_PER_TURN};
use inlay_core::report::Finding;

/// Holds no source, so it is cheap to keep until the widget has been measured.
#[derive(Clone, Debug)]
pub struct Receipt {
    /// The title in quotes, the kind and the size.
    pub(crate) name: String,
    /// Absent for `render_widget`, which cannot be replaced.
    pub(crate) id: Option<String>,
    pub(crate) replaces: Option<u64>,
    pub(crate) repairs_this_turn: usize,
    pub(crate) notes: Vec<String>,
    pub(crate) told: Vec<Finding>,
}

impl Receipt {
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The call seq of the widget that this one replaces.
    pub fn replaces(&self) -> Option<u64> {
        self.replaces
    }

    /// The tool result. It never repeats the source. With no report it does not claim that anyone
    /// saw the widget, since the client may be one that cannot draw it.
    pub fn text(&mut self, report: Option<&[Finding]>) -> String {
        self.told = bounded(report.unwrap_or_default()).collect();
        let id = self.id.as_ref().map(|id| format!(" Its id is {id}.")).unwrap_or_default();
        let seen = match report {
            None => {
                "A client that supports widgets draws it in the chat; none has confirmed doing so."
                    .to_owned()
            }
            Some([]) => {
                "It was drawn in the user's chat, and measuring it found no fault.".to_owned()
            }
            Some(findings) => {
                format!("It was drawn in the user's chat, with faults. {}", list(findings))
            }
        };
        let close = "one or two sentences on what to notice, without the source.";
        let next = match &self.id {
            Some(id) if !self.told.is_empty() && self.repairs_this_turn < REPAIRS_PER_TURN => {
                format!(
                    "Fix them now: call show_widget again with the whole corrected source and \
                 \"replaces\": \"{id}\". Once it is right, close with {close}"
                )
            }
            Some(_) if !self.told.is_empty() => {
                format!(
                    "Do not redraw it again in this turn. Mention what is still wrong, and close with {close}"
                )
            }
            _ => format!("Close with {close}"),
        };
        let opening = format!("Accepted {}.{id} {seen}", self.name);
        [&[opening], &self.notes[..], &[next]].concat().join("\n")
    }

    /// A note for the model's next step, if the findings hold anything that it has not been told.
    pub fn later(&mut self, findings: &[Finding]) -> Option<String> {
        let room = FINDINGS.saturating_sub(self.told.len());
        let new: Vec<Finding> =
            bounded(findings).filter(|finding| !self.told.contains(finding)).take(room).collect();
        self.told.extend(new.iter().cloned());
        let id = self.id.as_ref().map(|id| format!(", id {id},")).unwrap_or_default();
        (!new.is_empty()).then(|| {
            format!(
                "[Widget report] The widget {}{id} showed faults after its receipt. This note is not \
                 from the user; repair the widget only if that serves their request. {}",
                self.name,
                list(&new),
            )
        })
    }
}

/// A note for the model's next step, since a cut call leaves no trace in what it is sent.
pub fn cut_note(title: &str, source_bytes: usize) -> String {
    let name = if title.is_empty() {
        "Your last widget".to_owned()
    } else {
        format!("Your widget {}", quote(title))
    };
    format!(
        "[Widget report] {name} was shown incomplete: the call was cut off after {source_bytes} bytes \
         of source, so the user sees it labelled as cut short and no script ran. If it is still \
         wanted, send a shorter one."
    )
}
