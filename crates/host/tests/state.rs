//! An edit's `state`, and the earlier versions that its card is given.

#![allow(clippy::unwrap_used, reason = "a test helper should fail loudly")]

use inlay_host::{Call, Config, Conversation, Event, Outcome, Reading, StoredCall};
use serde_json::{Value, json};

const SOURCE: &str = "<p></p><script>inlay.state({ tip: 10, tasks: [] })</script>";

fn showing() -> Conversation {
    let mut conversation = Conversation::new(Config::default().with_edits(true));
    conversation.call(
        "a",
        "show_widget",
        &json!({"title": "T", "widget_code": SOURCE}).to_string(),
    );
    conversation
}

fn set(conversation: &mut Conversation, id: &str, state: Value) -> Outcome {
    conversation.call("e", "edit_widget", &json!({"id": id, "state": state}).to_string())
}

#[test]
fn an_edit_may_give_only_state_even_as_text() {
    for state in [json!({"tip": 25}), json!(r#"{"tip":25}"#)] {
        let outcome = set(&mut showing(), "w0", state);
        assert_eq!(json!(outcome.state), json!({"tip": 25}));
        assert_eq!(outcome.args.unwrap().widget_code, SOURCE);
    }
}

#[test]
fn state_that_is_empty_is_none_and_any_other_must_be_a_small_object() {
    for (state, expected) in [
        (json!(null), "change nothing"),
        (json!({}), "change nothing"),
        (json!(""), "change nothing"),
        (json!([1]), "`state` to be an object"),
        (json!("tip: 25"), "`state` to be an object"),
        (json!({"a": "x".repeat(262_137)}), "`state` is 262145 bytes of JSON; the limit is 262144"),
    ] {
        let outcome = set(&mut showing(), "w0", state);
        assert!(outcome.is_error && outcome.text.contains(expected), "{}", outcome.text);
    }
}

#[test]
fn state_is_stored_with_the_outcome_and_is_read_again_beside_a_bare_receipt() {
    let arguments = json!({"id": "w0", "state": {"tip": 25}}).to_string();
    let live = showing().call("e", "edit_widget", &arguments);
    let stored = serde_json::from_value(json!(live.to_stored())).unwrap();
    let applied = showing().apply(Event::Call(StoredCall::new("e", "edit_widget", "{}", stored)));
    assert_eq!(applied.as_ref(), Some(&live));
    assert_eq!(showing().restore(Call::new("e", "edit_widget", &arguments), &live.text), live);
}

#[test]
fn the_lineage_follows_its_own_branch_and_outlives_the_versions_in_it() {
    let mut conversation = showing();
    set(&mut conversation, "w0", json!({"tip": 15, "tasks": ["a"]}));
    set(&mut conversation, "w0", json!({"other": "branch"}));
    set(&mut conversation, "w2", json!({"tip": 20}));
    conversation.apply(Event::Dropped { result_seq: 3 });
    let whole = json!({"title": "T", "widget_code": SOURCE, "replaces": "w6"}).to_string();
    assert_eq!(
        json!(conversation.call("s", "show_widget", &whole).earlier),
        json!([
            {"resultSeq": 7, "callId": "e", "state": {"tip": 20}},
            {"resultSeq": 3, "callId": "e", "state": {"tasks": ["a"]}},
            {"resultSeq": 1, "callId": "a"},
        ])
    );
}

#[test]
fn declaring_state_is_not_reading_data() {
    let readings = [Reading::of("a")];
    for (script, is_unread) in [("", true), ("<script>inlay.data.rows</script>", false)] {
        let source = format!("{SOURCE}{script}");
        let arguments = json!({"title": "T", "widget_code": source, "data": {"rows": "a.csv"}});
        let arguments = arguments.to_string();
        let call = Call::new("b", "show_widget", &arguments).with_readings(Some(&readings));
        assert_eq!(showing().run(call).text.contains("No script in it reads"), is_unread);
    }
}
