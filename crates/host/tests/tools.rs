#![allow(clippy::unwrap_used, reason = "a test helper should fail loudly")]

use inlay_host::{Config, Conversation, Outcome, Tool, guidelines, prompt, tools};
use serde_json::{Value, json};

fn call(name: &str, arguments: impl ToString) -> Outcome {
    Conversation::new(Config::default()).call("c1", name, &arguments.to_string())
}

fn offering(tool: Tool) -> Config {
    Config::default().with_tool(tool)
}

fn show(source: &str) -> Outcome {
    call("show_widget", json!({"title": "Sales", "widget_code": source}))
}

#[test]
fn results_have_exactly_the_fields_of_their_closed_schemas() {
    let shown =
        json!({"accepted": true, "kind": "svg", "bytes": 14, "estTokens": 5, "overBudget": false});
    let rendered = json!({"rendered": true, "bytes": 3, "height": 420, "scripted": false, "estTokens": 1, "overBudget": false});
    for (tool, outcome, expected) in [
        (Tool::ShowWidget, show("```svg\r\n<svg>图</svg>\r\n```"), shown),
        (Tool::RenderWidget, call("render_widget", json!({"html": "<p>"})), rendered),
    ] {
        assert_eq!(json!(outcome.result), expected);
        let schema: Value =
            serde_json::from_str(tools(&offering(tool))[0].output_schema.get()).unwrap();
        let keys = |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
        assert_eq!(keys(&schema["properties"]), keys(&expected));
        assert_eq!(schema["additionalProperties"], false);
    }
}

#[test]
fn the_soft_budget_depends_on_the_tool_and_can_be_set() {
    let over = |outcome: Outcome| json!(outcome.result)["overBudget"] == true;
    assert!(!over(show(&"x".repeat(16_384))));
    assert!(over(show(&"x".repeat(16_385))));
    assert!(over(call("render_widget", json!({"html": "x".repeat(8_193)}))));
    let mut strict = Conversation::new(Config::default().with_soft_budget(Some(2)));
    let outcome = strict.call("c1", "show_widget", r#"{"title":"t","widget_code":"<p>"}"#);
    assert!(outcome.text.contains("soft budget of 2 bytes"));
}

#[test]
fn a_receipt_is_truthful_and_never_echoes_the_source() {
    let receipt = show("<p>needle</p>").text;
    assert!(receipt.contains("\"Sales\"") && receipt.contains("none has confirmed"));
    assert!(receipt.contains("one or two sentences") && !receipt.contains("needle"));
}

#[test]
fn a_receipt_says_when_scripts_will_not_run() {
    for (source, warns) in [
        ("<svg><g ONCLICK='go()'/></svg>", true),
        ("<svg><script>go()</script></svg>", true),
        ("<svg><a href='javascript:go()'/></svg>", true),
        ("<svg><!-- <script> --><text title='a onclick=b'>onclick=1</text></svg>", false),
        ("<div><svg onclick='go()'/></div>", false),
    ] {
        assert_eq!(show(source).text.contains("will not run"), warns, "{source}");
    }
    assert!(call("render_widget", json!({"html": "<script>"})).text.contains("allowScripts"));
}

#[test]
fn an_error_names_the_field_the_limit_and_the_value() {
    let widget =
        |title: Value, source: Value| json!({"title": title, "widget_code": source}).to_string();
    for (arguments, expected) in [
        (
            widget(json!("t"), json!("x".repeat(131_073))),
            "`widget_code` is 131073 bytes; the limit is 131072",
        ),
        (widget(json!("图".repeat(86)), json!("x")), "`title` is 258 bytes; the limit is 256"),
        (widget(json!(" "), json!("x")), "`title` is required"),
        (widget(json!("t"), json!("```html\n\n```")), "`widget_code` is required"),
        (widget(json!("t"), json!(["x"])), "`widget_code` must be a string, but was an array"),
        (String::new(), "`widget_code` is required"),
        (r#"{"widget_code":"<a b="c">"}"#.into(), "character 23"),
        (r#"{"title":"t","widget_code":"<p>ab"#.into(), "after 5 bytes"),
        ("[1]".into(), "unexpected '[' at character 1"),
    ] {
        let outcome = call("show_widget", arguments);
        assert!(outcome.is_error && outcome.text.contains(expected), "{}", outcome.text);
    }
}

fn headings(arguments: &str, sees_show_widget: bool) -> String {
    let text =
        guidelines(arguments, &Config::default().with_tool_hidden(!sees_show_widget)).unwrap();
    text.lines().filter_map(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ")
}

#[test]
fn guidelines_give_each_module_once_in_the_order_asked() {
    let asked = r#"{"modules":["mockup","chart","mockup"]}"#;
    assert_eq!(headings(asked, true), "Delivery Foundation Mockup Chart");
    assert_eq!(headings(asked, false), "Foundation Mockup Chart");
    for loose in
        [r#"{"modules":"Chart"}"#, r#"{"modules":"[\"chart\"]"}"#, r#""{\"modules\":[\"chart\"]}""#]
    {
        assert_eq!(headings(loose, false), "Foundation Chart");
    }
    assert_eq!(headings("", false), "Foundation");
    let error = guidelines(r#"{"modules":["art"]}"#, &Config::default()).unwrap_err().to_string();
    assert!(error.contains("\"art\"") && error.contains("illustration"));
}

#[test]
fn each_tool_stands_without_the_other() {
    let all = r#"{"modules":["diagram","chart","interactive","mockup","illustration"]}"#;
    assert!(
        !guidelines(all, &Config::default().with_tool_hidden(true))
            .unwrap()
            .contains("show_widget")
    );
    for tool in Tool::ALL {
        let widget = &tools(&offering(tool))[0];
        assert!(
            ![widget.description, &prompt(&offering(tool))].concat().contains("widget_guidelines")
        );
        assert!(prompt(&offering(tool)).contains(tool.name()));
    }
}

#[test]
fn the_title_comes_first_in_the_schema() {
    let schema = serde_json::to_string(&tools(&Config::default())[0].parameters).unwrap();
    assert!(schema.find("\"title\"").unwrap() < schema.find("\"widget_code\"").unwrap());
}

#[test]
fn each_schema_requires_the_key_that_its_source_is_read_from() {
    for tool in Tool::ALL {
        let schema: Value =
            serde_json::from_str(tools(&offering(tool))[0].parameters.get()).unwrap();
        assert_eq!(schema["properties"][tool.source_key()]["type"], "string");
        assert!(schema["required"].as_array().unwrap().contains(&tool.source_key().into()));
    }
}

#[test]
fn a_receipt_names_a_wrapping_that_could_not_be_undone() {
    let doubt = "Markdown fence";
    assert!(show("<p>a</p>\n```html\n<p>b</p>\n```").text.contains(doubt));
    assert!(!show("Here it is:\n```html\n<p>b</p>\n```").text.contains(doubt));
}
