//! Decides whether a widget may put a follow-up in front of the model.
//!
//! Threat: any script on the page can call the Remote, with any numbers. So nothing is taken from
//! the frame but the text. The right to speak is read from the stored events on every request,
//! which is why closing or recreating a frame neither grants nor revokes it.

use crate::author::Author;
use crate::events::{EventLog, author};
use crate::findings::{CAUTION, Findings, lines};
use crate::id::widget_id;
use crate::quote::quote;
use inlay_core::limits::{FOLLOW_UP_BYTES, FOLLOW_UP_WINDOW_MS, FOLLOW_UPS_PER_WINDOW};
use inlay_core::refusal::Refusal;
use inlay_core::report::Remark;
use inlay_core::source::Kind;
use inlay_core::wire::{FixRequest, FollowUpRequest, RepairRequest};
use serde::Serialize;
use std::collections::BTreeMap;

/// Opens each message that a widget wrote.
pub const FOLLOW_UP_LABEL: &str = "[Widget follow-up]";
const SUMMARY_UNITS: usize = 120;

/// An admitted follow-up, ready for the Agent's inbox.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FollowUp {
    /// The label and the widget's text. The model sees nothing else of where it came from.
    pub text: String,
    /// One short line for a transcript.
    pub summary: String,
}

/// The answer to a follow-up as one value, for a caller in another language.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Admission {
    Admitted(FollowUp),
    Refused { code: &'static str, message: String },
}

impl From<Result<FollowUp, Refusal>> for Admission {
    fn from(answer: Result<FollowUp, Refusal>) -> Self {
        answer.map_or_else(
            |refusal| Self::Refused { code: refusal.code(), message: refusal.to_string() },
            Self::Admitted,
        )
    }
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
        self.follow_up_from(agent, &author(log, request.result_seq)?, &request.text, now_ms)
    }

    pub(crate) fn follow_up_from(
        &mut self,
        agent: &str,
        author: &Author,
        text: &str,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        if author.kind != Some(Kind::Html) {
            return Err(Refusal::NotInteractive);
        }
        let follow_up = label(&author.name, text)?;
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
        self.repair_of(agent, &author(log, request.result_seq)?, &request.findings, now_ms)
    }

    pub(crate) fn repair_of(
        &mut self,
        agent: &str,
        author: &Author,
        report: &[Remark],
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        let findings = Findings::new(report);
        if findings.faults.is_empty() {
            return Err(Refusal::Blank);
        }
        // The user vouches for the request, not for the title or the findings.
        let id = widget_id(author.call_seq);
        let summary = format!("Please fix the widget {id}");
        let text = format!(
            "{summary}, and replace it with the corrected one. {CAUTION}{}{}",
            lines(&findings.faults),
            findings.help_with(&findings.faults),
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

/// The label claims all the rest of the message, so the text has no closing mark to forge.
fn label(author: &str, text: &str) -> Result<FollowUp, Refusal> {
    if text.trim().is_empty() {
        return Err(Refusal::Blank);
    }
    let author = quote(author);
    let label = format!(
        "{FOLLOW_UP_LABEL} The widget {author} wrote all the rest of this message. \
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
