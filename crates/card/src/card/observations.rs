//! Decides which of a frame's observations count, and tells the host and the user of any change.

use super::report::Report;
use super::sharing::Outgoing;
use super::state::Card;
use crate::action::{Action, Slot};
use crate::browser::Remote;
use crate::effect::Effect;
use crate::phase::{Hold, Phase};
use inlay_core::limits::FINDINGS;
use inlay_core::report::{Observation, ObservationKind, Seen, Severity, UserStep, digest};
use inlay_core::tags::tags;
use inlay_core::wire::ShownContent;

const UNLOADED: &str = "the chat could not fetch its own copy of a library. That is no fault of the \
                        widget, which needs no repair. The user can retry.";
const HELD: &str = "its scripts were held, and have not run. That needs no repair.";
const HIDDEN: &str = "the card is not on show. It will run and be measured when it is.";

impl Card {
    pub(super) fn happened(&mut self, observation: Observation) {
        if self.shell.is_final() && self.why_unfinished().is_none() {
            self.change_report(|report| report.add(observation));
        }
    }

    pub(super) fn measured(
        &mut self,
        width: u32,
        shown: Option<&ShownContent>,
        mut found: Vec<Observation>,
    ) {
        let is_copy = self.phase == Phase::Held(Hold::AsLeft);
        if is_copy || !self.shell.is_drawn() || !self.widget.report.is_open_to_measuring() {
            return;
        }
        let (source, height) =
            (self.source(), self.call.arguments().fixed_height().unwrap_or(self.height));
        let mut digest =
            shown.map(|shown| digest::write(shown, height, source)).unwrap_or_default();
        found.truncate(4 * FINDINGS);
        found.retain(|observation| !observation.is_prose(source));
        if let Some(reasons) = self.why_unfinished() {
            (found, digest) = (reasons, String::new());
        } else if let Some(unclosed) = unclosed_tag(source, self.phase.is_live()) {
            self.happened(unclosed);
        }
        let seen = Seen::new(width, self.theme.scheme, &digest);
        found.extend(self.carried_observations());
        self.change_report(|report| report.set_measured(seen, found));
    }

    /// On a busy machine, a frame that is on show can be slow to get its size and its animation frames.
    pub(super) fn is_only_late(&self, frame_width: u32) -> bool {
        self.browser.has_width(self.id) && (frame_width == 0 || self.is_seen())
    }

    pub(super) fn stepped(&mut self, step: &UserStep, mut found: Vec<Observation>) {
        if self.phase != Phase::Running {
            return;
        }
        let (source, entered) = (self.source(), self.record.entered_texts());
        let is_users = |seen: &Observation| {
            let word = match seen.kind {
                ObservationKind::BadValue => &seen.detail,
                _ => return seen.kind == ObservationKind::SourceAsText,
            };
            entered.iter().any(|text| text.contains(word))
        };
        found.truncate(4 * FINDINGS);
        found.retain(|seen| {
            seen.severity() == Severity::Fault && !seen.is_prose(source) && !is_users(seen)
        });
        self.change_report(|report| report.set_stepped(step, found));
    }

    /// What a script would have drawn is no fault of a widget whose script has not run.
    fn why_unfinished(&self) -> Option<Vec<Observation>> {
        let reason = match self.phase {
            _ if self.widget.unloaded.is_some() => UNLOADED,
            Phase::Held(Hold::Outside) => {
                return Some(self.widget.scripts.as_ref()?.outside.observations());
            }
            Phase::Held(Hold::Hidden) => HIDDEN,
            Phase::Held(_) if self.has_scripts() => HELD,
            _ => return None,
        };
        Some(vec![Observation::of(ObservationKind::NotMeasured, reason)])
    }

    /// A notice changes only with its content, so one that the user has dismissed stays away.
    fn change_report(&mut self, change: impl FnOnce(&mut Report)) {
        let (report, source) = (&mut self.widget.report, self.call.arguments().source().text());
        let words = self.options.language;
        let before = [Slot::Fault, Slot::Blocked, Slot::Step]
            .map(|slot| (slot, report.notice(slot, source, words)));
        change(report);
        self.judge_version();
        let (report, source) = (&self.widget.report, self.call.arguments().source().text());
        let can_fix = self.browser.offers(self.id, Remote::RequestFix);
        for (slot, before) in before {
            match report.notice(slot, source, words) {
                notice if notice == before => {}
                Some(notice) if can_fix => self.widget.notices.show(notice.with(Action::Fix)),
                Some(notice) => self.widget.notices.show(notice),
                None => self.widget.notices.dismiss(slot),
            }
        }
        if report.has_news(source) {
            self.send_out(Outgoing::Report);
        }
    }

    pub(super) fn send_report(&mut self) {
        let (private, source) = (self.private_text(), self.call.arguments().source().text());
        let news = self.widget.report.news(source, private.as_ref());
        self.effects.extend(news.map(|json| Effect::Fire { name: "inlay-report", json }));
    }
}

/// A browser says nothing of either. It drops such a script, and reads all that follows such a style as CSS.
fn unclosed_tag(source: &str, is_live: bool) -> Option<Observation> {
    let last =
        tags(source).last().filter(|last| last.span.end + last.content.len() == source.len())?;
    let observation = match () {
        _ if last.is("script") && is_live => {
            Observation::of(ObservationKind::UnclosedScript, "No </script>")
        }
        _ if last.is("style") && last.content.contains("</") => {
            Observation::of(ObservationKind::UnclosedStyle, "No </style>")
        }
        _ => return None,
    };
    let line = source.get(..last.span.start)?.matches('\n').count() as u32 + 1;
    Some(Observation { line, ..observation })
}
