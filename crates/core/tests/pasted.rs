//! The call in what a person pasted or saved.

use inlay_core::arguments::{Arguments, Tool};
use inlay_core::pasted::{call_in, is_binary};
use serde_json::json;

#[test]
fn each_form_gives_the_same_source() {
    let arguments = json!({"widget_code": "<p>一</p>", "title": "T"}).to_string();
    let stored =
        json!([{"tool_calls": [{"function": {"name": "show_widget", "arguments": arguments}}]}]);
    for text in [
        "<p>一</p>".to_owned(),
        format!("\u{feff}{arguments}\r\n"),
        format!("```json\r\n{arguments}\r\n```\r\n"),
        format!("// Saved today\n{arguments}"),
        stored.to_string(),
    ] {
        let (tool, json) = call_in("a.txt", &text);
        let parsed = Arguments::parse(tool, &json);
        assert_eq!(
            (tool, parsed.source().bytes(), parsed.is_complete()),
            (Tool::ShowWidget, 10, true),
            "{text}"
        );
        assert!(!is_binary(&text));
    }
    assert!(is_binary("%PDF-1.4") && is_binary("<p>\0"));
}
