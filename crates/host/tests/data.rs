//! `show_widget`'s `data`: what a reference means, and what the model hears of it.

#![allow(clippy::unwrap_used, reason = "a test helper should fail loudly")]

use inlay_core::file_names;
use inlay_core::shape::Shape;
use inlay_host::{Call, Config, Conversation, Event, Outcome, Reading, StoredCall, ToolState};
use serde_json::{Value, json};

fn arguments(data: Value) -> String {
    json!({"title": "T", "widget_code": "<p>one</p><script>inlay.data</script>", "data": data})
        .to_string()
}

fn call(conversation: &mut Conversation, data: Value, readings: Option<&[Reading]>) -> Outcome {
    conversation.run(Call::new("a", "show_widget", &arguments(data)).with_readings(readings))
}

fn showing() -> Conversation {
    Conversation::new(Config::default().with_edits(true).with_data(true))
}

fn receipt_for(text: &str) -> String {
    let readings = [Reading::Read(inlay_tables::read(text).unwrap().shape)];
    call(&mut showing(), json!({"rows": "a.csv"}), Some(&readings)).text
}

#[test]
fn a_receipt_gives_the_shape_of_a_table_and_none_of_its_cells() {
    let text = "Secret title\nWho;Paid;On;Share;\"x\u{2028}\"\"\"\nAda;€77,50;3/4/2026;9%;\n\
        Bob;owes;5/6/2026;;\nCy;€22,50;;;\nTotal;€100;;;";
    let receipt = receipt_for(text);
    for line in [
        r#"inlay.table("rows") has 4 rows and 5 columns"#,
        "Its last row looks like a total",
        "repeated headers: 1.",
        "\n- \"Who\": text, 0 empty\n",
        r#"- "Paid": number (in "€"), 0 empty. 1 other cell does not fit that type, and is null"#,
        r#"- "On": text (ambiguous: the day, the month or the year may come first"#,
        r#"- "Share": number (percentages, as fractions of one), 3 empty"#,
        r#"- "x \"": no values, 4 empty"#,
    ] {
        assert!(receipt.contains(line), "{line} in {receipt}");
    }
    assert!(["Secret", "Ada", "77", "owes", "2026"].iter().all(|cell| !receipt.contains(cell)));
}

