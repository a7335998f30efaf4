use crate::world::*;
use inlay_card::*;
use inlay_core::limits::{RECORD_WAIT_MS, WRITE_RETRY_MS, WRITE_UNPROMPTED_MS};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use std::collections::BTreeMap;

const NAMED: &[(&str, &str)] = &[("widget-id", "w")];
const KEY: &str = "inlay:widget:w";

fn reopened(world: World) -> (World, CardId) {
    let mut world = world.reload();
    let card = world.show(SCRIPTED, NAMED);
    (world, card)
}

fn work_after_reload(world: World) -> Vec<String> {
    let (mut world, card) = reopened(world);
    work_in(&world.opened_with(card))
}

fn two_tabs() -> [(World, CardId); 2] {
    let browser = World::new().browser;
    [(); 2].map(|()| {
        let mut world = World::in_browser(browser.clone());
        let card = world.show(SCRIPTED, NAMED);
        (world, card)
    })
}

#[test]
fn height_collapse_and_work_come_back_after_a_reload() {
    let (mut world, card) = reopened(World::new());
    world.say(card, json!({ "type": "height", "pixels": 321 }));
    let changes =
        json!({ "state": [key("tip", json!(25), true)], "fields": [field("Town", "Porto")] });
    world.enter(card, changes);
    world.press(card, Action::Collapse);

    let (mut world, card) = reopened(world);
    let screen = world.screen(card);
    assert_eq!((screen.model.height, screen.model.collapsed), (Some(321), true));
    world.press(card, Action::Collapse);
    assert_eq!(work_in(&world.opened_with(card)), ["Town=Porto", "tip=25"]);
}

#[test]
fn reset_outranks_another_tabs_earlier_work_and_can_be_undone() {
    let [(mut first, a), (mut second, b)] = two_tabs();
    second.enter(b, json!({ "fields": [field("B", "theirs")] }));
    first.enter(a, json!({ "fields": [field("A", "ours")], "journal": "steps" }));
    first.press(a, Action::Reset);
    first.press(a, Action::Reset);
    first.wait(1000);
    assert!(work_in(&first.opened_with(a)).is_empty());
    second.say(b, json!({ "type": "height", "pixels": 321 }));
    assert!(work_after_reload(second).is_empty());

    first.press(a, Action::UndoReset);
    assert_eq!(first.opened_with(a)["journal"], "steps");
    assert_eq!(work_after_reload(first), ["A=ours"]);
}

#[test]
fn a_card_with_no_id_stores_nothing_and_keeps_its_work_while_its_element_lives() {
    let mut world = World::new();
    let card = world.attach(9, &[]);
    world.give(card, SCRIPTED);
    world.settle();
    world.enter(card, json!({ "fields": [field("Town", "Porto")] }));
    world.remove(card);
    for kept in [&["Town=Porto"][..], &[]] {
        let card = world.attach(9, &[]);
        world.give(card, SCRIPTED);
        world.settle();
        assert_eq!(work_in(&world.opened_with(card)), kept);
        world.remove(card);
        world.page.forget_element(9);
    }
    assert!(world.browser.store.items.borrow().is_empty());
}

#[test]
fn a_new_id_starts_from_its_own_record_and_a_first_id_only_names_the_widget() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.enter(card, json!({ "fields": [field("Town", "Porto")] }));
    for id in ["w", "other", "w"] {
        world.configure(card, &[("widget-id", id)]);
        world.settle();
    }
    let runs = world.screen(card).all("run");
    assert_eq!(runs.iter().map(|run| work_in(&run["saved"]).len()).collect::<Vec<_>>(), [0, 0, 1]);
}

#[test]
fn of_two_journals_the_one_with_the_later_press_is_kept() {
    let [(mut first, a), (mut second, b)] = two_tabs();
    first.enter(a, json!({ "journal": "pressed", "cause": "press" }));
    second.enter(b, json!({ "journal": "typed", "fields": [field("B", "later")] }));
    let (mut world, card) = reopened(second);
    let saved = world.opened_with(card);
    assert_eq!((&saved["journal"], work_in(&saved)), (&json!("pressed"), vec!["B=later".into()]));
}

