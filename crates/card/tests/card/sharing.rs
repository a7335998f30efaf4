use crate::world::*;
use inlay_card::*;
use inlay_core::limits::{FLUSH_WAIT_MS, RECORD_WAIT_MS};
use serde_json::{Value, json};

const SHARED: &[(&str, &str)] = &[("widget-id", "w"), ("shares-values", "")];
const SOURCE: &str =
    "<label>Salary</label><b>Total</b><option>Divorce</option><script>run()</script>";

fn entered(attributes: &[(&str, &str)]) -> (World, CardId) {
    let mut world = World::new();
    let card = world.show(SOURCE, attributes);
    world.enter(card, json!({ "fields": [field("Salary", "84000"), field("Topic", "Divorce")] }));
    (world, card)
}

fn sent(world: &mut World, card: CardId) -> Vec<Value> {
    let request = |task: &Task| match task {
        Task::CallRemote { json, .. } => serde_json::from_str(json).ok(),
        _ => None,
    };
    world.screen(card).tasks.iter().filter_map(request).collect()
}

fn ask(world: &mut World, card: CardId, part: Value) {
    world.press(card, Action::Point);
    world.tell(card, Event::Pointed(Pointed::Clicked(5, 5)));
    let picked = json!({ "index": null, "bounds": [0, 0, 9, 9], "part": part });
    world.say(card, json!({ "type": "picked", "picked": picked }));
    world.tell(card, Event::DraftedQuestion(" Why? ".to_owned()));
    world.press(card, Action::Ask);
}

fn measure(world: &mut World, card: CardId, observations: Value) {
    let message = json!({ "type": "measured", "width": 700, "shown": { "texts": [{ "text": "7000", "isDrawn": false }] }, "observations": observations });
    world.say(card, message);
}

#[test]
fn values_are_fields_then_added_rows_then_state_that_changed() {
    let with = |mut field: Value, name: &str, value: Value| {
        field[name] = value;
        field
    };
    let added = |text| with(with(field("Item", text), "key", json!("")), "place", json!("added"));
    let fields = [
        field("Town", "Porto"),
        with(field("Step", "first"), "place", json!("left")),
        with(field("Gone", "unplaced"), "place", json!("waiting")),
        with(field("Filled in", "by the browser"), "isWithheld", json!(true)),
        added("Tea"),
        with(added("Eggs"), "order", json!(1)),
    ];
    let state = [
        key("tab", json!("List"), true),
        key("rows", json!([1]), true),
        key("tip", json!(10), false),
    ];
    let mut world = World::new();
    let card = world.show(SOURCE, &[]);
    world.say(card, json!({ "type": "save", "changes": { "state": state } }));
    assert_eq!(world.values(card)["values"], json!([]));
    world.enter(card, json!({ "fields": fields }));
    let expected = [
        ("Step", "first"),
        ("Town", "Porto"),
        ("Item (added)", "Tea\nEggs"),
        ("state.rows", "[1]"),
        ("state.tab", "List"),
    ];
    let values = expected.map(|(label, value)| json!({ "label": label, "value": value }));
    assert_eq!(world.values(card), json!({ "values": values, "isShared": false }));
}

#[test]
fn values_are_shared_and_announced_only_with_the_line() {
    for (attribute, has_line) in [("", true), ("false", false)] {
        let (mut world, card) = entered(&[("shares-values", attribute)]);
        assert_eq!(world.values(card)["isShared"], has_line);
        let screen = world.screen(card);
        assert_eq!(
            (screen.model.values.is_some(), screen.announced.len()),
            (has_line, has_line.into())
        );
    }
}

#[test]
fn a_collapsed_card_announces_its_values_and_its_reset_after_a_reload() {
    let (mut world, card) = entered(SHARED);
    world.press(card, Action::Collapse);
    let mut world = world.reload();
    let card = world.show(SOURCE, SHARED);
    assert_eq!(world.screen(card).announced[0]["values"][0]["value"], "84000");
    world.press(card, Action::Reset);
    let mut world = world.reload();
    let card = world.show(SOURCE, SHARED);
    assert_eq!(world.screen(card).announced, [json!({ "values": [], "isShared": true })]);
}

#[test]
fn a_silent_widget_holds_values_up_only_briefly() {
    let (mut world, card) = entered(SHARED);
    world.screen(card).widget_is_silent = true;
    assert_eq!(world.values(card), Value::Null);
    world.wait(FLUSH_WAIT_MS);
    assert_eq!(world.screen(card).values.take().unwrap()["values"][0]["value"], "84000");
}

