use crate::{columns, read};
use inlay_core::shape::Format;
use serde_json::json;

#[test]
fn rows_are_found_in_each_form_of_json() {
    for text in [
        r#"[{"a": 1, "b": "x"}, {"b": "y", " a ": null}]"#,
        "{\"a\": 1, \"b\": \"x\"}\n\n{\"b\": \"y\"}\n",
        r#"[["a", "b"], [1, "x"], [null, "y"]]"#,
        r#"{"errors": [{"c": 1}], "result": {"data": [{"a": "1", "b": "x"}, {"a": "", "b": "y"}]}}"#,
        "// exported\n[{a: 1, 'b': 'x'}, {\"a\": NaN, \"b\": \"y\",},]",
        "{\"a\": 1, \"b\": \"x\"}\n{\"a\": NaN, \"b\": \"y\"}",
    ] {
        assert_eq!(columns(text), json!({"a": [1, null], "b": ["x", "y"]}), "{text}");
    }
    assert_eq!(columns("[1.234, 5.678]"), json!({"value": [1.234, 5.678]}));
    assert_eq!(columns("[]"), json!({}));
}

#[test]
fn long_ids_and_nested_values_are_kept_whole_and_cannot_end_a_script() {
    let text = "[{\"id\": 9007199254740993, \"more\": {\n\"tags\": [\"</script>\"]}}]";
    assert_eq!(
        columns(text),
        json!({"id": ["9007199254740993"], "more": [{"tags": ["</script>"]}]})
    );
    assert!(!read(text).unwrap().tables.contains(['<', '\n']));
}

#[test]
fn other_json_is_outlined_without_its_values() {
    let shape = read(r#"{"user": {"name": "Ada", "age": 36}, "scores": [7, 8], "ok": true}"#)
        .unwrap()
        .shape;
    let outline = json!({"user": {"name": "string", "age": "number"}, "scores": ["array of 2", "number"], "ok": "boolean"});
    assert_eq!((shape.format, shape.tables.len()), (Format::Json { outline: Some(outline) }, 0));
}

#[test]
fn broken_json_is_text_and_says_where_it_breaks() {
    for text in ["[{\"a\": 1},\n{\"a\": ".to_owned(), format!("[\n{}", "[".repeat(100_000))] {
        let format = read(text).unwrap().shape.format;
        assert!(
            matches!(&format, Format::Text { problem, .. } if problem.contains("line 2")),
            "{format:?}"
        );
    }
}