#[test]
fn a_tab_that_only_starts_or_moves_a_field_changes_nothing() {
    let [(mut first, a), (mut second, b)] = two_tabs();
    second.enter(b, json!({ "fields": [field("Town", "old")] }));
    first.enter(
        a,
        json!({ "state": [key("tip", json!(25), true)], "fields": [field("Town", "new")] }),
    );
    let mut moved = field("Town", "old");
    moved["order"] = 3.into();
    second.enter(b, json!({ "state": [key("tip", json!(10), false)], "fields": [moved] }));
    assert_eq!(work_after_reload(second), ["Town=new", "tip=25"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(20), ..ProptestConfig::default() })]

    #[test]
    fn the_latest_change_to_each_key_wins_in_whichever_tab(
        steps in prop::collection::vec((0..2usize, "[abc]", any::<bool>()), 1..14),
    ) {
        let (mut tabs, mut own) = (two_tabs(), [BTreeMap::new(), BTreeMap::new()]);
        let mut latest = BTreeMap::new();
        for (number, (tab, name, removes)) in steps.into_iter().enumerate() {
            if !removes {
                own[tab].insert(name.clone(), number);
                latest.insert(name, number);
            } else if own[tab].remove(&name).is_some() {
                latest.remove(&name);
            }
            let state: Vec<_> = own[tab].iter().map(|(name, n)| key(name, json!(n), true)).collect();
            let (world, card) = &mut tabs[tab];
            world.enter(*card, json!({ "state": state }));
        }
        let [(first, _), _] = tabs;
        let expected: Vec<_> = latest.iter().map(|(name, n)| format!("{name}={n}")).collect();
        prop_assert_eq!(work_after_reload(first), expected);
    }
}

#[test]
fn a_widget_that_changes_by_itself_is_written_once_a_second_and_as_the_page_closes() {
    let (mut world, card) = reopened(World::new());
    for frame in 0..=100 {
        world.wait(WRITE_UNPROMPTED_MS / 20);
        let changes = json!({ "state": [key("t", json!(frame), true)] });
        world.say(card, json!({ "type": "save", "changes": changes }));
    }
    assert!(world.browser.store.writes.get() <= 6);
    assert_eq!(work_after_reload(world), ["t=100"]);
}

#[test]
fn a_full_store_drops_the_copy_and_then_the_journal_before_any_work() {
    let (mut world, card) = reopened(World::new());
    let (store, long) = (world.browser.store.clone(), "x".repeat(3000));
    store.room.set(Some(5000));
    world.say(card, json!({ "type": "still", "markup": long }));
    assert_eq!(store.text("inlay:still:w"), long);
    world.enter(card, json!({ "journal": long, "fields": [field("A", "1")] }));
    assert_eq!(
        (store.text("inlay:still:w"), store.text(KEY).contains(&long)),
        (String::new(), true)
    );
    world.enter(card, json!({ "fields": [field("A", &long[..1000])] }));
    assert_eq!(
        (world.screen(card).notices(), store.text(KEY).contains(&long)),
        (String::new(), false)
    );

    world.enter(card, json!({ "fields": [field("A", &long)] }));
    assert!(world.screen(card).notices().contains("not being saved"));
    store.room.set(None);
    world.enter(card, json!({ "fields": [field("A", "fits")] }));
    assert_eq!(world.screen(card).notices(), "");
    assert_eq!(work_after_reload(world), ["A=fits"]);
}

#[test]
fn a_widget_that_starts_without_its_record_says_so_overwrites_nothing_and_gets_it_when_it_comes() {
    let (mut world, card) = reopened(World::new());
    world.enter(card, json!({ "storage": [["lplan", "mine"]] }));
    world.browser.store.is_stalled.set(true);
    let (mut world, card) = reopened(world);
    assert_eq!(world.screen(card).runs(), 0);
    world.wait(RECORD_WAIT_MS);
    assert!(world.screen(card).notices().contains("could not be read"));
    world.say(card, json!({ "type": "save", "changes": { "storage": [["lplan", "default"]] } }));

    world.browser.store.is_stalled.set(false);
    world.wait(2 * WRITE_UNPROMPTED_MS);
    assert_eq!(world.opened_with(card)["storage"], json!([["lplan", "mine"]]));
    assert!(!world.browser.store.text(KEY).contains("default"));
    assert_eq!(world.screen(card).notices(), "");
}

