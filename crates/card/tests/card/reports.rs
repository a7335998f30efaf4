use crate::world::*;
use inlay_card::*;
use inlay_core::arguments::Tool;
use inlay_core::limits::FINDINGS;
use serde_json::{Value, json};

fn error(message: &str) -> Value {
    json!({ "type": "fault", "observation": { "kind": "script-error", "subject": message, "line": 1 } })
}

fn measured(observations: Value) -> Value {
    json!({ "type": "measured", "width": 700, "digest": "labels: 1", "observations": observations })
}

#[test]
fn a_report_is_sent_once_and_again_for_a_later_error() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.say(card, measured(json!([])));
    world.say(card, measured(json!([])));
    assert_eq!(
        world.screen(card).reports,
        [
            json!({ "findings": [], "seen": { "width": 700, "theme": "light", "digest": "labels: 1" } })
        ]
    );

    world.say(card, error("boom"));
    world.say(card, error("boom"));
    let screen = world.screen(card);
    assert_eq!(screen.reports.len(), 2);
    assert_eq!(screen.reports[1]["findings"][0]["severity"], "fault");
    assert!(screen.notices().contains("boom") && screen.offers(Action::Fix));
    assert!(!screen.model.with_source);
}

#[test]
fn no_fix_is_offered_where_the_host_would_refuse_it_or_has_made_it() {
    let mut world = World::new();
    let replaced = world.show(SCRIPTED, &[]);
    let rendered = world.page.join(99, Tool::RenderWidget);
    world.note(rendered, Event::Visible(true));
    let call = json!({ "html": SCRIPTED, "allowScripts": true }).to_string();
    world.note(rendered, Event::Input(Input::Push(&call)));
    world.tell(
        rendered,
        Event::Input(Input::Accept { result_seq: Some(9.0), origins: &Origins::default() }),
    );
    for card in [replaced, rendered] {
        world.say(card, error("boom"));
    }
    assert!(world.screen(replaced).offers(Action::Fix));
    world.configure(replaced, &[("replaced", "")]);
    world.settle();
    for card in [replaced, rendered] {
        assert!(world.screen(card).notices().contains("boom"));
        assert!(!world.screen(card).offers(Action::Fix));
    }
}

#[test]
fn a_blank_is_withdrawn_when_the_widget_draws_and_nothing_else_is_measured_again() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.say(card, measured(json!([{ "kind": "blank" }])));
    assert!(world.screen(card).notices().contains("drew nothing"));
    world.say(card, measured(json!([])));
    world.say(card, measured(json!([{ "kind": "blank" }])));
    let screen = world.screen(card);
    assert_eq!((screen.reports.len(), &screen.reports[1]["findings"]), (2, &json!([])));
    assert_eq!(screen.notices(), "");
}

#[test]
fn a_dismissed_notice_stays_away_when_more_errors_come() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.say(card, error("first"));
    world.press(card, Action::Dismiss(Slot::Fault));
    world.say(card, error("second"));
    assert_eq!(world.screen(card).notices(), "");
}

#[test]
fn a_drawing_with_small_text_opens_whole_and_is_enlarged_before_it_is_zoomed() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.say(card, json!({ "type": "drawing", "exists": true, "canEnlarge": true }));
    for (action, zoom, enlarged) in [
        (Action::ZoomIn, 100, true),
        (Action::ZoomOut, 100, false),
        (Action::Enlarge, 100, true),
        (Action::ZoomIn, 150, true),
        (Action::Enlarge, 100, false),
    ] {
        world.press(card, action);
        let view = &world.screen(card).all("view").pop().unwrap()["view"];
        assert_eq!([&view["zoom"], &view["enlarged"]], [&json!(zoom), &json!(enlarged)]);
    }
}

#[test]
fn a_failure_to_measure_is_a_note_with_no_banner() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    let observation = json!({ "kind": "not-measured", "subject": "x is not a function" });
    world.say(card, measured(json!([observation])));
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
    assert_eq!(screen.model.notices.len(), 1);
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
