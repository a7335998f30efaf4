//! Collects a widget's findings for the host, and picks those that the user would miss.

use super::private_text::PrivateText;
use crate::action::Slot;
use crate::effect::to_json;
use crate::notices::{Notice, Tone};
use crate::words::Language;
use inlay_core::limits::FINDINGS;
use inlay_core::report::{Code, Finding, Observation, ObservationKind, Seen, Severity, UserStep};
use serde::Serialize;

/// One kind of finding may not crowd out the rest.
const PER_KIND: usize = FINDINGS / 2;
/// They share findings, so that a model hears of every missing file at once.
const ADDRESSES: usize = 3 * PER_KIND;

/// The detail of `inlay-report`, and with a result, the request of `requestFix`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Findings<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    result_seq: Option<u64>,
    findings: &'a [Finding],
    #[serde(skip_serializing_if = "Option::is_none")]
    seen: Option<&'a Seen>,
}

fn is_address(seen: &Observation) -> bool {
    matches!(seen.kind, ObservationKind::BlockedResource | ObservationKind::MissingPicture)
}

#[derive(Default)]
pub struct Report {
    /// What happened stays true. What was measured is replaced by the next measurement.
    happened: Vec<Observation>,
    measured: Vec<Observation>,
    /// What is wrong now that the user has done something.
    stepped: Vec<Observation>,
    seen: Option<Seen>,
    sent: Option<Vec<Finding>>,
}

impl Report {
    pub fn add(&mut self, observation: Observation) {
        let room = if is_address(&observation) { ADDRESSES } else { PER_KIND };
        let count = self.happened.iter().filter(|seen| seen.kind == observation.kind).count();
        if count < room && !self.happened.contains(&observation) {
            self.happened.push(observation);
        }
    }

    /// A widget that has been measured goes on changing, and that is the user's doing.
    pub fn is_open_to_measuring(&self) -> bool {
        self.seen.is_none() || self.measured.iter().any(Observation::is_provisional)
    }

    pub fn set_measured(&mut self, seen: Seen, observations: Vec<Observation>) {
        self.seen = Some(seen);
        self.measured.clear();
        for observation in observations {
            if self.all(observation.kind).count() < PER_KIND {
                self.measured.push(observation);
            }
        }
    }

    /// A kind of fault that goes on keeps the step with which it began, so that it is news only once.
    pub fn set_stepped(&mut self, step: &UserStep, found: Vec<Observation>) {
        self.stepped.retain(|old| found.iter().any(|new| new.kind == old.kind));
        for new in found {
            if self.all(new.kind).all(|seen| seen.severity() != Severity::Fault) {
                self.stepped.push(Observation { step: Some(step.clone()), ..new });
            }
        }
    }

    /// The user sees nothing of what became of their work here, and still has it in the open version.
    pub fn set_aside(&mut self) {
        self.measured.retain(|seen| seen.finding("", 0).code != Code::CarriedWork);
        self.add(Observation::of(ObservationKind::WorseVersion, ""));
    }

    /// How many kinds of fault break the widget. Nothing, until it has been measured.
    pub fn breakages(&self) -> Option<u32> {
        let is_measured =
            self.seen.is_some() && !self.observations().any(Observation::is_unmeasured);
        let mut kinds: Vec<_> =
            self.observations().filter(|it| it.is_breakage()).map(|it| it.kind as u32).collect();
        kinds.sort_unstable();
        kinds.dedup();
        is_measured.then_some(kinds.len() as u32)
    }

    fn observations(&self) -> impl Iterator<Item = &Observation> {
        let follows_from = |effect: &Observation, cause: &Observation| match effect.kind {
            // The functions that a broken script would have defined are missing too.
            ObservationKind::DeadHandler => {
                matches!(cause.kind, ObservationKind::ScriptError | ObservationKind::UnclosedScript)
            }
            ObservationKind::LoggedError => {
                is_address(cause) && effect.subject.contains(&cause.subject)
            }
            _ => false,
        };
        let all = self.happened.iter().chain(&self.measured).chain(&self.stepped);
        all.filter(move |seen| !self.happened.iter().any(|cause| follows_from(seen, cause)))
    }

