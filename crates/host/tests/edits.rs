use inlay_host::{Code, Config, Conversation, Finding, Outcome, Report, Severity, Tool, tools};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const SOURCE: &str = "<style>\r\n  .bar { fill: red }\r\n  .dot { fill: blue }\r\n</style>\r\n<p>销售 total</p>\r\n<p>cost total</p>";

fn showing(source: &str) -> Conversation {
    let mut conversation = Conversation::new(Config::default().with_edits(true));
    conversation.call(
        "a",
        "show_widget",
        &json!({"title": "T", "widget_code": source}).to_string(),
    );
    conversation
}

fn edit(conversation: &mut Conversation, id: &str, edits: &[(&str, &str)]) -> Outcome {
    let edits: Vec<Value> =
        edits.iter().map(|(old, new)| json!({"old": old, "new": new})).collect();
    conversation.call("e", "edit_widget", &json!({"id": id, "edits": edits}).to_string())
}

fn source(outcome: Outcome) -> String {
    outcome.args.map_or(outcome.text, |args| args.widget_code)
}

/// The texts that an error offers in place of a missed one.
fn offered(error: &str) -> Vec<String> {
    error.lines().filter_map(|line| serde_json::from_str(line.strip_prefix("- ")?).ok()).collect()
}

#[test]
fn edits_are_offered_and_taken_only_when_asked_for() {
    let names = |tool| {
        tools(&Config::default().with_tool(tool).with_edits(true))
            .iter()
            .map(|it| it.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(names(Tool::ShowWidget)[2], "edit_widget");
    assert_eq!(names(Tool::RenderWidget).len(), 2);
    assert!(
        edit(&mut Conversation::new(Config::default()), "w0", &[]).text.contains("no tool named")
    );
}

#[test]
fn edits_apply_together_whatever_their_line_ends() {
    let mut conversation = showing(SOURCE);
    let outcome = edit(
        &mut conversation,
        " W0",
        &[("red }\r\n  .dot", "blue }\r\n  .dot"), ("fill: blue", "fill: red")],
    );
    assert_eq!((outcome.replaces, outcome.result_seq), (Some(1), 3));
    assert!(source(outcome).starts_with("<style>\n  .bar { fill: blue }\n  .dot { fill: red }\n"));
    assert!(
        source(edit(&mut conversation, "w2", &[("cost", "price"), ("price total", "net")]))
            .ends_with("<p>net</p>")
    );
    assert!(
        edit(&mut conversation, "w0", &[("cost", "x")])
            .text
            .contains("lacks the changes made since, in w2")
    );
}

#[test]
fn a_refused_edit_changes_nothing_and_says_why() {
    let long = "x".repeat(128 << 10);
    for (id, edits, reason) in [
        ("w0", vec![("red", "green"), ("purple", "x")], "edit 2 has 0 matches"),
        ("w0", vec![("total", "sum")], "has 2 matches"),
        ("w0", vec![("bar { fill", "a"), ("fill: red", "b")], "Edits 1 and 2 change the same text"),
        ("w0", vec![("red", &*long)], "the limit is 131072 bytes"),
        ("w0", vec![(SOURCE, " ")], "blank"),
        ("w0", vec![("", "x")], "`old`, not empty"),
        ("w0", vec![("red", "red")], "change nothing"),
        ("w0", vec![("red", "x"); 101], "the limit is 100"),
        ("w8", vec![("red", "x")], "Valid ids: w0."),
    ] {
        let mut conversation = showing(SOURCE);
        let outcome = edit(&mut conversation, id, &edits);
        assert!(outcome.is_error && outcome.text.contains(reason), "{}", outcome.text);
        assert_eq!(conversation.source("w0"), Some(&*SOURCE.replace('\r', "")));
    }
    assert!(edit(&mut showing("<p>aaa</p>"), "w0", &[("aa", "b")]).text.contains("2 matches"));
}

#[test]
fn what_a_miss_offers_succeeds_at_the_next_try() {
    for (old, meant) in [
        (".dot{fill:blue}", ".dot { fill: blue }"),
        ("<P>销售 totl</P>", "销售 total"),
        ("total", "销售 total"),
    ] {
        let mut conversation = showing(SOURCE);
        let near = offered(&edit(&mut conversation, "w0", &[(old, "x")]).text);
        assert!(near[0].contains(meant), "{near:?}");
        assert!(!edit(&mut conversation, "w0", &[(&near[0], "x")]).is_error);
    }
}

#[test]
fn arguments_are_read_as_models_write_them() {
    for arguments in [
        "\u{feff}```json\n{\"edits\":[{\"new\":\"a\nb\",\"old\":\"cost\",},],\"title\":null,\"id\":\"w0\"}\n```",
        r#"{"id":"w0","edits":"[{\"old\":\"cost\",\"new\":\"a\\nb\"}]"}"#,
        r#"{"id":"w0","edits":{"old":"cost","new":"a\nb"}}"#,
    ] {
        assert!(
            source(showing(SOURCE).call("e", "edit_widget", arguments))
                .ends_with("<p>a\nb total</p>"),
            "{arguments}"
        );
    }
    let retitled =
        showing(SOURCE).call("e", "edit_widget", r#"{"id":"w0","title":"新","edits":[]}"#);
    assert_eq!(retitled.args.map(|args| args.title).as_deref(), Some("新"));
}

#[test]
fn repairs_are_asked_for_by_edit_and_the_users_own_edit_uses_none_of_them() {
    let mut conversation = showing(SOURCE);
    conversation.begin_turn();
    let fault = Report::new(vec![Finding::new(Code::Blank, "Nothing.", Severity::Fault)], None);
    let asks = [("w0", "red"), ("w2", "blue"), ("w4", "cost")].map(|(id, old)| {
        let seq = edit(&mut conversation, id, &[(old, "x")]).result_seq;
        conversation
            .receipt(seq, &fault)
            .is_some_and(|receipt| receipt.contains("call edit_widget"))
    });
    assert_eq!(asks, [true, true, false]);
}

#[test]
fn a_one_line_change_to_ten_kilobytes_costs_under_a_twentieth() {
    let whole: String =
        (0..320).map(|row| format!("<p class=\"row\">Row {row} of it</p>\n")).collect();
    let call = json!({"id": "w0", "edits": [{"old": "<p class=\"row\">Row 7 of it</p>", "new": "<p class=\"row green\">Row 7 of it</p>"}]}).to_string();
    let outcome = showing(&whole).call("e", "edit_widget", &call);
    assert!(whole.len() >= 10_000 && !outcome.is_error);
    assert!((call.len() + outcome.text.len()) * 20 <= whole.len(), "{}", outcome.text);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_is_a_replacement_or_offers_only_real_text(text in "[ab图 \n]{1,60}", old in "[ab图 ]{1,9}") {
        let whole = format!("<p>{text}</p>");
        let outcome = edit(&mut showing(&whole), "w0", &[(&old, "x")]);
        prop_assert_eq!(outcome.is_error, !whole.contains(&old) || whole.find(&old) != whole.rfind(&old));
        prop_assert!(offered(&outcome.text).iter().all(|near| whole.matches(near).count() == 1));
        prop_assert!(outcome.is_error || source(outcome) == whole.replace(&old, "x"));
    }
}

#[test]
fn many_edits_of_one_widget_cost_no_other_its_source() {
    let mut conversation = showing("<p>other</p>");
    let large = json!({"title": "T", "widget_code": format!("<p>0</p>{}", "x".repeat(120_000))});
    let mut latest = conversation.call("b", "show_widget", &large.to_string());
    for count in 0..40 {
        let (id, old, new) = (
            format!("w{}", latest.result_seq - 1),
            format!(">{count}<"),
            format!(">{}<", count + 1),
        );
        latest = edit(&mut conversation, &id, &[(&old, &new)]);
    }
    assert!(source(edit(&mut conversation, "w2", &[(">0<", "><")])).contains("no longer kept"));
    assert_eq!(source(edit(&mut conversation, "w0", &[("other", "kept")])), "<p>kept</p>");
}

#[test]
fn rows_in_data_or_state_are_refused_by_their_size() {
    let rows = format!("[{}[1]]", "[1],\n".repeat(300_000));
    let mut conversation = showing("<p>a</p>");
    let show = format!("{{\"title\":\"T\",\"widget_code\":\"<p>\n\",\"data\":{{\"a\":{rows}}}}}");
    assert!(conversation.call("b", "show_widget", &show).text.starts_with("`data` must give"));
    let setting = format!(r#"{{"id":"w0","state":{{"a":{rows}}}}}"#);
    assert!(
        conversation.call("c", "edit_widget", &setting).text.contains("`state` is 1500011 bytes")
    );
}
