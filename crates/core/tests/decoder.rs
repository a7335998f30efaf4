use inlay_core::arguments::{Arguments, Fault, Tool};
use inlay_core::decoder::{DecodeError, Decoder, Entries, Value};
use inlay_core::limits::Limit;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use std::collections::BTreeMap;

#[derive(Default)]
struct Collected {
    values: BTreeMap<String, serde_json::Value>,
    open: String,
}

impl Entries for Collected {
    fn open_string(&mut self, key: &str) {
        self.open = key.into();
        self.values.insert(key.into(), json!(""));
    }
    fn text(&mut self, piece: &str) {
        match self.values.get_mut(&self.open) {
            Some(serde_json::Value::String(text)) => text.push_str(piece),
            _ => unreachable!("text outside a string"),
        }
    }
    fn close_string(&mut self) {}
    fn value(&mut self, key: &str, value: Value) {
        let value = match value {
            Value::Null => json!(null),
            Value::Bool(value) => json!(value),
            Value::Number(value) => json!(value),
            Value::Array => json!([]),
            Value::Object => json!({}),
        };
        self.values.insert(key.into(), value);
    }
}

fn shallow(value: serde_json::Value) -> serde_json::Value {
    match value {
        serde_json::Value::Array(_) => json!([]),
        serde_json::Value::Object(_) => json!({}),
        serde_json::Value::Number(number) => json!(number.as_f64()),
        other => other,
    }
}

fn any_json() -> impl Strategy<Value = serde_json::Value> {
    let leaf = prop_oneof![
        Just(json!(null)),
        any::<bool>().prop_map(|v| json!(v)),
        any::<i32>().prop_map(|v| json!(v)),
        (-1e30..1e30).prop_map(|v| json!(v)),
        any_text().prop_map(|v| json!(v)),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(|v| json!(v)),
            prop::collection::btree_map(any_text(), inner, 0..3).prop_map(|v| json!(v)),
        ]
    })
}

fn any_text() -> impl Strategy<Value = String> {
    prop::collection::vec(any::<char>(), 0..24).prop_map(String::from_iter)
}

/// As Python's `json.dumps` writes it, which splits emoji into surrogate pairs.
fn ascii_only(json: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    json.encode_utf16().map(escape).collect()
}

fn pieces(text: &str, size: usize) -> Vec<String> {
    text.chars().collect::<Vec<_>>().chunks(size).map(String::from_iter).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn agrees_with_serde_json_at_any_split(
        object in prop::collection::btree_map(any_text(), any_json(), 0..5),
        size in 1usize..20,
        escaped: bool,
        wrapped: bool,
    ) {
        let text = serde_json::to_string_pretty(&object).unwrap();
        let text = if escaped { ascii_only(&text) } else { text };
        let expected: BTreeMap<String, serde_json::Value> = serde_json::from_str(&text).unwrap();
        let text = if wrapped { json!(text).to_string() } else { text };
        let (mut decoder, mut collected) = (Decoder::default(), Collected::default());
        for piece in pieces(&text, size) {
            decoder.push(&piece, &mut collected);
        }
        prop_assert!(decoder.is_done());
        let expected: BTreeMap<_, _> = expected.into_iter().map(|(k, v)| (k, shallow(v))).collect();
        prop_assert_eq!(collected.values, expected);
    }

    #[test]
    fn every_prefix_yields_a_prefix(source in any_text(), fence: bool) {
        let source = if fence { format!("```html\r\n{source}\r\n```") } else { source };
        let text = ascii_only(&json!({"title": "t", "widget_code": source}).to_string());
        let whole = Arguments::parse(Tool::ShowWidget, &text);
        for end in 0..text.len() {
            let part = Arguments::parse(Tool::ShowWidget, &text[..end]);
            prop_assert!(whole.source().text().starts_with(part.source().text()));
            prop_assert!(!part.is_complete());
            prop_assert_eq!(part.fault(), None);
        }
    }

    #[test]
    fn any_input_gives_one_result_however_it_is_split(
        text in r#"(\{"widget_code":"?|["\\{}\[\]:,`u \r\n]|d83d|dc00|<svg|<!\[CDATA\[|null|1e|\PC){0,40}"#,
        size in 1usize..5,
    ) {
        let whole = Arguments::parse(Tool::ShowWidget, &text);
        let mut split = Arguments::new(Tool::ShowWidget);
        pieces(&text, size).iter().for_each(|piece| split.push(piece));
        prop_assert_eq!(split.source().text(), whole.source().text());
        prop_assert_eq!(split.fault(), whole.fault());
    }
}

