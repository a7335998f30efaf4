//! The plugin, over logs in dsh's own form.

#![allow(clippy::unwrap_used, reason = "a test helper should fail loudly")]

use inlay_dsh::{Accepted, LogEvent, NewCall, Plugin, PluginConfig, Sees, unrun};
use inlay_host::{Delivery, FieldValue, FollowUpRequest, Reading, Refusal, Sender, Tool};
use serde_json::{Value, from_value, json};

const WIDGET: &str = r#"{"title":"Loan","widget_code":"<p>one</p>"}"#;

fn call(seq: u64, name: &str, arguments: &str) -> Value {
    let data = json!({"turn": 1, "step": 2, "callId": "c", "name": name, "arguments": arguments});
    json!({"type": "tool/call", "seq": seq, "data": data})
}

/// The result of the call two places before it.
fn result(seq: u64, meta: Value) -> Value {
    let data = json!({"turn": 1, "step": 2, "message": {"toolCallId": "c", "isError": false}, "meta": meta});
    json!({"type": "tool/result", "seq": seq, "surfaceOp": "append", "sourceEventSeqs": [seq - 2], "data": data})
}

fn failure(seq: u64, reason: &str) -> Value {
    let mut event = result(seq, json!({}));
    event["data"]["message"] =
        json!({"toolCallId": "c", "isError": true, "content": [{"text": reason}]});
    event
}

fn events(log: &[Value]) -> Vec<LogEvent> {
    from_value(log.into()).unwrap()
}

fn having_read(log: &[Value]) -> Plugin {
    let mut plugin = Plugin::new(PluginConfig::default());
    plugin.read("a", events(log));
    plugin
}

fn run(plugin: &mut Plugin, seq: u64, name: &str, arguments: &str) -> Result<Accepted, String> {
    plugin.read("a", events(&[call(seq, name, arguments)]));
    let readings =
        plugin.references("a", name, arguments).iter().map(|_| Reading::of("a,b")).collect();
    let (name, call_id, arguments) = (Some(name.into()), "c".into(), arguments.into());
    plugin.accept("a", NewCall { name, call_id, arguments, readings, sees: Sees::ALL })
}

fn follow_up(log: &[Value], result_seq: f64) -> Result<String, Refusal> {
    let request = FollowUpRequest { result_seq, text: "Hi".into() };
    having_read(log).follow_up("a", Some(&events(log)), request, 0).map(|it| it.summary)
}

fn shown() -> [Value; 2] {
    [call(10, "show_widget", WIDGET), result(12, json!({"kind": "html"}))]
}

#[test]
fn a_follow_up_names_the_stored_result_of_a_live_agent() {
    assert_eq!(follow_up(&shown(), 12.0).unwrap(), "Widget \"Loan\": Hi");
    for (seq, refusal) in
        [(10.0, Refusal::NoSuchResult), (11.0, Refusal::NoSuchResult), (-1.0, Refusal::InvalidSeq)]
    {
        assert_eq!(follow_up(&shown(), seq), Err(refusal));
    }
    let request = FollowUpRequest { result_seq: 12.0, text: "Hi".into() };
    assert_eq!(having_read(&shown()).follow_up("a", None, request, 0), Err(Refusal::AgentNotLive));
}

#[test]
fn each_flaw_in_the_stored_events_is_refused() {
    for (path, value, refusal) in [
        ("/1/surfaceOp", json!({"op": "replace"}), Refusal::NoSuchResult),
        ("/1/data/message/isError", json!(true), Refusal::NoSuchResult),
        ("/1/sourceEventSeqs", json!([]), Refusal::NotAWidgetResult),
        ("/1/sourceEventSeqs", json!([10, 10]), Refusal::NotAWidgetResult),
        ("/1/sourceEventSeqs", json!([12]), Refusal::NotAWidgetResult),
        ("/1/sourceEventSeqs", json!([9]), Refusal::NotAWidgetResult),
        ("/0/data/name", json!("bash"), Refusal::NotAWidgetResult),
        ("/0/data/name", json!("render_widget"), Refusal::NotAWidgetResult),
        ("/0/data/turn", json!(2), Refusal::NotAWidgetResult),
        ("/0/data/step", json!(1), Refusal::NotAWidgetResult),
        ("/0/data/callId", json!("c2"), Refusal::NotAWidgetResult),
        ("/1/data/meta/kind", json!("svg"), Refusal::NotInteractive),
        ("/1/data/meta/kind", json!(null), Refusal::NotInteractive),
    ] {
        let mut log = json!(shown());
        *log.pointer_mut(path).unwrap() = value;
        assert_eq!(follow_up(log.as_array().unwrap(), 12.0), Err(refusal), "{path}");
    }
}

