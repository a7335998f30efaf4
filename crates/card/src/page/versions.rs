//! Finds the cards that are versions of one widget, and settles which of them is open.

use super::PageCard;
use crate::browser::CardId;
use crate::card::{Move, Place};
use crate::record::Choice;
use crate::storage::records::Owner;
use std::collections::BTreeMap;

type Cards = BTreeMap<CardId, PageCard>;

/// Each family's cards, oldest first. A list that scrolls may attach them in any order, so age is
/// told by how many versions come before each.
fn families(cards: &mut Cards) -> Vec<Vec<&mut PageCard>> {
    let mut all: Vec<_> = cards.values_mut().collect();
    all.sort_by_key(|item| item.card.earlier_versions().count());
    let (mut families, mut family_of) = (Vec::<Vec<_>>::new(), BTreeMap::new());
    for item in all {
        let known = item.card.earlier_versions().find_map(|owner| family_of.get(owner).copied());
        let index = known.unwrap_or(families.len());
        family_of.insert(item.card.owner(), index);
        match families.get_mut(index) {
            Some(family) => family.push(item),
            None => families.push(vec![item]),
        }
    }
    for family in families.iter_mut().filter(|it| it.len() > 1) {
        // A version that is still waiting for its number is the newest.
        family.sort_by_key(|item| item.card.call.result_seq().unwrap_or(u64::MAX));
    }
    families
}

/// A choice of a version that is not on the page would leave none open.
fn choice_of(family: &[&mut PageCard]) -> Option<Choice> {
    let choice = family.last()?.card.choice()?;
    family.iter().any(|item| item.card.owner() == choice.owner).then(|| choice.clone())
}

/// The version that is on show among these, and its breakages.
fn on_show(family: &[&mut PageCard]) -> Option<(Owner, u32)> {
    let owner = choice_of(family).map_or(family.last()?.card.owner(), |choice| choice.owner);
    let shown = family.iter().find(|item| item.card.owner() == owner)?;
    Some((owner, shown.card.breakages()?))
}

fn follow_move(family: &mut [&mut PageCard], index: usize) -> Option<()> {
    let card = &mut family.get_mut(index)?.card;
    let (wanted, owner) = (card.versions.wanted.take()?, card.owner());
    let owners = family.iter().map(|item| item.card.owner()).collect();
    let other = match wanted {
        Move::By(by) => family.get_mut(index.checked_add_signed(by)?)?,
        Move::Here => family.last_mut()?,
    };
    match wanted {
        Move::By(_) => other.card.come_from(owner, owners),
        Move::Here => other.card.choose(owner, true),
    }
    other.is_stale = true;
    Some(())
}

/// Returns whether any card has changed.
pub(super) fn settle(cards: &mut Cards) -> bool {
    let mut has_changed = false;
    for mut family in families(cards) {
        let count = family.len();
        for index in 0..count {
            has_changed |= follow_move(&mut family, index).is_some();
        }
        let choice = choice_of(&family);
        let rival = family.split_last().and_then(|(_, earlier)| on_show(earlier));
        for (index, item) in family.iter_mut().enumerate() {
            item.card.versions.rival = rival.clone().filter(|_| index + 1 == count);
            let place = (count > 1).then_some(Place { index, count });
            if item.card.set_version(place, choice.as_ref().filter(|_| count > 1)) {
                (item.is_stale, has_changed) = (true, true);
            }
        }
    }
    has_changed
}
