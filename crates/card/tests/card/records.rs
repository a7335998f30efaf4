use crate::world::*;
use inlay_card::*;
use inlay_core::limits::{ALL_STATE_UNITS, WIDGET_STATE_UNITS};
use inlay_core::saved::Saved;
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
    assert_eq!((screen.model.height, screen.model.collapsed), (Some(321), true));
    world.press(card, Action::Collapse);
    assert_eq!(world.screen(card).all("run")[0]["saved"]["widget"], "typed");
    world.press(card, Action::Reset);
    assert_eq!(world.screen(card).all("run")[1]["saved"]["widget"], "");
}

#[test]
fn a_card_with_no_id_stores_nothing() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    save(&mut world, card, "typed");
    assert!(world.browser.local_keys().is_empty());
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

fn stored(world: &World, id: &str) -> serde_json::Value {
    let json = world.browser.stored(Area::Local, &format!("inlay:widget:{id}"));
    json!(Saved::read(&json.unwrap_or_default()))
}

fn two_tabs() -> [(World, CardId); 2] {
    let browser = World::new().browser;
    [(); 2].map(|()| {
        browser.storage.borrow_mut().retain(|(area, _), _| *area == Area::Local);
        let mut world = World::in_browser(browser.clone());
        let card = world.show(SCRIPTED, NAMED);
        (world, card)
    })
}

#[test]
fn a_tab_writes_only_what_it_changed() {
    let [(mut first, a), (mut second, b)] = two_tabs();
    save(&mut first, a, "typed");
    second.say(b, json!({ "type": "height", "pixels": 321 }));
    second.press(b, Action::Collapse);
    save(&mut first, a, "typed more");
    let saved = stored(&first, "w");
    assert_eq!((&saved["widget"], &saved["others"]), (&json!("typed more"), &json!([])));
    assert_eq!((&saved["height"], &saved["collapsed"]), (&json!(321), &json!(true)));
}

#[test]
fn each_tab_replaces_its_own_state_until_one_has_taken_up_both() {
    let [(mut first, a), (mut second, b)] = two_tabs();
    for round in ["1", "2"] {
        save(&mut first, a, &format!("a{round}"));
        save(&mut second, b, &format!("b{round}"));
    }
    let saved = stored(&first, "w");
    assert_eq!((&saved["others"], &saved["widget"]), (&json!(["a2"]), &json!("b2")));

    let mut third = World::in_browser(first.browser.clone());
    let c = third.show(SCRIPTED, NAMED);
    save(&mut third, c, "merged");
    let saved = stored(&first, "w");
    assert_eq!((&saved["others"], &saved["widget"]), (&json!([]), &json!("merged")));
}

#[test]
fn fields_from_two_tabs_merge_by_key() {
    let [(mut first, a), (mut second, b)] = two_tabs();
    first.say(a, json!({ "type": "entered", "fields": [["x", "1"], ["y", "1"]] }));
    second.say(b, json!({ "type": "entered", "fields": [["y", "2"]] }));
    assert_eq!(stored(&first, "w")["fields"], json!([["x", "1"], ["y", "2"]]));
}

#[test]
fn a_new_id_starts_from_its_own_record_and_a_first_id_only_names_the_widget() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    save(&mut world, card, "typed");
    for id in ["w", "other", "w"] {
        world.configure(card, &[("widget-id", id)]);
        world.settle();
    }
    let runs = world.screen(card).all("run");
    assert_eq!(
        runs.iter().map(|run| &run["saved"]["widget"]).collect::<Vec<_>>(),
        ["", "", "typed"]
    );
    assert_eq!(stored(&world, "other")["widget"], "");
}

#[test]
fn a_restart_is_labelled_until_the_user_goes_on_and_its_text_is_kept_until_dismissed() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, NAMED);
    let entries = json!([{ "label": "Note", "text": "milk" }]);
    world.say(card, json!({ "type": "restarted", "entries": entries }));

    let mut world = world.reload();
    let card = world.show(SCRIPTED, NAMED);
    assert!(world.screen(card).notices().contains("restarted. You had entered: Note: milk"));
    world.say(card, json!({ "type": "engaged", "gesture": "pointer" }));

    let mut world = world.reload();
    let card = world.show(SCRIPTED, NAMED);
    assert_eq!(world.screen(card).notices(), "You had entered: Note: milk\n");
    world.press(card, Action::Dismiss(Slot::Restoring));

    let mut world = world.reload();
    let card = world.show(SCRIPTED, NAMED);
    assert_eq!(world.screen(card).notices(), "");
}

#[test]
fn a_question_is_answered_once_with_what_the_user_typed() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    let ask = |request| json!({ "type": "question", "request": request, "text": "Name?", "initial": "A" });
    world.say(card, ask(1));
    world.tell(card, Event::Drafted("Bea".to_owned()));
    world.press(card, Action::Confirm);
    world.press(card, Action::Confirm);
    world.say(card, ask(2));
    world.press(card, Action::Cancel);
    let answers = world.screen(card).all("answer");
    assert_eq!(
        answers.iter().map(|answer| &answer["text"]).collect::<Vec<_>>(),
        [&json!("Bea"), &json!(null)]
    );
    assert_eq!(world.screen(card).notices(), "");
}

#[test]
fn a_library_that_fails_to_load_costs_no_saved_work() {
    let source = "<script src='https://cdn.jsdelivr.net/npm/d3'></script>";
    let mut world = World::new();
    let card = world.show(source, NAMED);
    world.finish(card, Ok(()));
    save(&mut world, card, "typed");

    let mut world = world.reload();
    let card = world.show(source, NAMED);
    world.finish(card, Err("offline"));
    assert_eq!(world.screen(card).runs(), 0);
    let saved = stored(&world, "w");
    assert_eq!((&saved["widget"], &saved["restarted"]), (&json!("typed"), &json!(false)));
}
