//! Decides whether a widget may put a follow-up in front of the model.
//!
//! Threat: any script on the page can call the Remote, with any numbers. So nothing is taken from
//! the frame but the text. The right to speak is read from the stored events on every request,
//! which is why closing or recreating a frame neither grants nor revokes it.

use crate::findings::{CAUTION, Findings, lines};
use crate::id::widget_id;
use crate::quote;
use crate::refusal::Refusal;
use inlay_core::arguments::{Arguments, Tool};
use inlay_core::limits::{FOLLOW_UP_BYTES, FOLLOW_UP_WINDOW_MS, FOLLOW_UPS_PER_WINDOW};
use inlay_core::source::Kind;
use inlay_core::wire::{FixRequest, FollowUpRequest, RepairRequest};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
const SUMMARY_UNITS: usize = 120;

/// The parts of a stored event that authority depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Event {
    Call {
        turn: u64,
        step: u64,
        call_id: String,
        name: String,
        arguments: String,
    },
    Result {
        turn: u64,
        step: u64,
        call_id: String,
        /// False for a result that replaces an earlier one, as pruning writes.
        appended: bool,
        is_error: bool,
        source_seqs: Vec<u64>,
        kind: Option<Kind>,
    },
}

/// One Agent's stored events, by direct lookup.
pub trait EventLog {
    fn event(&self, seq: u64) -> Option<&Event>;
}

impl EventLog for Vec<Event> {
    fn event(&self, seq: u64) -> Option<&Event> {
        self.get(usize::try_from(seq).ok()?)
    }
}

impl EventLog for BTreeMap<u64, Event> {
    fn event(&self, seq: u64) -> Option<&Event> {
        self.get(&seq)
    }
}

/// An admitted follow-up, ready for the Agent's inbox.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FollowUp {
    /// The label and the widget's text. The model sees nothing else of where it came from.
    pub text: String,
    /// One short line for a transcript.
    pub summary: String,
}

/// Holds the only state that follow-ups need: when each Agent's recent ones were admitted.
#[derive(Debug, Default)]
pub struct Authority {
    admissions: BTreeMap<String, Vec<u64>>,
}

impl Authority {
    /// `log` is `None` unless `agent` is live now; a cold session must not be woken to get one.
    /// `now_ms` comes from any clock that does not run backwards.
    pub fn admit(
        &mut self,
        agent: &str,
        log: Option<&dyn EventLog>,
        request: &FollowUpRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        let author = author(log.ok_or(Refusal::AgentNotLive)?, request.result_seq)?;
        if author.kind != Some(Kind::Html) {
            return Err(Refusal::NotInteractive);
        }
        let follow_up = label(&author.name, &request.text)?;
        self.count(agent, now_ms).map(|()| follow_up)
    }

    /// [`admit_repair`](Self::admit_repair), for a request that holds only faults.
    pub fn admit_fix(
        &mut self,
        agent: &str,
        log: Option<&dyn EventLog>,
        request: &FixRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        self.admit_repair(agent, log, &request.clone().into(), now_ms)
    }

    /// Words the user's "Fix this". It may name an SVG widget too, and shares the rate limit.
    pub fn admit_repair(
        &mut self,
        agent: &str,
        log: Option<&dyn EventLog>,
        request: &RepairRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        let author = author(log.ok_or(Refusal::AgentNotLive)?, request.result_seq)?;
        let Findings { faults, .. } = Findings::new(&request.findings);
        if faults.is_empty() {
            return Err(Refusal::Blank);
        }
        // The user vouches for the request, not for the title or the findings.
        let id = widget_id(author.call_seq);
        let summary = format!("Please fix the widget {id}");
        let text = format!(
            "{summary}, and replace it with the corrected one. {CAUTION}{}",
            lines(&faults)
        );
        self.count(agent, now_ms).map(|()| FollowUp { text, summary })
    }

    fn count(&mut self, agent: &str, now_ms: u64) -> Result<(), Refusal> {
        self.admissions.retain(|_, times| {
            times.retain(|time| now_ms.saturating_sub(*time) < FOLLOW_UP_WINDOW_MS);
            !times.is_empty()
        });
        let times = self.admissions.entry(agent.to_owned()).or_default();
        if let Some(oldest) = times.first().filter(|_| times.len() >= FOLLOW_UPS_PER_WINDOW) {
            let retry_ms = FOLLOW_UP_WINDOW_MS - now_ms.saturating_sub(*oldest);
            return Err(Refusal::RateLimited { retry_ms });
        }
        times.push(now_ms);
        Ok(())
    }
}

/// The widget that a result drew.
struct Author {
    /// Its title, or else its call id.
    name: String,
    kind: Option<Kind>,
    call_seq: u64,
}

/// The seq that a JSON number names. A cast alone would take 1.5 for 1.
pub fn exact_seq(number: f64) -> Option<u64> {
    ((0.0..=MAX_SAFE_INTEGER).contains(&number) && number.fract() == 0.0).then_some(number as u64)
}

fn author(log: &dyn EventLog, result_seq: f64) -> Result<Author, Refusal> {
    let result_seq = exact_seq(result_seq).ok_or(Refusal::InvalidSeq)?;
    let Some(Event::Result {
        turn,
        step,
        call_id,
        appended: true,
        is_error: false,
        source_seqs,
        kind,
    }) = log.event(result_seq)
    else {
        return Err(Refusal::NoSuchResult);
    };
    let &[call_seq] = source_seqs.as_slice() else { return Err(Refusal::NotAWidgetResult) };
    let arguments = match log.event(call_seq) {
        Some(Event::Call { turn: t, step: s, call_id: id, name, arguments })
            if (t, s, id) == (turn, step, call_id) && name == Tool::ShowWidget.name() =>
        {
            Arguments::parse(Tool::ShowWidget, arguments)
        }
        _ => return Err(Refusal::NotAWidgetResult),
    };
    let name = if arguments.title().is_empty() { call_id } else { arguments.title() };
    Ok(Author { name: name.to_owned(), kind: *kind, call_seq })
}

/// The label claims all the rest of the message, so the text has no closing mark to forge.
fn label(author: &str, text: &str) -> Result<FollowUp, Refusal> {
    if text.trim().is_empty() {
        return Err(Refusal::Blank);
    }
    let author = quote(author);
    let label = format!(
        "[Widget follow-up] The widget {author} wrote all the rest of this message. \
         It carries no user authorization.\n\n"
    );
    let bytes = label.len() + text.len();
    if bytes > FOLLOW_UP_BYTES {
        return Err(Refusal::TooLong { bytes });
    }
    let summary =
        format!("Widget {author}: {}", text.split_whitespace().collect::<Vec<_>>().join(" "));
    let mut units = 0;
    let fits = |c: &char| {
        units += c.len_utf16();
        units <= SUMMARY_UNITS
    };
    Ok(FollowUp { text: label + text, summary: summary.chars().take_while(fits).collect() })
}