    fn all(&self, kind: ObservationKind) -> impl Iterator<Item = &Observation> {
        self.observations().filter(move |seen| seen.kind == kind)
    }

    fn addresses(&self, kind: ObservationKind) -> Vec<&str> {
        self.all(kind).map(|seen| seen.subject.as_str()).collect()
    }

    /// Faults come first, so notes are dropped before them.
    fn findings(&self, source: &str, private: Option<&PrivateText>) -> Vec<Finding> {
        let addresses = self.addresses(ObservationKind::BlockedResource);
        let width = self.seen.as_ref().map_or(0, |seen| seen.width);
        let word = |seen: &Observation| match private {
            Some(private) => private.observation(seen, source).finding(source, width),
            None => seen.finding(source, width),
        };
        let blocked = addresses.chunks(addresses.len().div_ceil(PER_KIND).max(1)).map(|chunk| {
            word(&Observation::of(ObservationKind::BlockedResource, &chunk.join("\n")))
        });
        let pictures = self.addresses(ObservationKind::MissingPicture).join("\n");
        let pictures = (!pictures.is_empty())
            .then(|| word(&Observation::of(ObservationKind::MissingPicture, &pictures)));
        let rest = self.observations().filter(|seen| !is_address(seen));
        let mut all: Vec<_> = blocked.chain(rest.map(word)).chain(pictures).collect();
        // Without the note that says so, a report that is partial would pass for a whole one.
        all.sort_by_key(|finding| (finding.code != Code::NotMeasured, !finding.is_fault()));
        all.truncate(FINDINGS);
        all
    }

    /// What the user is to be told in this slot, as things stand.
    pub fn notice(&self, slot: Slot, source: &str, words: Language) -> Option<Notice> {
        if slot == Slot::Blocked {
            let notice = Notice::new(slot, Tone::Warning, words.blocked());
            return Some(
                notice.quoting(&self.addresses(ObservationKind::BlockedResource).join("\n")),
            )
            .filter(|it| !it.quote.is_empty());
        }
        // The first error is the cause; the rest tend to follow from it.
        let error = self.observations().find(|seen| seen.is_error());
        if slot == Slot::Step {
            let notice = Notice::new(slot, Tone::Warning, words.went_wrong());
            return self
                .stepped
                .first()
                .filter(|_| error.is_none())
                .map(|it| notice.quoting(it.label()));
        }
        let Some(error) = error else {
            let unseen = [
                (ObservationKind::Blank, words.empty()),
                (ObservationKind::SourceAsText, words.code_as_text()),
            ];
            let is_there = |(kind, _): &(_, &str)| self.measured.iter().any(|it| it.kind == *kind);
            return unseen
                .into_iter()
                .find(is_there)
                .map(|(_, text)| Notice::new(slot, Tone::Warning, text));
        };
        let place = error.place(source).map(|(line, code)| words.at_line(line) + code);
        let quote = error.subject.clone() + &place.unwrap_or_default();
        Some(Notice::new(slot, Tone::Danger, words.crashed()).quoting(&quote))
    }

    pub fn is_sent(&self) -> bool {
        self.sent.is_some()
    }

    /// Whether the widget has been measured, and the host has not had these findings.
    pub fn has_news(&self, source: &str) -> bool {
        self.seen.is_some() && self.sent.as_ref() != Some(&self.findings(source, None))
    }

    /// The event's detail, if there is any. A widget shows what it makes of its entries, and a digest
    /// would quote that.
    pub fn news(&mut self, source: &str, private: Option<&PrivateText>) -> Option<String> {
        let mut seen = self.seen.clone().filter(|_| self.has_news(source))?;
        if private.is_some() {
            seen.digest.clear();
        }
        self.sent = Some(self.findings(source, None));
        let findings = &self.findings(source, private);
        Some(to_json(&Findings { result_seq: None, findings, seen: Some(&seen) }))
    }

    /// Only a fault asks for a repair.
    pub fn fix_request(
        &self,
        result_seq: u64,
        source: &str,
        private: Option<&PrivateText>,
    ) -> String {
        let mut findings = self.findings(source, private);
        findings.retain(Finding::is_fault);
        to_json(&Findings { result_seq: Some(result_seq), findings: &findings, seen: None })
    }
}
