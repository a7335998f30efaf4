use crate::world::*;
use inlay_card::*;
use inlay_core::call::{Snapshot, SourceChange};
use inlay_core::limits::STALL_MS;
use serde_json::json;

const START: &str = r#"{"title":"T","widget_code":"<p>one</p>"#;

fn snapshot(source: &str) -> Input<'_> {
    let source = SourceChange::Replace(source);
    Input::Update(Snapshot { title: Some("T"), source, height: None, allow_scripts: false })
}

#[test]
fn a_stream_is_written_once_and_runs_only_when_accepted() {
    let mut world = World::new();
    let card = world.add(&[]);
    world.settle();
    assert_eq!((world.phase(card), world.screen(card).model.state), (Phase::Waiting, "waiting"));

    for delta in [START, "<p>two</p><script>x()", r#"</script>"}"#] {
        world.input(card, Input::Push(delta));
        assert_eq!(world.phase(card), Phase::Streaming);
    }
    let writes = world.screen(card).all("write");
    let written: String = writes.iter().map(|write| write["text"].as_str().unwrap()).collect();
    assert!(written.starts_with("<p>one</p><p>two</p>"), "{written}");
    assert_eq!(world.screen(card).runs(), 0);

    world.input(card, Input::Accept { result_seq: None, origins: &Origins::default() });
    world.input(card, Input::Accept { result_seq: Some(3.0), origins: &Origins::default() });
    assert_eq!((world.phase(card), world.screen(card).model.state), (Phase::Running, "ready"));
    assert_eq!(world.screen(card).runs(), 1);
}

#[test]
fn silence_cuts_a_stream_at_its_time_and_more_input_reverses_that() {
    let mut world = World::new();
    let card = world.add(&[]);
    world.input(card, Input::Push(START));
    world.wait(STALL_MS - 1);
    assert_eq!(world.screen(card).model.state, "streaming");
    world.wait(1);
    assert_eq!(world.screen(card).model.state, "cut");
    world.input(card, Input::Push("<p>more"));
    assert_eq!(world.screen(card).model.state, "streaming");
    assert_eq!(world.screen(card).notices(), "");
}

#[test]
fn new_text_needs_a_new_verdict() {
    let pushed = json!({ "title": "T", "widget_code": "<script>b()</script>" }).to_string();
    for other in [Input::Push(&pushed), snapshot("<script>b()</script>")] {
        let mut world = World::new();
        let card = world.add(&[]);
        world.input(card, snapshot(SCRIPTED));
        world.input(card, Input::Accept { result_seq: Some(1.0), origins: &Origins::default() });
        world.input(card, other);
        assert_eq!((world.phase(card), world.screen(card).runs()), (Phase::Streaming, 1));
        world.input(card, Input::Accept { result_seq: Some(2.0), origins: &Origins::default() });
        assert_eq!(world.screen(card).runs(), 2);
    }
}

#[test]
fn a_refused_call_keeps_its_picture_and_runs_nothing() {
    let mut world = World::new();
    let card = world.add(&[]);
    world.input(card, snapshot(SCRIPTED));
    world.input(card, Input::Reject("Too many widgets."));
    let screen = world.screen(card);
    assert_eq!((screen.model.state, screen.runs(), screen.has_frame), ("failed", 0, true));
    assert!(screen.notices().contains("Too many widgets."));
}

#[test]
fn a_drawing_gets_no_live_document() {
    let mut world = World::new();
    let card = world.show(DRAWING, &[]);
    assert_eq!((world.phase(card), world.screen(card).model.state), (Phase::Still, "ready"));
    assert_eq!(world.screen(card).runs(), 0);
}

#[test]
fn scripts_wait_for_run_unless_the_attribute_is_auto_or_never() {
    for value in ["ask", "ASK", "nevr", "false"] {
        let mut world = World::new();
        let card = world.show(SCRIPTED, &[("scripts", value)]);
        assert_eq!(world.phase(card), Phase::Held(Hold::Asking), "{value}");
        world.press(card, Action::Run);
        assert_eq!(world.phase(card), Phase::Running);
    }
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[("scripts", "never")]);
    world.press(card, Action::Run);
    assert_eq!((world.phase(card), world.screen(card).runs()), (Phase::Held(Hold::Forbidden), 0));
}