#[test]
fn a_stored_edit_has_its_own_source_and_its_originals_data() {
    let args = json!({"title": "Loan", "widget_code": "<p>two</p>"});
    let mut plugin = having_read(&[
        call(10, "show_widget", WIDGET),
        result(12, json!({"kind": "html", "hasData": true})),
        call(20, "edit_widget", "{}"),
        result(22, json!({"kind": "html", "args": args, "replaces": 10})),
    ]);
    let edit = r#"{"id":"w20","edits":[{"old":"two","new":"2"}]}"#;
    let drawing = run(&mut plugin, 30, "edit_widget", edit).unwrap().drawing;
    assert_eq!((&*drawing.args.unwrap().widget_code, drawing.replaces), ("<p>2</p>", Some(20)));
    let origins = plugin.origins("a", 30);
    let earlier: Vec<u64> = origins.earlier.iter().map(|call| call.call_seq).collect();
    assert_eq!((earlier, origins.data_from), (vec![20, 10], Some(10)));
}

#[test]
fn a_call_that_dsh_stopped_after_we_accepted_it_is_no_widget() {
    let mut plugin = having_read(&[]);
    run(&mut plugin, 10, "show_widget", WIDGET).unwrap();
    plugin.read("a", events(&[failure(12, "ABORTED")]));
    let error = run(&mut plugin, 20, "edit_widget", r#"{"id":"w10","title":"U"}"#).unwrap_err();
    assert!(error.contains("Valid ids: none yet"), "{error}");
}

#[test]
fn a_tool_means_its_latest_result_in_the_log() {
    let arguments = r#"{"title":"T","widget_code":"x","data":{"rows":"glob"}}"#;
    let mut plugin = having_read(&[call(1, "glob", ""), result(3, json!({}))]);
    assert_eq!(plugin.references("a", "show_widget", arguments)[0].place, Some(3));
    plugin.read("a", events(&[call(4, "glob", ""), failure(6, "No pattern")]));
    assert!(
        run(&mut plugin, 7, "show_widget", arguments)
            .unwrap_err()
            .contains("failed: \"No pattern\"")
    );
}

#[test]
fn after_one_wait_in_vain_no_call_waits_until_a_page_watches() {
    let mut plugin = having_read(&[]);
    let waits = |plugin: &mut Plugin, seq| {
        let accepted = run(plugin, seq, "show_widget", WIDGET).unwrap();
        assert!(plugin.receipt("a", accepted.call_seq).unwrap().contains("none has confirmed"));
        accepted.wait_ms > 0
    };
    assert_eq!([waits(&mut plugin, 10), waits(&mut plugin, 20)], [true, false]);
    plugin.watch("a");
    assert!(waits(&mut plugin, 30));
}

#[test]
fn a_report_reaches_its_own_call_though_the_id_is_repeated() {
    let mut plugin = having_read(&shown());
    run(&mut plugin, 20, "show_widget", WIDGET).unwrap();
    let mut report = |agent, call_seq: Option<u64>| {
        let request = json!({"callId": "c", "callSeq": call_seq, "findings": []});
        plugin.report(agent, from_value(request).unwrap())
    };
    let deliveries =
        [report("other", None), report("a", Some(10)), report("a", Some(20)), report("a", None)];
    assert_eq!(
        deliveries,
        [Delivery::Ignored, Delivery::Ignored, Delivery::Receipt, Delivery::Receipt]
    );
}

#[test]
fn a_stored_note_is_read_by_its_type_and_a_released_one_by_its_wording() {
    let cards = || vec![(10, vec![FieldValue::new("Name", "Ada")])];
    let note = having_read(&shown()).values_due("a", Sender::User, cards()).remove(0);
    for data in [
        json!({"content": [{"text": "Reworded"}], "source": {"note": note.stored}}),
        json!({"content": [{"text": note.text}], "source": {}}),
    ] {
        let mut plugin = having_read(&shown());
        plugin.read("a", events(&[json!({"type": "user/message", "seq": 13, "data": data})]));
        assert_eq!(plugin.values_due("a", Sender::User, cards()), []);
    }
}

#[test]
fn a_wrong_setting_is_named_with_what_it_takes() {
    for (config, error) in [
        (r#"{"script":"ask"}"#, "script is not a setting"),
        (r#"{"reportWaitMs":60001}"#, "reportWaitMs must be a whole number of milliseconds"),
        ("[]", "must be a map"),
    ] {
        assert!(PluginConfig::parse(config).unwrap_err().contains(error), "{config}");
    }
}

#[test]
fn the_model_is_told_why_a_call_was_never_run() {
    for (arguments, why) in [
        (&WIDGET[..36], "cut off after 5 bytes"),
        (WIDGET, "ended before it was run"),
        (&WIDGET.replace("one", "a\nb"), "not valid JSON"),
    ] {
        let note = unrun::note(Some(Tool::ShowWidget), arguments).text;
        assert!(note.contains(why), "{note}");
    }
}

#[test]
fn at_a_start_the_right_settings_apply_and_a_wrong_one_forbids() {
    let given = json!({"frameless": true, "scripts": "nevr", "values": "no", "reportWaitMs": "5s", "colour": 1});
    let expected = PluginConfig::parse(r#"{"frameless":true,"scripts":"ask","values":false}"#);
    assert_eq!(Ok(PluginConfig::parse_cautiously(&given.to_string())), expected);
    assert_eq!(PluginConfig::parse_cautiously("[]"), PluginConfig::default());
}
