//! One client's session, across chats and restarts.

#![allow(clippy::unwrap_used, reason = "a test helper should fail loudly")]

use inlay_core::limits::{MCP_GUIDED_MS, MCP_WIDGETS};
use inlay_host::{Drawn, EditedArguments, Outcome, Refusal, released};
use inlay_mcp::{Mounting, Session, instructions, tools};
use serde_json::{Value, from_value, json};

const SOURCE: &str = r#"{"title":"T","widget_code":"<p>one</p>"}"#;

fn show(session: &mut Session) -> u64 {
    session.call("show_widget", SOURCE, &[]).result_seq
}

fn edit(session: &mut Session, result_seq: u64) -> Outcome {
    let id = format!("w{}", result_seq - 1);
    let arguments = json!({"id": id, "edits": [{"old": "<p>", "new": "<p>1"}]});
    session.call("edit_widget", &arguments.to_string(), &[])
}

/// Whether the session lacked it.
fn adopt(session: &mut Session, result_seq: u64) -> bool {
    let mut drawn = Drawn::new(result_seq);
    drawn.args = Some(EditedArguments::new("T", "<p>one</p>"));
    session.adopt(drawn, false).is_some()
}

fn faulty(message: &str) -> Value {
    json!({"findings": [{"code": "script-error", "message": message, "severity": "fault"}]})
}

fn receipt(session: &mut Session, result_seq: u64, measurement: Value) -> String {
    session.receipt(result_seq, from_value(measurement).unwrap()).unwrap()
}

fn word(session: &mut Session, result_seq: u64, said: Value) -> Result<Vec<String>, Refusal> {
    session.word(result_seq, from_value(said).unwrap(), 0)
}

#[test]
fn only_a_view_s_report_says_that_the_user_s_chat_drew_it() {
    let clean = json!({"findings": []});
    for (measurement, said) in [
        (json!({"by": "view", "report": clean}), "drawn in the user's chat"),
        (json!({"by": "headless", "report": clean, "files": ["/a\n.png"]}), r#""/a\n.png""#),
        (json!({"by": "stalled"}), "stopped responding"),
        (json!({"by": "nobody", "reason": "No browser."}), "not measured. No browser."),
    ] {
        let mut session = Session::new(10, false);
        let (result_seq, is_view) = (show(&mut session), measurement["by"] == "view");
        let text = receipt(&mut session, result_seq, measurement);
        assert!(text.contains(said), "{text}");
        assert_eq!(text.contains("drawn in the user's chat"), is_view, "{text}");
        assert_eq!(released::result_seq(&text), Some(result_seq));
    }
}

#[test]
fn repairs_run_out_and_the_next_widget_starts_a_new_turn() {
    let mut session = Session::new(10, false);
    let mut result_seq = show(&mut session);
    let mut asked = Vec::new();
    for _ in 0..4 {
        let text = receipt(&mut session, result_seq, json!({"by": "view", "report": faulty("x")}));
        asked.push(text.contains("Fix them now"));
        result_seq = edit(&mut session, result_seq).result_seq;
    }
    assert_eq!(asked, [true, true, false, true]);
}

#[test]
fn the_oldest_widgets_are_forgotten_until_a_view_brings_one_back() {
    let mut session = Session::new(10, false);
    let seqs: Vec<u64> = (0..=MCP_WIDGETS).map(|_| show(&mut session)).collect();
    assert!(!adopt(&mut session, seqs[1]));
    assert!(edit(&mut session, seqs[0]).text.contains("not a widget that this server has"));
    assert!(adopt(&mut session, seqs[0]));
    assert_eq!(edit(&mut session, seqs[0]).replaces, Some(seqs[0]));
}

#[test]
fn a_reopened_widget_s_first_report_is_no_news_but_a_later_fault_is() {
    let mut session = Session::new(500, false);
    adopt(&mut session, 11);
    let mut notes = |message| {
        word(&mut session, 11, json!({"kind": "report", "report": faulty(message)})).unwrap()
    };
    assert_eq!([notes("old").len(), notes("old").len(), notes("new").len()], [0, 0, 1]);
}

#[test]
fn values_go_whole_each_time_and_a_follow_up_needs_a_known_widget() {
    let mut session = Session::new(10, false);
    let result_seq = show(&mut session);
    let values = json!({"kind": "values", "values": [{"label": "A", "value": "1"}]});
    for _ in 0..2 {
        assert!(word(&mut session, result_seq, values.clone()).unwrap()[0].contains(r#""A": "1""#));
    }
    let later = json!({"kind": "values", "values": values["values"], "replaces": 5});
    assert!(word(&mut session, result_seq, later).unwrap()[0].ends_with("any values of w4."));
    let reset = word(&mut session, result_seq, json!({"kind": "values", "values": []})).unwrap();
    assert!(reset[0].contains("No longer set (reset"), "{reset:?}");
    let follow_up = |seq| json!({"kind": "follow-up", "request": {"resultSeq": seq, "text": "Go"}});
    assert!(word(&mut session, result_seq, follow_up(result_seq)).is_ok());
    assert!(word(&mut session, 99, follow_up(99)).is_err());
}

#[test]
fn a_host_that_mounts_late_is_waited_for_once() {
    let mut mounting = Mounting::default();
    assert!(!mounting.is_worth_waiting());
    mounting.note_views();
    assert!(mounting.is_worth_waiting());
    mounting.note_wait(false);
    assert!(!mounting.is_worth_waiting());
    mounting.note_wait(true);
    mounting.note_wait(false);
    assert!(mounting.is_worth_waiting());
}

#[test]
fn data_is_offered_only_with_folders() {
    let offers =
        |has_folders| serde_json::to_string(&tools(has_folders)).unwrap().contains(r#""data":"#);
    assert_eq!([offers(false), offers(true)], [false, true]);
    assert!(instructions(&["/reports".to_owned()]).ends_with(r#""/reports""#));
}

#[test]
fn the_general_guidelines_are_not_repeated_until_the_chat_may_be_another() {
    let mut session = Session::new(10, false);
    let mut has_general =
        |arguments, now_ms| session.guidelines(arguments, now_ms).unwrap().contains("# Foundation");
    let chart = r#"{"modules":["chart"]}"#;
    let answers = [
        has_general(chart, 0),
        has_general(chart, 1),
        has_general("{}", 2),
        has_general(chart, MCP_GUIDED_MS),
    ];
    assert_eq!(answers, [true, false, true, true]);
}
