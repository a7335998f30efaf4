//! Asks the user about files that do not ship, and tells them and the model which did not come.

use super::scripts::Libraries;
use super::state::Card;
use crate::action::{Action, Slot};
use crate::notices::{Notice, Tone};
use crate::phase::{Hold, Phase};
use crate::words::Language;
use inlay_core::outside::{MissingFile, OutsideFile};
use inlay_core::report::{Observation, ObservationKind};
use inlay_core::wire::{LinkerRequest, Start};
use std::collections::BTreeSet;

/// A notice names this many failures, and its list has the rest.
const NAMED_FAILURES: usize = 3;
const FAILED: &str = "a file that it needs did not load, so its scripts have not run.";

/// What a linked page lacks, and what the user has said to that.
#[derive(Default)]
pub struct Outside {
    missing: Vec<MissingFile>,
    /// They chose to run it without.
    is_declined: bool,
    is_dismissed: bool,
}

impl Outside {
    pub fn lacking(mut missing: Vec<MissingFile>) -> Self {
        // Files fail in any order.
        missing.sort_by_cached_key(|it| {
            (!it.file.is_needed, it.file.purpose, it.file.address.clone())
        });
        Self { missing, ..Self::default() }
    }

    pub fn hold(&self) -> Option<Hold> {
        let is_needed = self.missing.iter().any(|it| it.file.is_needed);
        (is_needed && !self.is_declined).then_some(Hold::Outside)
    }

    fn unasked(&self) -> impl Iterator<Item = &OutsideFile> {
        self.missing.iter().filter(|it| it.problem.is_none()).map(|it| &it.file)
    }

    /// In place of a measurement, while the widget is held.
    pub fn observations(&self) -> Vec<Observation> {
        let awaited =
            self.unasked().filter(|file| file.is_needed).map(|file| file.address.as_str());
        let first = match awaited.collect::<Vec<_>>().join("\n") {
            none if none.is_empty() => Observation::of(ObservationKind::NotMeasured, FAILED),
            awaited => Observation::of(ObservationKind::AwaitedFiles, &awaited),
        };
        let failed = self.missing.iter().filter(|it| it.file.is_needed).filter_map(|it| {
            let observation = Observation::of(ObservationKind::FailedFile, &it.file.address);
            Some(Observation { detail: it.problem?.reason(), ..observation })
        });
        [first].into_iter().chain(failed).collect()
    }

    fn offer(&self, words: Language) -> Option<Notice> {
        let is_needed = self.unasked().next()?.is_needed;
        let purposes: BTreeSet<_> = self.unasked().map(|file| file.purpose).collect();
        let what =
            words.all_of(&purposes.into_iter().map(|it| words.purpose(it)).collect::<Vec<_>>());
        let text = if is_needed { words.needs_files(&what) } else { words.offers_files(&what) };
        let hosts: BTreeSet<_> =
            self.unasked().flat_map(|file| &file.hosts).map(String::as_str).collect();
        let addresses: Vec<_> = self.unasked().map(|file| file.address.clone()).collect();
        let notice = Notice::new(Slot::Outside, Tone::Plain, &text);
        // The hosts are never cut short, since the user agrees to each.
        let notice = Notice { quote: hosts.into_iter().collect::<Vec<_>>().join(", "), ..notice };
        Some(notice.listing(words.addresses(addresses.len()), addresses))
    }

    fn failures(&self, words: Language) -> Option<Notice> {
        let line =
            |it: &MissingFile| Some(words.failure(&it.file.address, &words.problem(it.problem?)));
        let mut lines: Vec<_> = self.missing.iter().filter_map(line).collect();
        let rest = lines.split_off(lines.len().min(NAMED_FAILURES));
        let notice = Notice::new(Slot::Outside, Tone::Warning, words.not_loaded());
        let notice = notice.quoting(&lines.join("\n")).listing(words.more(rest.len()), rest);
        (!lines.is_empty()).then_some(notice)
    }
}

impl Card {
    pub(super) fn outside_notices(&self) -> Vec<Notice> {
        let scripts = self.widget.scripts.as_ref();
        let may_run = scripts.filter(|scripts| scripts.hold(self.options.scripts).is_none());
        let Some(outside) = may_run.map(|it| &it.outside).filter(|it| !it.is_dismissed) else {
            return Vec::new();
        };
        let words = self.options.language;
        let all =
            [(outside.failures(words), Action::RetryFiles), (outside.offer(words), Action::Load)];
        let mut notices = Vec::new();
        for (notice, action) in all {
            notices.extend(notice.map(|notice| match self.phase {
                Phase::Held(Hold::Outside) => Notice { actions: vec![action], ..notice },
                _ => notice.with(action),
            }));
        }
        if self.phase == Phase::Held(Hold::Outside) {
            notices.last_mut().into_iter().for_each(|it| it.actions.push(Action::RunWithout));
        }
        notices
    }

    /// Links the page again, and reopens the widget with its work.
    pub(super) fn link_again(&mut self, request: LinkerRequest) {
        let lacking = self.widget.scripts.as_mut().filter(|it| !it.outside.missing.is_empty());
        if let Some(scripts) = lacking {
            (scripts.libraries, scripts.outside) = (Libraries::Wanted(request), Outside::default());
            self.restart(Start::Replay);
        }
    }

    pub(super) fn run_without_files(&mut self) {
        self.widget.scripts.iter_mut().for_each(|scripts| scripts.outside.is_declined = true);
        self.restart(Start::Replay);
    }

    pub(super) fn dismiss_outside(&mut self) {
        self.widget.scripts.iter_mut().for_each(|scripts| scripts.outside.is_dismissed = true);
    }

    /// What the card asks about depends on the `external` attribute.
    pub(super) fn note_new_external(&mut self) {
        if self.widget.scripts.as_ref().is_some_and(|it| !it.outside.missing.is_empty()) {
            self.after_flush(super::AfterFlush::Link(LinkerRequest::Link));
        }
    }
}
