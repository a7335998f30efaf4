//! Finds the work of a widget's earlier versions, and says in its report what became of it.

use super::saving::Reading;
use super::state::Card;
use crate::event::{Earlier, Stored};
use crate::record::{Carried, Record};
use crate::storage::records::Switch;
use inlay_core::report::{Observation, ObservationKind};
use inlay_core::wire::Start;

#[derive(Default)]
pub struct Carrying {
    /// Its own record had no work when it was read.
    pub may_carry: bool,
    reading: Reading,
    carried: Option<Carried>,
}

impl Carrying {
    pub fn has_failed(&self) -> bool {
        self.reading == Reading::Failed
    }

    pub fn deadline_ms(&self) -> Option<u64> {
        self.reading.deadline_ms()
    }
}

impl Card {
    pub(super) fn awaits_earlier_work(&self) -> bool {
        let is_edit = !self.origins.earlier.is_empty() || !self.origins.state.is_empty();
        let is_over = matches!(self.carrying.reading, Reading::Done | Reading::Failed);
        is_edit && self.carrying.may_carry && !is_over
    }

    /// A long chat has many replaced versions, and only one that is opened needs its work.
    pub(super) fn carry_if_due(&mut self, now_ms: u64) {
        self.carrying.reading.give_up_if_due(now_ms);
        let is_needed =
            !self.options.replaced || self.shell.is_mounted() || self.sharing.is_asked();
        if !(is_needed && self.carrying.reading == Reading::NotBegun && self.awaits_earlier_work())
        {
            return;
        }
        self.carrying.reading = Reading::begin(now_ms);
        let own_switch = self.records().read_switch();
        let versions = self.origins.earlier.iter().map(|it| self.records_of(it.owner.clone()));
        let reads: Vec<_> = versions.map(|it| (it.read(), it.read_switch(), it.owner)).collect();
        let owners: Vec<_> = self.earlier_versions().cloned().collect();
        self.ask_store(async move {
            let (mut earlier, mut switch, mut on_show) = (Earlier::default(), None, None);
            for (read, read_switch, owner) in reads {
                let (record, error) = read.await;
                // The user has worked on in the version that was on show, and not in those after it.
                let chosen = record.choice().map(|choice| choice.owner.clone());
                let is_ahead =
                    |it: &_| owners.iter().skip(earlier.passed_over).any(|each| each == it);
                on_show = on_show.or(chosen.filter(is_ahead));
                if on_show.take_if(|it| *it == owner).is_none() && on_show.is_some() {
                    earlier.passed_over += 1;
                    continue;
                }
                switch = switch.or(read_switch.await);
                earlier.has_failed |= error.is_some() && !record.has_work();
                if record.is_latest_work() {
                    earlier.record = Some(Box::new(record));
                    break;
                }
                earlier.passed_over += 1;
            }
            let is_off = switch.is_some_and(|switch| switch != Switch::On);
            earlier.is_switched_off = is_off && own_switch.await != Some(Switch::On);
            Stored::Earlier(earlier)
        });
    }

    pub(super) fn earlier_read(&mut self, earlier: Earlier) {
        // Older work must not take the place of what could not be read.
        if earlier.has_failed {
            self.carrying.reading = Reading::Failed;
            return;
        }
        self.carrying.reading = Reading::Done;
        if earlier.is_switched_off {
            self.set_sharing(false);
        }
        let origins = self.origins.clone();
        let between = origins.earlier.iter().take(earlier.passed_over).rev().map(|it| &it.state);
        let states: Vec<_> = between.chain([&origins.state]).collect();
        if earlier.record.is_none() && states.iter().all(|state| state.is_empty()) {
            return;
        }
        let (from, mut carried) = (earlier.record.unwrap_or_default(), None);
        self.change_record(|record: &mut Record, _| carried = Some(record.carry(&from, &states)));
        self.carrying.carried = carried;
        if self.shell.is_final() {
            self.restart(Start::Replay);
        }
        self.note_values();
    }

    /// For the first report of the version that took the work.
    pub(super) fn carried_observations(&self) -> Vec<Observation> {
        use ObservationKind::*;
        let Some(carried) = &self.carrying.carried else { return Vec::new() };
        let kept = carried.state.iter().filter(|key| !self.widget.dropped_keys.contains(key));
        let (kept, unused): (Vec<_>, Vec<_>) = kept.cloned().partition(|_| self.record.declares());
        let unplaced = self.record.unplaced().into_iter().map(|value| value.label).collect();
        let lists = [
            (CarriedState, kept),
            (UnusedState, unused),
            (CarriedStorage, carried.storage.clone()),
            (UnplacedFields, unplaced),
            (RenamedFields, self.record.renamed(carried)),
        ];
        let named = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let lost = carried.has_lost_presses.then(|| Observation::of(LostPresses, ""));
        named.map(|(kind, names)| Observation::of(kind, &names.join("\n"))).chain(lost).collect()
    }

    /// The user's state came with the edit, and this version has not asked for it.
    pub(super) fn has_unused_state(&self) -> bool {
        let has_state = self.carrying.carried.as_ref().is_some_and(|it| !it.state.is_empty());
        has_state && self.record.is_used() && !self.record.declares() && self.phase.is_live()
    }
}