#[test]
fn a_silent_store_holds_values_up_only_briefly_and_none_go() {
    let (mut world, card) = entered(SHARED);
    world.browser.store.is_stalled.set(true);
    assert_eq!(world.values(card), Value::Null);
    world.wait(RECORD_WAIT_MS);
    assert_eq!(world.screen(card).values, Some(json!({ "values": [], "isShared": false })));
}

#[test]
fn a_switch_that_is_off_elsewhere_or_unreadable_keeps_everything_back() {
    let off: fn(&FakeStore) = |store| store.put("inlay:sharing:w", "off");
    for stop in [off, |store| store.blocked.set(Some("inlay:sharing:"))] {
        let (mut world, card) = entered(SHARED);
        stop(&world.browser.store);
        assert_eq!(world.values(card), json!({ "values": [], "isShared": false }));

        world.say(
            card,
            json!({ "type": "follow-up", "request": 1, "text": "84000", "gesture": "pointer" }),
        );
        assert!(world.screen(card).offers(Action::Send));
        let error = json!({ "kind": "script-error", "subject": "RangeError: 7000 a month" });
        let overlap = json!({ "kind": "overlapping-text", "subject": "Total", "detail": "Divorce", "amount": 9 });
        measure(&mut world, card, json!([error, overlap]));
        world.press(card, Action::Fix);
        ask(
            &mut world,
            card,
            json!({ "kind": "b", "text": "Total", "beside": "7000", "anchors": [">7000<"] }),
        );

        let all = json!([sent(&mut world, card), world.screen(card).reports]).to_string();
        assert!(["84000", "7000", "Divorce"].iter().all(|text| !all.contains(text)), "{all}");
        assert!(
            ["RangeError: …", "“Total”", "\"Why?\""].iter().all(|text| all.contains(text)),
            "{all}"
        );
    }
}

#[test]
fn an_app_that_sends_no_values_gets_findings_without_the_entries() {
    let (mut world, card) = entered(&[]);
    let error = json!({ "kind": "script-error", "subject": "TypeError: 84000 is not 184000" });
    measure(&mut world, card, json!([error]));
    let report = &world.screen(card).reports[0];
    assert_eq!(report["findings"][0]["message"], "TypeError: … is not 184000");
    assert_eq!(report["seen"]["digest"], "");
}

#[test]
fn switching_off_holds_at_once_and_on_this_page_even_if_it_cannot_be_saved() {
    let (mut world, card) = entered(SHARED);
    world.browser.store.is_stalled.set(true);
    world.say(
        card,
        json!({ "type": "follow-up", "request": 1, "text": "84000", "gesture": "pointer" }),
    );
    world.browser.store.room.set(Some(0));
    world.tell(card, Event::Shared(false));
    world.browser.store.is_stalled.set(false);
    world.settle();
    assert!(sent(&mut world, card).is_empty());
    assert_eq!(world.values(card)["isShared"], false);
    assert!(world.screen(card).notices().contains("will not outlast this page"));
    assert_eq!(world.screen(card).announced.last().unwrap()["values"], json!([]));
}

#[test]
fn forgetting_the_work_leaves_an_open_cards_sharing_off() {
    let (mut world, card) = entered(SHARED);
    world.tell(card, Event::Shared(false));
    world.browser.store.items.borrow_mut().clear();
    world.page.forget_work("");
    world.settle();
    assert!(work_in(&world.opened_with(card)).is_empty());
    world.enter(card, json!({ "fields": [field("Salary", "1")] }));
    assert_eq!(world.values(card)["isShared"], false);
}

#[test]
fn a_refused_question_stays_and_a_sent_one_is_shown() {
    let (mut world, card) = entered(SHARED);
    ask(&mut world, card, json!({ "kind": "td", "row": "Rent", "text": "900" }));
    world.press(card, Action::Ask);
    assert_eq!(sent(&mut world, card).len(), 1);
    world.finish(card, Err("Busy."));
    assert_eq!(world.screen(card).model.pointing.as_ref().unwrap().text, "Not sent: Busy.");
    world.press(card, Action::Ask);
    assert_eq!(sent(&mut world, card)[0]["part"]["row"], "Rent");
    world.finish(card, Ok(()));
    let model = &world.screen(card).model;
    assert_eq!((&model.pointing, model.asked.as_deref()), (&None, Some("Why?")));
}

#[test]
fn a_file_has_only_what_the_widget_holds_now() {
    let (mut world, card) = entered(SHARED);
    let mut gone = field("Note", "deleted");
    gone["place"] = "waiting".into();
    world.enter(card, json!({ "journal": "erased", "fields": [gone, field("Town", "Porto")] }));
    world.press(card, Action::DownloadPage);
    let file = format!("{:?}", world.screen(card).tasks);
    assert!(
        file.contains("Porto") && !file.contains("deleted") && !file.contains("erased"),
        "{file}"
    );
}
