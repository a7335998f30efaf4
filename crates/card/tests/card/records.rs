use crate::world::*;
use inlay_card::*;
use inlay_core::limits::{ALL_STATE_UNITS, WIDGET_STATE_UNITS};
use serde_json::json;

const NAMED: &[(&str, &str)] = &[("widget-id", "w")];

fn save(world: &mut World, card: CardId, state: &str) {
    world.say(card, json!({ "type": "save", "state": state }));
}

#[test]
fn height_collapse_and_state_come_back_after_a_reload() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, NAMED);
    world.say(card, json!({ "type": "height", "pixels": 321 }));
    save(&mut world, card, "typed");
    world.press(card, Action::Collapse);

    let mut world = world.reload();
    let card = world.show(SCRIPTED, NAMED);
    let screen = world.screen(card);
    assert_eq!((screen.face.height, screen.face.collapsed), (Some(321), true));
    world.press(card, Action::Collapse);
    assert_eq!(world.screen(card).all("run")[0]["saved"], "typed");
    world.press(card, Action::Reset);
    assert_eq!(world.screen(card).all("run")[1]["saved"], "");
}

#[test]
fn a_card_with_no_id_stores_nothing() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    save(&mut world, card, "typed");
    assert!(world.browser.stored_keys(Area::Local).is_empty());
}

#[test]
fn all_records_stay_within_their_limit() {
    let mut world = World::new();
    let state = "x".repeat(WIDGET_STATE_UNITS);
    for index in 0..40 {
        let card = world.show(DRAWING, &[("widget-id", &index.to_string())]);
        save(&mut world, card, &state);
    }
    let units: usize = world.browser.storage.borrow().values().map(String::len).sum();
    assert!((ALL_STATE_UNITS / 2..=ALL_STATE_UNITS).contains(&units), "{units}");
}