#[test]
fn a_write_that_fails_or_stalls_is_told_and_tried_again() {
    let full: fn(&FakeStore, bool) = |store, is_bad| store.room.set(is_bad.then_some(0));
    for spoil in [full, |store, is_bad| store.is_stalled.set(is_bad)] {
        let (mut world, card) = reopened(World::new());
        spoil(&world.browser.store, true);
        world.enter(card, json!({ "fields": [field("A", "1")] }));
        world.wait(WRITE_RETRY_MS);
        assert!(world.screen(card).notices().contains("not being saved"));
        spoil(&world.browser.store, false);
        world.wait(WRITE_RETRY_MS);
        assert_eq!(world.screen(card).notices(), "");
        assert!(world.browser.store.text(KEY).contains("#A 0"));
    }
}

#[test]
fn a_write_that_a_slow_store_has_not_taken_is_finished_by_the_next_page() {
    let (mut world, card) = reopened(World::new());
    let store = world.browser.store.clone();
    store.is_stalled.set(true);
    world.enter(card, json!({ "fields": [field("A", "last")] }));
    let world = world.reload();
    store.is_stalled.set(false);
    let (mut world, card) = reopened(world);
    assert_eq!(work_in(&world.opened_with(card)), ["A=last"]);
    assert!(store.text(KEY).contains("last"));
    assert_eq!(world.browser.stored(Area::Local, "inlay:unwritten:w"), None);
}

