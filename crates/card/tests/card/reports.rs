use crate::world::*;
use inlay_card::*;
use inlay_core::limits::FINDINGS;
use serde_json::{Value, json};

fn error(message: &str) -> Value {
    json!({ "type": "fault", "observation": { "type": "script-error", "message": message, "line": 1 } })
}

fn measured(tallies: Value) -> Value {
    json!({ "type": "measured", "width": 700, "tallies": tallies })
}

#[test]
fn a_report_is_sent_once_and_again_for_a_later_error() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.say(card, measured(json!([])));
    world.say(card, measured(json!([])));
    assert_eq!(world.screen(card).reports, [json!({ "findings": [] })]);

    world.say(card, error("boom"));
    world.say(card, error("boom"));
    let screen = world.screen(card);
    assert_eq!(screen.reports.len(), 2);
    assert_eq!(screen.reports[1]["findings"][0]["severity"], "fault");
    assert!(screen.notices().contains("boom") && screen.offers(Action::Fix));
}

#[test]
fn a_failure_to_measure_is_a_note_with_no_banner() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    let observation = json!({ "type": "not-measured", "reason": "x is not a function" });
    world.say(card, measured(json!([{ "observation": observation, "others": 0 }])));
    let screen = world.screen(card);
    let finding = &screen.reports[0]["findings"][0];
    assert_eq!([&finding["code"], &finding["severity"]], ["not-measured", "note"]);
    assert_eq!(screen.notices(), "");
}

#[test]
fn endless_errors_give_a_bounded_report_and_one_notice() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    (0..100).for_each(|index| world.say(card, error(&format!("error {index}"))));
    world.say(card, measured(json!([])));
    let screen = world.screen(card);
    assert_eq!(screen.reports[0]["findings"].as_array().unwrap().len(), FINDINGS / 2);
    assert_eq!(screen.face.notices.len(), 1);
}

#[test]
fn a_fix_can_be_asked_for_again_only_after_a_refusal() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.say(card, error("boom"));
    world.press(card, Action::Fix);
    world.press(card, Action::Fix);
    assert_eq!(world.screen(card).tasks.len(), 1);
    world.finish(card, Err("Busy."));
    assert!(world.screen(card).offers(Action::Fix));
}
