use crate::world::*;
use inlay_card::*;
use serde_json::{Value, json};

const IDS: [&str; 3] = ["0", "1", "2"];

fn attributes(index: usize, is_replaced: bool) -> Vec<(&'static str, &'static str)> {
    let own = [("widget-id", IDS[index]), ("shares-values", "")];
    own.into_iter().chain(is_replaced.then_some(("replaced", ""))).collect()
}

/// Adds the next version as a host does, and has its frame find these.
fn add(world: &mut World, cards: &mut Vec<CardId>, observations: Value) -> CardId {
    let index = cards.len();
    if let Some(last) = cards.last() {
        world.configure(*last, &attributes(index - 1, true));
    }
    let earlier: Vec<_> = IDS[..index].iter().rev().map(|id| json!({ "owner": id })).collect();
    let card = world.add(&attributes(index, false));
    world.give_from(card, SCRIPTED, json!({ "earlier": earlier }));
    world.settle();
    world.say(
        card,
        json!({ "type": "measured", "width": 700, "shown": {}, "observations": observations }),
    );
    world.wait(5000);
    cards.push(card);
    card
}

fn open(world: &mut World, cards: &[CardId]) -> Vec<bool> {
    cards.iter().map(|card| !world.screen(*card).model.collapsed).collect()
}

fn step(world: &mut World, card: CardId, action: Action) {
    world.press(card, action);
    world.wait(5000);
}

#[test]
fn a_broken_version_leaves_the_working_one_open_and_the_next_takes_the_work_done_meanwhile() {
    let (mut world, mut cards) = (World::new(), Vec::new());
    let first = add(&mut world, &mut cards, json!([]));
    world.enter(first, json!({ "fields": [field("Town", "Porto")] }));
    let broken = add(&mut world, &mut cards, json!([{ "kind": "blank" }]));
    assert_eq!(open(&mut world, &cards), [true, false]);
    assert_eq!(world.screen(broken).reports[0]["findings"][1]["code"], "worse-version");
    assert_eq!(world.values(broken)["isShared"], false);
    assert_eq!(world.values(first)["values"][0]["label"], "[Version on show]");

    world.enter(first, json!({ "fields": [field("Town", "Braga")] }));
    let mended = add(&mut world, &mut cards, json!([]));
    assert_eq!(open(&mut world, &cards), [false, false, true]);
    assert_eq!(work_in(&world.opened_with(mended)), ["Town=Braga"]);
    step(&mut world, mended, Action::EarlierVersion);
    assert_eq!(work_in(&world.opened_with(broken)), ["Town=Braga"]);
}

#[test]
fn a_repair_is_compared_with_the_version_on_show_and_looks_do_not_count() {
    let (blank, nan) = (
        json!({ "kind": "blank" }),
        json!({ "kind": "bad-value", "subject": "NaN", "detail": "NaN" }),
    );
    let overlap = json!({ "kind": "overlapping-text", "amount": 20 });
    for (found, expected) in [
        ([json!([]), json!([blank, nan]), json!([nan])], [true, false, false]),
        ([json!([]), json!([]), json!([overlap])], [false, false, true]),
        ([json!([blank]), json!([nan]), json!([nan])], [false, false, true]),
    ] {
        let (mut world, mut cards) = (World::new(), Vec::new());
        found.into_iter().for_each(|found| _ = add(&mut world, &mut cards, found));
        assert_eq!(open(&mut world, &cards), expected);
    }
}

#[test]
fn the_user_steps_with_their_work_and_their_switch_and_the_choice_outlives_a_reload() {
    let (mut world, mut cards) = (World::new(), Vec::new());
    let first = add(&mut world, &mut cards, json!([]));
    world.enter(first, json!({ "fields": [field("Town", "Porto"), field("Gone", "kept")] }));
    let second = add(&mut world, &mut cards, json!([]));
    assert_eq!(world.screen(second).model.version, "Version 2 of 2");
    world.enter(second, json!({ "fields": [field("Town", "Braga")] }));
    world.tell(second, Event::Shared(false));

    step(&mut world, second, Action::EarlierVersion);
    assert_eq!(open(&mut world, &cards), [true, false]);
    let mut work = work_in(&world.opened_with(first));
    work.sort();
    assert_eq!(work, ["Gone=kept", "Town=Braga"]);
    assert_eq!(world.values(first), json!({ "values": [], "isShared": false }));

    let (mut world, mut cards) = (world.reload(), Vec::new());
    (0..2).for_each(|_| _ = add(&mut world, &mut cards, json!([])));
    assert_eq!(open(&mut world, &cards), [true, false]);
    step(&mut world, cards[0], Action::LaterVersion);
    assert_eq!(open(&mut world, &cards), [false, true]);
}