#[test]
fn a_widget_that_leaves_its_frame_restarts_only_after_a_gesture() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.say(card, json!({ "type": "navigated", "byUser": true }));
    assert_eq!((world.phase(card), world.screen(card).runs()), (Phase::Running, 2));
    world.say(card, json!({ "type": "navigated", "byUser": false }));
    assert_eq!((world.phase(card), world.screen(card).runs()), (Phase::Held(Hold::Navigated), 2));
}

#[test]
fn a_widget_whose_frame_is_moved_is_not_taken_to_have_reloaded_itself() {
    for by_user in [true, false] {
        let mut world = World::new();
        let card = world.show(SCRIPTED, &[]);
        world.tell(card, Event::ShellDetached);
        world.say(card, json!({ "type": "navigated", "byUser": by_user }));
        assert_eq!((world.phase(card), world.screen(card).runs()), (Phase::Running, 1));
    }
}

#[test]
fn a_card_that_arrives_hidden_runs_when_it_is_shown_and_goes_on_if_hidden_again() {
    let mut world = World::new();
    world.browser.is_hidden.set(true);
    let card = world.show(SCRIPTED, &[]);
    let blank = json!([{ "kind": "blank" }]);
    world
        .say(card, json!({ "type": "measured", "width": 0, "shown": null, "observations": blank }));
    assert_eq!((world.screen(card).runs(), world.screen(card).notices()), (0, String::new()));
    assert!(world.screen(card).reports[0].to_string().contains("not on show"));
    for is_hidden in [false, true] {
        world.browser.is_hidden.set(is_hidden);
        world.tell(card, Event::Resized);
        world.tell(card, Event::Visible(!is_hidden));
        assert_eq!((world.phase(card), world.screen(card).runs()), (Phase::Running, 1));
    }
}

#[test]
fn a_replaced_widget_saves_and_then_stops_until_it_is_reopened() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.say(card, json!({ "type": "engaged", "gesture": "pointer" }));
    world.say(card, json!({ "type": "measured", "width": 600, "shown": null, "observations": [] }));
    world.configure(card, &[("replaced", "")]);
    world.settle();
    assert_eq!((world.screen(card).all("flush").len(), world.screen(card).has_frame), (1, false));
    world.press(card, Action::Collapse);
    assert_eq!((world.phase(card), world.screen(card).runs()), (Phase::Running, 2));
}

#[test]
fn a_refused_call_shows_only_its_cause_and_shrinks_once_it_has_been_tried_again() {
    let refusal =
        "Error: `data` names \"a. b\", which could not be read: \"no. Such\". Call again.";
    for (title, source, is_retried) in [
        ("", "<p>a", true),
        ("Test", "<p>a", true),
        ("Other", SCRIPTED, false),
        ("Other", "<p>a", false),
    ] {
        let mut world = World::new();
        let card = world.add(&[]);
        world.input(
            card,
            Input::Push(&json!({ "title": title, "widget_code": source }).to_string()),
        );
        world.input(card, Input::Reject(refusal));
        assert!(world.screen(card).notices().ends_with("could not be read: \"no. Such\".\n"));
        assert!(!world.screen(card).model.collapsed);
        world.show(SCRIPTED, &[]);
        assert_eq!(world.screen(card).model.collapsed, is_retried, "{title} {source}");
    }
}

#[test]
fn a_call_that_is_too_large_shrinks_beside_its_retry_and_one_that_only_the_app_rejected_does_not() {
    for (source, is_retried) in [("x".repeat(140_000), true), ("<p>a".to_owned(), false)] {
        let mut world = World::new();
        let card = world.add(&[]);
        let arguments = json!({ "title": "Test", "widget_code": source });
        world.input(card, Input::Push(&arguments.to_string()));
        world.input(card, Input::Reject("Its data is gone."));
        world.show(SCRIPTED, &[]);
        assert_eq!(world.screen(card).model.collapsed, is_retried);
    }
}
