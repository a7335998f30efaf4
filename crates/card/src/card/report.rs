//! Collects a widget's findings for the host, and picks those that the user would miss.

use crate::action::Slot;
use crate::effect::{Effect, to_json};
use crate::notices::{Notice, Tone};
use crate::words::Language;
use inlay_core::limits::FINDINGS;
use inlay_core::report::{Code, Observation, Remark, Tally};
use serde::Serialize;

/// The detail of `inlay-report`, and with a result, the request of `requestFix`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Findings<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    result_seq: Option<u64>,
    findings: Vec<&'a Remark>,
}

#[derive(Default)]
pub struct Report {
    entries: Vec<(Observation, Remark)>,
    sent: bool,
}

impl Report {
    /// Returns whether it is new, and there was room for it.
    pub fn add(&mut self, tally: Tally, source: &str, width: u32) -> bool {
        // One kind of fault may not crowd out the rest.
        let has_room = self.entries.len() < FINDINGS
            && self.all(tally.observation.fault()).count() < FINDINGS / 2;
        let is_new = has_room && self.entries.iter().all(|(seen, _)| *seen != tally.observation);
        if is_new {
            let remark = tally.remark(source, width);
            self.entries.push((tally.observation, remark));
        }
        is_new
    }

    fn all(&self, code: Option<Code>) -> impl Iterator<Item = &Observation> {
        self.entries.iter().map(|(seen, _)| seen).filter(move |seen| seen.fault() == code)
    }

    /// What to tell the user of the finding that was added last.
    pub fn notice(&self, words: Language) -> Option<Notice> {
        let (observation, remark) = self.entries.last()?;
        let errors = self.all(Some(Code::ScriptError)).count();
        Some(match observation {
            // The first error is the cause; the rest tend to follow from it.
            Observation::ScriptError { line, .. } if errors == 1 => {
                // The remark is for the model, and these are the only words of ours in it.
                let line = line.unwrap_or_default();
                let quote = match remark.message.split_once(&Language::English.at_line(line)) {
                    Some((error, code)) => [error, &words.at_line(line), code].concat(),
                    None => remark.message.clone(),
                };
                Notice::new(Slot::Fault, Tone::Danger, words.crashed()).quoting(&quote)
            }
            Observation::Blank if errors == 0 => {
                Notice::new(Slot::Fault, Tone::Warning, words.empty())
            }
            Observation::BlockedResource { .. } => {
                let urls = self.entries.iter().filter_map(|(seen, _)| match seen {
                    Observation::BlockedResource { url } => Some(url.as_str()),
                    _ => None,
                });
                Notice::new(Slot::Blocked, Tone::Warning, words.blocked())
                    .quoting(&urls.collect::<Vec<_>>().join("\n"))
            }
            _ => return None,
        })
    }

    pub fn is_sent(&self) -> bool {
        self.sent
    }

    pub fn send(&mut self) -> Effect {
        self.sent = true;
        let findings = self.entries.iter().map(|(_, remark)| remark).collect();
        Effect::Report { json: to_json(&Findings { result_seq: None, findings }) }
    }

    /// Only a fault asks for a repair.
    pub fn fix_request(&self, result_seq: u64) -> String {
        let remarks = self.entries.iter().map(|(_, remark)| remark);
        let findings = remarks.filter(|remark| remark.is_fault()).collect();
        to_json(&Findings { result_seq: Some(result_seq), findings })
    }
}