#[test]
fn a_corrupt_record_reads_as_empty_and_a_later_one_is_left_alone() {
    let corrupt = ["{", "null", r#"{"version":1,"height":-1}"#, r#"{"version":3,"fields":7}"#];
    for text in corrupt.into_iter().chain([r#"{"version":4}"#]) {
        let world = World::new();
        world.browser.store.put(KEY, text);
        let (mut world, card) = reopened(world);
        world.enter(card, json!({ "fields": [field("A", "1")] }));
        let is_later = text.contains('4');
        assert_eq!(world.browser.store.text(KEY) == text, is_later, "{text}");
        assert_eq!(world.screen(card).notices().contains("newer version"), is_later, "{text}");
    }
}

#[test]
fn version_1_opens_whole() {
    let widget =
        json!({ "controls": [["#t 0", "old"]], "local": [["a", "1"]], "session": [["b", "2"]] });
    let record = json!({ "version": 1, "used": 9, "height": 212, "widget": widget.to_string() });
    let world = World::new();
    world.browser.store.put(KEY, &record.to_string());
    let (mut world, card) = reopened(world);
    let saved = world.opened_with(card);
    assert_eq!(saved["storage"], json!([["la", "1"], ["sb", "2"]]));
    assert_eq!(
        (&saved["fields"][0]["key"], &saved["fields"][0]["held"]),
        (&json!("#t 0"), &json!("old"))
    );
    assert_eq!(world.screen(card).model.height, Some(212));
}

#[test]
fn version_2_opens_with_both_tabs_work_and_its_switch_outlasts_its_entries() {
    let start = json!([0, "start", null, null, null, 2]);
    let pressed = json!({ "workedOn": 1, "steps": [start, [5, "click", "0.1.0"]],
        "items": [["lx", "old"], ["ly", "kept"], ["lz", "removed"]], "stamps": [["lx", 1], ["ly", 1]] });
    let typed = json!({ "workedOn": 2, "steps": [start, [7, "input", "0.1.2", [], "Lima", null, "town"]],
        "items": [["lx", "new"]], "stamps": [["lx", 2], ["lz", 2]] });
    let record = json!({ "version": 2, "used": 9, "widget": typed.to_string(), "others": [pressed.to_string()],
        "fields": [["#early 0", "\"soon\""]], "unplaced": [{ "label": "Note", "text": "milk" }] });
    let entered = json!([{ "key": "#n 0", "identity": "input Name", "label": "Name", "value": "Ada", "held": "Ada" }]);
    let world = World::new();
    let store = world.browser.store.clone();
    store.put(KEY, &record.to_string());
    store.put("inlay:entries:w", &json!({ "entered": entered, "isPrivate": true }).to_string());

    let (mut world, card) = reopened(world);
    world.say(card, json!({ "type": "height", "pixels": 321 }));
    let (mut world, card) = reopened(world);
    assert_eq!(
        (store.text("inlay:entries:w"), store.text("inlay:sharing:w")),
        ("".into(), "off".into())
    );
    let saved = world.opened_with(card);
    assert_eq!(work_in(&saved), ["=Lima", "=soon", "Name=Ada", "Note=milk"]);
    assert_eq!(
        (&saved["journal"], &saved["hasPresses"]),
        (&json!(pressed.to_string()), &json!(true))
    );
    assert_eq!(saved["storage"], json!([["lx", "new"], ["ly", "kept"]]));
}

#[test]
fn a_restart_is_labelled_until_the_user_goes_on_and_its_text_is_kept_until_dismissed() {
    let (mut world, card) = reopened(World::new());
    let mut gone = field("Note", "milk");
    gone["place"] = "waiting".into();
    world.say(card, json!({ "type": "opened", "restart": "presses" }));
    world.enter(card, json!({ "fields": [gone] }));

    let (mut world, card) = reopened(world);
    assert!(world.screen(card).notices().contains("restarted. You had entered: Note: milk"));
    world.say(card, json!({ "type": "engaged", "gesture": "pointer" }));

    let (mut world, card) = reopened(world);
    assert_eq!(world.screen(card).notices(), "You had entered: Note: milk\n");
    world.press(card, Action::Dismiss(Slot::Restoring));

    let (mut world, card) = reopened(world);
    world.enter(card, json!({ "fields": [gone] }));
    assert_eq!(world.screen(card).notices(), "");
}

#[test]
fn moving_parts_are_told_though_nothing_is_saved() {
    let (mut world, card) = reopened(World::new());
    world.say(card, json!({ "type": "opened", "restart": "moving" }));
    assert!(world.screen(card).notices().contains("moving parts"));
}

#[test]
fn looking_at_the_still_copy_changes_no_work_and_ends_with_a_reset() {
    let (mut world, card) = reopened(World::new());
    world.enter(card, json!({ "fields": [field("Town", "Porto")] }));
    world.say(card, json!({ "type": "still", "markup": "<p>As left</p>" }));
    world.say(card, json!({ "type": "opened", "restart": "presses" }));
    world.press(card, Action::AsLeft);
    assert_eq!(world.screen(card).all("write").last().unwrap()["text"], "<p>As left</p>");
    world.enter(card, json!({ "fields": [] }));
    assert_eq!(world.values(card)["values"][0]["value"], "Porto");
    world.press(card, Action::Reset);
    assert_eq!(
        (world.phase(card), world.browser.store.text("inlay:still:w")),
        (Phase::Running, "".into())
    );
}

#[test]
fn a_save_that_was_dropped_in_a_flood_is_asked_for_again() {
    let (mut world, card) = reopened(World::new());
    for _ in 0..=inlay_core::limits::FRAME_MESSAGES_PER_SECOND {
        world.say(card, json!({ "type": "pong" }));
    }
    world.wait(3000);
    assert_eq!(world.screen(card).all("flush").len(), 1);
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
    world.enter(card, json!({ "journal": "typed" }));

    let mut world = world.reload();
    let card = world.show(source, NAMED);
    world.finish(card, Err("offline"));
    assert_eq!(world.screen(card).runs(), 0);
    world.press(card, Action::Retry);
    world.finish(card, Ok(()));
    assert_eq!(world.opened_with(card)["journal"], "typed");
    assert_eq!(world.screen(card).notices(), "");
}