#[test]
fn a_receipt_gives_the_keys_of_other_json_and_stays_short() {
    let receipt = receipt_for(r#"{"token": "hunter2", "page": {"items": [{"n": 1}]}}"#);
    assert!(receipt.contains(r#""token":"string""#) && !receipt.contains("hunter2"), "{receipt}");
    assert!(receipt.contains(r#"{sheet: "page.items"}), which is the default, has 1 row"#));
    let names: Vec<_> = (0..500).map(|index| format!("{}{index}", "n".repeat(150))).collect();
    assert!(receipt_for(&format!("{}\n1,2", names.join(","))).len() < 7000);
}

#[test]
fn each_name_keeps_its_own_shape_whatever_the_order_of_the_keys() {
    let read = |text| Reading::Read(inlay_tables::read(text).unwrap().shape);
    let readings = [read("Cost\n1"), read("Sale\n1\n2")];
    for data in [json!({"costs": "c", "sales": "s"}), json!({"sales": "s", "costs": "c"})] {
        let receipt = call(&mut showing(), data, Some(&readings)).text;
        assert!(receipt.contains(r#"inlay.table("costs") has 1 row "#), "{receipt}");
        assert!(receipt.contains(r#"inlay.table("sales") has 2 rows "#), "{receipt}");
    }
}

#[test]
fn data_is_refused_past_its_limit_or_when_it_cannot_be_read_and_ignored_if_not_offered() {
    let sized = |bytes: &[usize]| {
        bytes
            .iter()
            .map(|&bytes| Reading::Read(Shape { bytes, ..Shape::default() }))
            .collect::<Vec<_>>()
    };
    let two = json!({"a": "a.csv", "b": "b.csv"});
    assert!(!call(&mut showing(), two.clone(), Some(&sized(&[8 << 20, 8 << 20]))).is_error);
    for (data, readings, reason) in [
        (two.clone(), sized(&[8 << 20, (8 << 20) + 1]), "the limit is 16777216 bytes (16 MiB)"),
        (two.clone(), sized(&[1]), "\"b.csv\", which could not be read"),
        (two.clone(), vec![Reading::Refused { reason: "denied".into() }], "\"denied\""),
        (json!({"a": [1, 2]}), Vec::new(), "not the data itself"),
    ] {
        let outcome = call(&mut showing(), data, Some(&readings));
        assert!(outcome.is_error && outcome.text.contains(reason), "{}", outcome.text);
    }
    assert!(!call(&mut Conversation::new(Config::default()), two, None).is_error);
}

#[test]
fn a_tools_name_means_its_latest_call_and_never_an_older_one() {
    let mut conversation = showing();
    let mut after = |id: &str, state: ToolState, reference: &str| {
        conversation.apply(Event::OtherTool { id: id.into(), name: "query".into(), state });
        let data = json!({"rows": reference});
        let references = conversation.references("show_widget", &arguments(data.clone()));
        let outcome = call(&mut conversation, data, Some(&[Reading::of("a,b")]));
        if outcome.is_error { Err(outcome.text) } else { Ok(references[0].place) }
    };
    let failed = || ToolState::Failed { reason: "No table\nnamed x".into() };
    assert_eq!(after("q1", ToolState::Returned { place: 7 }, "query"), Ok(Some(7)));
    assert!(after("q2", ToolState::Running, "query").unwrap_err().contains("has not returned yet"));
    for reference in ["query", "q2"] {
        let error = after("q2", failed(), reference).unwrap_err();
        assert!(error.contains(r#"tool call failed: "No table\nnamed x""#), "{error}");
    }
    assert_eq!(after("q2", failed(), "q1"), Ok(Some(7)));
    assert_eq!(after("q3", ToolState::Returned { place: 9 }, "query"), Ok(Some(9)));
    assert_eq!(after("q3", ToolState::Returned { place: 9 }, "a.csv"), Ok(None));
}

#[test]
fn an_edit_inherits_data_and_a_whole_new_source_does_not() {
    let mut conversation = showing();
    let first = call(&mut conversation, json!({"rows": "a.csv"}), Some(&[Reading::of("a")]));
    let edit = |id, title| json!({"id": id, "title": title}).to_string();
    let later = [
        conversation.call("b", "edit_widget", &edit("w0", "Second")),
        conversation.call("c", "edit_widget", &edit("w2", "Third")),
        conversation.call("d", "show_widget", r#"{"title":"T","widget_code":"x","replaces":"w4"}"#),
    ];
    assert_eq!(
        (first.data_from, later.map(|it| it.data_from)),
        (Some(1), [Some(1), Some(1), None])
    );
}

#[test]
fn an_edit_says_where_its_data_was_and_takes_no_further_edit_once_that_call_is_gone() {
    let mut live = showing();
    call(&mut live, json!({"rows": "a.csv"}), Some(&[Reading::of("a")]));
    let stored = live.call("b", "edit_widget", r#"{"id":"w0","title":"Second"}"#).to_stored();

    let mut trimmed = showing();
    let outcome = trimmed.apply(Event::Call(StoredCall::new("b", "edit_widget", "{}", stored)));
    assert_eq!(outcome.unwrap().data_from, Some(1));
    let refusal = trimmed.call("c", "edit_widget", r#"{"id":"w2","title":"Third"}"#).text;
    assert!(refusal.contains("The data of w2 is no longer in the conversation"), "{refusal}");
}

#[test]
fn the_nearest_names_are_offered_whatever_their_case_folder_or_ending() {
    let names = ["notes.md", "2026/sales.csv", "sales.xlsx", "a", "b", "c", "scales.csv"];
    let nearest = file_names::nearest("Sales.csv", names.map(String::from).to_vec());
    assert_eq!((nearest.len(), nearest[0].as_str()), (5, "2026/sales.csv"));
    assert!(nearest[..3].contains(&"sales.xlsx".to_owned()));
}
