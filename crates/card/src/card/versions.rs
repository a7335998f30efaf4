//! A card as one version of a widget. [`Page`](crate::Page) knows the others.

use super::state::Card;
use crate::effect::Effect;
use crate::event::Stored;
use crate::record::{Choice, Record};
use crate::storage::records::{Owner, Switch};
use inlay_core::wire::{FieldValue, Start, VERSION_LABEL};

/// Among the versions that are on the page, oldest first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub index: usize,
    pub count: usize,
}

/// What a card asks of the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// The user is leaving it for another version.
    By(isize),
    /// It has the user's work, and can be shown.
    Here,
}

#[derive(Default)]
pub struct Versions {
    /// Absent if it is the only one.
    pub place: Option<Place>,
    /// Absent while the host's `replaced` decides which is open.
    pub is_chosen: Option<bool>,
    is_users_choice: bool,
    /// For the newest: the version that was on show before it came, and its breakages.
    pub rival: Option<(Owner, u32)>,
    pub wanted: Option<Move>,
}

impl Card {
    /// The versions that it comes from, nearest first.
    pub fn earlier_versions(&self) -> impl Iterator<Item = &Owner> {
        self.origins.earlier.iter().map(|version| &version.owner)
    }

    /// Which version to show, for as long as this one is the newest.
    pub fn choice(&self) -> Option<&Choice> {
        self.record.choice()
    }

    pub fn breakages(&self) -> Option<u32> {
        self.record.breakages
    }

    pub fn choose(&mut self, owner: Owner, is_users: bool) {
        self.change_record(|record, now_ms| record.choose(Choice { owner, is_users }, now_ms));
    }

    /// One that was passed over stays closed when the model goes on from an earlier one.
    pub(super) fn is_on_show(&self) -> bool {
        let has_later = self.versions.place.is_some_and(|it| it.index + 1 < it.count);
        let was_passed_over = has_later && self.choice().is_some_and(|it| it.owner != self.owner());
        self.versions.is_chosen.unwrap_or(!self.options.replaced && !was_passed_over)
    }

    pub(super) fn is_set_aside(&self) -> bool {
        self.choice().is_some_and(|choice| !choice.is_users)
    }

    /// Returns whether anything changed. `choice` is the newest version's.
    pub fn set_version(&mut self, place: Option<Place>, choice: Option<&Choice>) -> bool {
        let is_chosen = choice.map(|choice| choice.owner == self.owner());
        let now = (place, is_chosen, choice.is_some_and(|choice| choice.is_users));
        let Versions { place, is_chosen, is_users_choice, .. } = &mut self.versions;
        let before = (*place, *is_chosen, *is_users_choice);
        (*place, *is_chosen, *is_users_choice) = now;
        if (before.1, before.2) != (now.1, now.2) {
            self.controls.reopened = false;
            self.announce_values();
        }
        before != now
    }

    /// It goes with the values, since it is due at the same time and under the same switch.
    pub(super) fn version_value(&self) -> Option<FieldValue> {
        let why = match self.versions.is_users_choice {
            true => "this one, which the user chose",
            false => "this one, since the later one did not work",
        };
        (self.versions.is_chosen == Some(true)).then(|| FieldValue::new(VERSION_LABEL, why))
    }

    /// Only its first report counts: a fault that comes later must not take it from under the user.
    pub(super) fn judge_version(&mut self) {
        let breakages = self.widget.report.breakages().filter(|_| self.record.breakages.is_none());
        let Some(breakages) = breakages else { return };
        self.change_record(|record, _| record.breakages = Some(breakages));
        let better = self.versions.rival.clone().filter(|(_, its)| *its < breakages);
        if let Some((owner, _)) = better.filter(|_| !self.priority_factors.worked_in) {
            self.choose(owner, false);
            self.widget.report.set_aside();
        }
    }

    /// It is shown only once it has the switch, or it might share what the user has kept back.
    ///
    /// Work that a version only inherited has no time of its own, so all the `others` are read.
    pub fn come_from(&mut self, left: Owner, others: Vec<Owner>) {
        let switch = self.records_of(left).read_switch();
        let reads: Vec<_> = others.into_iter().map(|owner| self.records_of(owner).read()).collect();
        self.ask_store(async {
            let is_switched_off = switch.await.is_some_and(|switch| switch != Switch::On);
            let mut records = Vec::new();
            for read in reads {
                records.push(read.await.0);
            }
            Stored::Left { records, is_switched_off }
        });
    }

    pub(super) fn take_over(&mut self, others: &[Record], is_switched_off: bool) {
        if is_switched_off {
            self.set_sharing(false);
        }
        let before = self.record.saved();
        self.change_record(|record, _| record.take_later_work(others));
        if self.record.saved() != before {
            self.note_values();
            self.restart(Start::Replay);
        }
        self.versions.wanted = Some(Move::Here);
        self.effects.push(Effect::Reveal);
    }
}
