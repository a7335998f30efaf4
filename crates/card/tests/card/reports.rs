use crate::world::*;
use inlay_card::*;
use inlay_core::arguments::Tool;
use inlay_core::limits::FINDINGS;
use serde_json::{Value, json};

fn error(message: &str) -> Value {
    json!({ "type": "fault", "observation": { "kind": "script-error", "subject": message, "line": 1 } })
}

fn measured(observations: Value) -> Value {
    json!({ "type": "measured", "width": 700, "shown": {}, "observations": observations })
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
            json!({ "findings": [], "seen": { "width": 700, "theme": "light", "digest": "0 px high; all in view" } })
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

fn stepped(label: &str, texts: &[&str]) -> Value {
    let nan = |text| json!({ "kind": "bad-value", "subject": text, "detail": "NaN" });
    let observations: Vec<_> = texts.iter().map(nan).collect();
    json!({ "type": "stepped", "step": { "label": label, "isEntry": false }, "observations": observations })
}

#[test]
fn a_fault_behind_a_step_is_news_once_and_its_notice_goes_when_it_does() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.say(card, measured(json!([])));
    world.say(card, stepped("Next", &["2: £NaN"]));
    world.say(card, stepped("More", &["3: £NaN"]));
    let screen = world.screen(card);
    assert_eq!(screen.reports.len(), 2);
    assert_eq!(
        screen.reports[1]["findings"][0]["message"],
        "After the user pressed “Next”: A script put NaN on screen: “2: £NaN”."
    );
    assert!(screen.offers(Action::Fix));
    world.say(card, stepped("Back", &[]));
    assert_eq!(world.screen(card).notices(), "");
}

#[test]
fn the_users_own_word_is_no_fault_and_a_step_is_not_named_while_sharing_is_off() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[("widget-id", "a"), ("shares-values", "")]);
    world.say(card, measured(json!([])));
    world.enter(card, json!({ "fields": [field("Task", "Fix the NaN")] }));
    world.say(card, stepped("Add", &["Fix the NaN"]));
    assert_eq!(world.screen(card).reports.len(), 1);

    world.enter(card, json!({ "fields": [field("Task", "See Ada")] }));
    world.tell(card, Event::Shared(false));
    world.say(card, stepped("Remove See Ada", &["Ada owes NaN"]));
    let report = world.screen(card).reports[1].to_string();
    assert!(report.contains("bad-value") && !report.contains("Ada"), "{report}");
}

#[test]
fn a_frame_that_is_slow_to_get_its_size_is_not_called_hidden() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    let hidden = [json!({ "kind": "not-measured" })];
    world.say(
        card,
        json!({ "type": "measured", "width": 0, "observations": hidden, "mayBeLate": true }),
    );
    world.say(card, measured(json!([])));
    let reports = &world.screen(card).reports;
    assert_eq!((reports.len(), &reports[0]["findings"]), (1, &json!([])));
}
