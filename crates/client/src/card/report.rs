//! Collects a widget's faults, tells the host, and tells the user of those that they would miss.

use super::{Action, Card, Notice, Slot, Tone};
use crate::glue::{Remote, from_json};
use crate::stage::Stage;
use crate::to_json;
use inlay_core::fill;
use inlay_core::limits::FINDINGS;
use inlay_core::report::{Code, Observation, Remark, Tally};
use web_sys::{CustomEvent, CustomEventInit};

#[derive(Default)]
pub struct Report {
    observations: Vec<Observation>,
    findings: Vec<Remark>,
    sent: bool,
}

impl Report {
    pub fn is_sent(&self) -> bool {
        self.sent
    }
}

impl Card {
    pub(super) fn fault(&mut self, observation: Observation) {
        if self.observe(0, observation.into()) && self.report.sent {
            self.send_report();
        }
    }

    pub(super) fn measured(&mut self, width: u32, tallies: Vec<Tally>) {
        if !self.report.sent && self.stage.as_ref().is_some_and(|stage| stage.drawn) {
            // What a script would have drawn is no fault of a widget that was not allowed to run.
            let is_held = self.scripts_notice().is_some();
            for tally in tallies.into_iter().filter(|_| !is_held) {
                self.observe(width, tally);
            }
            self.send_report();
        }
    }

    /// Returns whether the fault is new.
    fn observe(&mut self, width: u32, tally: Tally) -> bool {
        if !self.stage.as_ref().is_some_and(Stage::is_final) {
            return false;
        }
        let observation = tally.observation.clone();
        let code = observation.fault();
        let seen = &self.report.observations;
        // One kind of fault may not crowd out the rest.
        let alike = seen.iter().filter(|earlier| earlier.fault() == code).count();
        if seen.len() >= FINDINGS || alike >= FINDINGS / 2 || seen.contains(&observation) {
            return false;
        }
        let finding = tally.remark(self.source(), width);
        self.report.observations.push(observation);
        self.tell_user(code, &finding);
        self.report.findings.push(finding);
        true
    }

    fn tell_user(&mut self, code: Option<Code>, finding: &Remark) {
        let text = self.options.text;
        let all =
            |code| self.report.observations.iter().filter(move |seen| seen.fault() == Some(code));
        let mut notice = match code {
            // The first error is the cause; the rest tend to follow from it.
            Some(Code::ScriptError) if all(Code::ScriptError).count() == 1 => {
                Notice::new(Slot::Fault, Tone::Danger, text.crashed).quoting(&finding.message)
            }
            Some(Code::Blank) if all(Code::ScriptError).count() == 0 => {
                Notice::new(Slot::Fault, Tone::Warning, text.empty)
            }
            Some(Code::BlockedResource) => {
                let urls: Vec<&str> = all(Code::BlockedResource)
                    .filter_map(|seen| match seen {
                        Observation::BlockedResource { url } => Some(url.as_str()),
                        _ => None,
                    })
                    .collect();
                Notice::new(Slot::Blocked, Tone::Warning, text.blocked).quoting(&urls.join("\n"))
            }
            _ => return,
        };
        self.source_open |= notice.slot == Slot::Fault && !self.report.sent;
        notice.action = self.remote_has("requestFix").then_some(Action::Fix);
        self.notify(notice);
    }

    fn findings_field(&self) -> String {
        ["\"findings\":", &to_json(&self.report.findings)].concat()
    }

    fn send_report(&mut self) {
        self.report.sent = true;
        let init = CustomEventInit::new();
        init.set_bubbles(true);
        init.set_composed(true);
        init.set_detail(&from_json(&["{", &self.findings_field(), "}"].concat()));
        if let Ok(event) = CustomEvent::new_with_event_init_dict("inlay-report", &init) {
            _ = self.element.dispatch_event(&event);
        }
    }

    pub(super) fn request_fix(&mut self) {
        self.set_fix_action(None);
        self.call_remote(
            Remote::request_fix,
            self.findings_field(),
            Box::new(|card, refusal| {
                let text = card.options.text;
                card.notify(match refusal {
                    None => Notice::new(Slot::Task, Tone::Success, text.fix_sent),
                    Some(reason) => {
                        Notice::new(Slot::Task, Tone::Warning, &fill(text.refused, &[reason]))
                    }
                });
                card.set_fix_action(refusal.map(|_| Action::Fix));
            }),
        );
    }

    fn set_fix_action(&mut self, action: Option<Action>) {
        let faults = self
            .notices
            .iter_mut()
            .filter(|notice| matches!(notice.slot, Slot::Fault | Slot::Blocked));
        faults.for_each(|notice| notice.action = action);
    }
}
