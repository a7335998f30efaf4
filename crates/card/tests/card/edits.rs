use crate::world::*;
use inlay_card::*;
use serde_json::{Value, json};

fn worked_in(id: &str, changes: Value) -> World {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[("widget-id", id)]);
    world.enter(card, changes);
    world.reload()
}

fn edit(world: &mut World, id: &str, origins: Value) -> CardId {
    let card = world.add(&[("widget-id", id), ("shares-values", "")]);
    world.give_from(card, SCRIPTED, origins);
    world.settle();
    card
}

fn after(ids: &[&str]) -> Value {
    json!({ "earlier": ids.iter().map(|id| json!({ "owner": id })).collect::<Vec<_>>() })
}

#[test]
fn an_edit_takes_changed_keys_fields_and_storage_across_versions_that_were_never_shown() {
    let mut bound = field("Tip", "25");
    bound["stateKeys"] = json!(["tip"]);
    let state = [
        key("tip", json!(25), true),
        key("rows", json!([1]), true),
        key("title", json!("A"), false),
    ];
    let fields = [bound, field("Tip again", "25"), field("Note", "milk")];
    let mut world =
        worked_in("0", json!({ "state": state, "fields": fields, "storage": [["lplan", "mine"]] }));
    let earlier = json!([
        { "owner": "2", "state": { "tip": 7 } },
        { "owner": "1", "state": { "tip": 6, "more": 1 } },
        { "owner": "0", "state": { "rows": "older than the work" } },
    ]);
    let card = edit(&mut world, "3", json!({ "earlier": earlier, "state": { "more": 2 } }));
    let saved = world.opened_with(card);
    assert_eq!(work_in(&saved), ["Note=milk", "more=2", "rows=[1]", "tip=7"]);
    assert_eq!((&saved["storage"], &saved["journal"]), (&json!([["lplan", "mine"]]), &json!("")));

    world.say(card, json!({ "type": "save", "changes": { "state": saved["state"] } }));
    world.say(card, json!({ "type": "measured", "width": 700, "shown": null, "observations": [] }));
    let findings = world.screen(card).reports[0]["findings"].to_string();
    assert!(
        findings.contains("“rows”, “tip”. To change") && findings.contains("“plan”"),
        "{findings}"
    );
}

#[test]
fn work_is_carried_once_and_never_past_a_reset() {
    let mut world = worked_in("0", json!({ "fields": [field("Town", "Porto")] }));
    let card = edit(&mut world, "1", after(&["0"]));
    world.press(card, Action::Reset);
    let mut world = world.reload();
    for (id, earlier) in [("1", &["0"][..]), ("2", &["1", "0"])] {
        let card = edit(&mut world, id, after(earlier));
        assert!(work_in(&world.opened_with(card)).is_empty());
    }
}

#[test]
fn storage_that_a_widget_filled_by_itself_does_not_hide_an_edit() {
    let mut world = worked_in("0", json!({ "storage": [["lplan", "default"]], "cause": null }));
    let card = edit(&mut world, "1", after(&["0"]));
    assert_eq!(world.opened_with(card)["storage"], json!([]));
}

#[test]
fn lost_presses_are_told_to_the_user_and_the_model() {
    let mut world = worked_in("0", json!({ "hasPresses": true, "journal": "steps" }));
    let card = edit(&mut world, "1", after(&["0"]));
    world.say(card, json!({ "type": "measured", "width": 700, "shown": null, "observations": [] }));
    let screen = world.screen(card);
    assert!(screen.notices().contains("has started again"));
    assert_eq!(screen.reports[0]["findings"][0]["code"], "carried-work");
}

#[test]
fn a_switch_that_is_off_in_the_nearest_version_that_has_one_is_inherited() {
    for (nearer, is_shared) in [(None, false), (Some("on"), true)] {
        let mut world = worked_in("0", json!({ "fields": [field("Town", "Porto")] }));
        world.browser.store.put("inlay:sharing:0", "off");
        nearer.into_iter().for_each(|text| world.browser.store.put("inlay:sharing:1", text));
        let card = edit(&mut world, "2", after(&["1", "0"]));
        world.wait(1000);
        assert_eq!(world.values(card)["isShared"], is_shared);
        assert_eq!(json!(world.screen(card).announced).to_string().contains("Porto"), is_shared);
    }
}

#[test]
fn work_that_cannot_be_read_is_told_and_is_carried_at_the_next_opening() {
    let mut world = worked_in("0", json!({ "fields": [field("Town", "Porto")] }));
    world.browser.store.blocked.set(Some("inlay:widget:0"));
    let card = edit(&mut world, "1", after(&["0"]));
    assert!(world.screen(card).notices().contains("earlier version could not be read"));
    world.browser.store.blocked.set(None);
    let mut world = world.reload();
    let card = edit(&mut world, "1", after(&["0"]));
    assert_eq!(work_in(&world.opened_with(card)), ["Town=Porto"]);
}

#[test]
fn work_that_no_store_would_take_still_reaches_an_edit_on_the_same_page() {
    let mut world = World::new();
    world.browser.store.blocked.set(Some("inlay:"));
    let card = world.show(SCRIPTED, &[("widget-id", "0")]);
    world.enter(card, json!({ "fields": [field("Town", "Porto")] }));
    let card = edit(&mut world, "1", after(&["0"]));
    assert_eq!(work_in(&world.opened_with(card)), ["Town=Porto"]);
}