#[test]
fn reads_arguments_as_models_write_them() {
    let cases = [
        ("raw newline and tab", "{\"widget_code\":\"a\n\tb\"}", "a\n\tb"),
        ("unknown escapes", r#"{"widget_code":"\d \' \u12z"}"#, r"\d \' \u12z"),
        ("doubled backslash", r#"{"widget_code":"a\\nb"}"#, r"a\nb"),
        ("object in a string", r#""{\"widget_code\":\"<a b=\\\"c\\\">\"}""#, r#"<a b="c">"#),
        ("text after the brace", r#"{"widget_code":"a"} Done! {"#, "a"),
        ("source first", r#"{"widget_code":"a","title":"t"}"#, "a"),
        ("null optional", r#"{"title":null,"widget_code":"a"}"#, "a"),
        ("trailing comma", r#"{"widget_code":"a",}"#, "a"),
        ("BOM and fence", "\u{feff}```json\r\n{\"widget_code\":\"图\"}\r\n```", "图"),
        ("last duplicate wins", r#"{"widget_code":"a","widget_code":"b"}"#, "b"),
        ("nested namesake", r#"{"widget_code":"a","x":{"widget_code":"}"}}"#, "a"),
        (
            "lone surrogates",
            r#"{"widget_code":"\ud83dx\ude00\ud83d"}"#,
            "\u{fffd}x\u{fffd}\u{fffd}",
        ),
    ];
    for (name, text, source) in cases {
        for size in [1, 3, text.len()] {
            let mut arguments = Arguments::new(Tool::ShowWidget);
            pieces(text, size).iter().for_each(|piece| arguments.push(piece));
            assert_eq!(arguments.source().text(), source, "{name}");
            assert!(arguments.is_complete(), "{name}");
            assert_eq!(arguments.fault(), None, "{name}");
        }
    }
}

#[test]
fn an_unescaped_quote_gives_its_position_and_keeps_what_came_before() {
    let arguments = Arguments::parse(Tool::ShowWidget, r#"{"widget_code":"图<a b="c">"}"#);
    let error = DecodeError::UnescapedQuote { position: 24, found: 'c' };
    assert_eq!(arguments.fault(), Some(Fault::Malformed(error)));
    assert_eq!(arguments.source().text(), "图<a b=");
}

#[test]
fn nesting_stops_at_32_levels() {
    let nested = |levels: usize| {
        let text = format!(r#"{{"x":{}{}}}"#, "[".repeat(levels - 1), "]".repeat(levels - 1));
        Arguments::parse(Tool::ShowWidget, &text).fault()
    };
    assert_eq!(nested(32), None);
    assert_eq!(nested(33), Some(Fault::Malformed(DecodeError::TooDeep { position: 37 })));
}

#[test]
fn each_size_limit_is_exact_and_reports_the_full_size() {
    for (tool, key, limit) in [
        (Tool::ShowWidget, "widget_code", Limit::ShowSource),
        (Tool::RenderWidget, "html", Limit::RenderSource),
        (Tool::ShowWidget, "title", Limit::Title),
    ] {
        let parse = |text: String| Arguments::parse(tool, &json!({key: text}).to_string());
        assert_eq!(parse("é".repeat(limit.bytes() / 2)).fault(), None);
        let over = parse(format!("x{}", "é".repeat(limit.bytes())));
        assert_eq!(over.fault(), Some(Fault::TooLarge { limit, actual: limit.bytes() * 2 + 1 }));
        assert_eq!(over.source().text().len() + over.title().len(), limit.bytes() - 1);
    }
    let limit = Limit::RawArguments;
    let padded = Arguments::parse(Tool::ShowWidget, &" ".repeat(limit.bytes() + 5));
    assert_eq!(padded.fault(), Some(Fault::TooLarge { limit, actual: limit.bytes() + 5 }));
}

#[test]
fn render_widget_height_is_defaulted_and_clamped() {
    let cases = [
        ("null", 420),
        ("\"\"", 420),
        ("5", 80),
        ("1e9", 2000),
        ("\"300px\"", 300),
        ("\" 300.6 px\"", 301),
        ("\"100%\"", 420),
        ("\"30rem\"", 420),
    ];
    for (height, expected) in cases {
        let arguments = Arguments::parse(Tool::RenderWidget, &format!(r#"{{"height":{height}}}"#));
        assert_eq!(arguments.fixed_height(), Some(expected), "{height}");
    }
}

#[test]
fn a_number_reads_as_serde_json_reads_it() {
    let long = format!("1.{}", "0".repeat(400));
    for text in ["0E00000500000005", "-2.5e2", "0.1", &long, "1e999", "007", "1.", "-", "-inf"] {
        let (mut decoder, mut collected) = (Decoder::default(), Collected::default());
        decoder.push(&format!(r#"{{"n":{text}}}"#), &mut collected);
        let expected = serde_json::from_str(text).ok().map(shallow);
        assert_eq!(collected.values.remove("n"), expected, "{text}");
        assert_eq!(decoder.is_done(), expected.is_some(), "{text}");
    }
}
