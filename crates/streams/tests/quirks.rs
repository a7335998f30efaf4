//! The ways in which servers bend their wires. `tests/streams.test.ts` has the well-formed streams,
//! which it also gives to the providers' own packages.

#![allow(clippy::unwrap_used, reason = "a test helper should fail loudly")]

use Ending::{Complete, Cut, Malformed};
use inlay_streams::{Ending, Reader, StreamEvent};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

fn piece(call: Value) -> String {
    json!({"choices": [{"delta": {"tool_calls": [call]}}]}).to_string()
}

fn finish(reason: &str) -> String {
    json!({"choices": [{"delta": {}, "finish_reason": reason}]}).to_string()
}

fn read(data: &[String]) -> (Reader, Vec<StreamEvent>) {
    let mut reader = Reader::default();
    let mut events: Vec<_> = data.iter().flat_map(|data| reader.push(data)).collect();
    events.extend(reader.end());
    (reader, events)
}

/// Each call's name, its deltas joined, and its ending.
fn calls(data: &[String]) -> Vec<(String, String, Ending)> {
    let mut calls = std::collections::BTreeMap::new();
    for event in read(data).1 {
        match event {
            StreamEvent::CallStart { index, name, .. } => {
                assert!(calls.insert(index, (name, String::new(), None)).is_none())
            }
            StreamEvent::CallDelta { index, delta } => calls.get_mut(&index).unwrap().1 += &delta,
            StreamEvent::CallEnd { index, ending, .. } => {
                assert!(calls.get_mut(&index).unwrap().2.replace(ending).is_none())
            }
            _ => {}
        }
    }
    calls.into_values().map(|(name, text, ending)| (name, text, ending.unwrap())).collect()
}

#[test]
fn chat_calls_are_told_apart_however_they_are_numbered() {
    let call = |index: Value, id: &str, name: &str, arguments: Value| {
        piece(json!({"index": index, "id": id, "function": {"name": name, "arguments": arguments}}))
    };
    let (one, two, none) = (json!(r#"{"a":1}"#), json!(r#"{"b":2}"#), Value::Null);
    let (head, tail) = (json!(r#"{"a""#), json!(":1}"));
    for (quirk, data) in [
        (
            "interleaved",
            vec![
                call(json!(0), "x", "f", head.clone()),
                call(json!(1), "y", "g", two.clone()),
                call(json!(0), "", "", tail.clone()),
            ],
        ),
        (
            "a new id at a used index",
            vec![call(json!(0), "x", "f", one.clone()), call(json!(0), "y", "g", two.clone())],
        ),
        (
            "no index",
            vec![
                call(none.clone(), "x", "f", head.clone()),
                call(none.clone(), "", "", tail.clone()),
                call(none.clone(), "y", "g", two.clone()),
            ],
        ),
        (
            "no index or id",
            vec![call(none.clone(), "", "f", one.clone()), call(none, "", "g", two.clone())],
        ),
        (
            "one id for all",
            vec![call(json!(0), "x", "f", one), call(json!(1), "x", "g", two.clone())],
        ),
        (
            "a late name",
            vec![
                call(json!(0), "x", "", head.clone()),
                call(json!(0), "", "f", tail.clone()),
                call(json!(1), "y", "g", two.clone()),
            ],
        ),
        (
            "a repeated name",
            vec![
                call(json!(0), "x", "f", head),
                call(json!(0), "x", "f", tail),
                call(json!(1), "y", "g", two),
            ],
        ),
        (
            "objects",
            vec![
                call(json!(0), "x", "f", json!({"a": 1})),
                call(json!(1), "y", "g", json!({"b": 2})),
            ],
        ),
    ] {
        let expected = [
            ("f".into(), r#"{"a":1}"#.into(), Complete),
            ("g".into(), r#"{"b":2}"#.into(), Complete),
        ];
        assert_eq!(calls(&data), expected, "{quirk}");
    }
}

/// One named call, whose arguments come in these pieces.
fn of_pieces<'a>(pieces: impl IntoIterator<Item = &'a str>) -> Vec<(String, Ending)> {
    let named = piece(json!({"index": 0, "id": "x", "function": {"name": "show_widget"}}));
    let rest =
        pieces.into_iter().map(|text| piece(json!({"index": 0, "function": {"arguments": text}})));
    let data: Vec<_> = [named].into_iter().chain(rest).collect();
    calls(&data).into_iter().map(|(_, text, ending)| (text, ending)).collect()
}

#[test]
fn repeats_are_dropped_and_a_nested_object_is_no_repeat() {
    let whole = r#"{"a":{"a":"}{"}}"#;
    for pieces in [
        &[r#"{"a":"#, r#"{"a":"}{"}}"#][..],
        &[r#"{"a":"#, r#"{"a":"#, r#""}{"}}"#],
        &[r#"{"a":"#, whole],
        &[whole, whole, whole],
        &[whole, r#"{"a":{"#, r#""a":"}{"}}"#],
        &[whole, "\n```"],
    ] {
        assert_eq!(of_pieces(pieces.iter().copied()), [(whole.to_owned(), Complete)], "{pieces:?}");
    }
    let unescaped = r#"{"a":"<p id="x}{"a">"}"#;
    assert_eq!(of_pieces([unescaped]), [(unescaped.to_owned(), Malformed)]);
}

#[test]
fn completeness_comes_from_the_json_and_the_finish_reason() {
    for (arguments, reason, ending) in [
        (r#"{"a":"b"#, "tool_calls", Cut),
        (r#"{"a":"b"}"#, "length", Complete),
        ("{}", "length", Cut),
        ("", "insufficient_system_resource", Cut),
        ("", "tool_calls", Complete),
        (r#"{"a":"<p id="x">"}"#, "tool_calls", Malformed),
    ] {
        let data =
            [piece(json!({"function": {"name": "f", "arguments": arguments}})), finish(reason)];
        assert_eq!(calls(&data)[0].2, ending, "{arguments} {reason}");
    }
}

#[test]
fn a_replayed_message_has_no_cut_arguments() {
    let (reader, events) =
        read(&[piece(json!({"id": "x", "function": {"name": "f", "arguments": "{\"a"}}))]);
    let call = json!({"id": "x", "type": "function", "function": {"name": "f", "arguments": "{}"}});
    assert_eq!(
        reader.chat_message(),
        json!({"role": "assistant", "content": "", "tool_calls": [call]})
    );
    assert_eq!(events.last(), Some(&StreamEvent::Finish { reason: None }));
}

#[test]
fn an_emoji_split_between_events_is_joined() {
    let half =
        |text: &str| piece(json!({"function": {"name": "f", "arguments": "@"}})).replace('@', text);
    assert_eq!(
        calls(&[half(r#"{\"a\":\"\ud83d"#), half(r#"\ude00\ud83d\ude00\\ud83d\"}"#)])[0].1,
        r#"{"a":"😀😀\ud83d"}"#
    );
}

#[test]
fn errors_inside_a_stream_are_reported() {
    for data in [
        r#"{"error":{"message":"busy"}}"#,
        r#"{"error":"busy"}"#,
        r#"{"type":"error","error":{"type":"overloaded_error","message":"busy"}}"#,
        r#"{"type":"error","message":"busy"}"#,
        r#"{"type":"error","errorText":"busy"}"#,
        r#"{"type":"response.failed","response":{"error":{"message":"busy"}}}"#,
    ] {
        assert_eq!(
            read(&[data.into()]).1[0],
            StreamEvent::Error { message: "busy".into() },
            "{data}"
        );
    }
    assert_eq!(read(&[r#"{"choices":[],"usage":{}}"#.into()]).1.len(), 1);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn joined_calls_and_repeating_pieces_give_the_same_calls(source in "[ -~图]{1,40}", size in 1..60usize, gap in "[ ,]?") {
        let [one, two] = ["A", "B"].map(|title| json!({"title": title, "widget_code": source}).to_string());
        let characters: Vec<char> = format!("{one}{gap}{two}").chars().collect();
        let joined: Vec<String> = characters.chunks(size).map(String::from_iter).collect();
        prop_assert_eq!(of_pieces(joined.iter().map(|it| &**it)), [(one.clone(), Complete), (two, Complete)]);
        let ends = one.char_indices().map(|(at, _)| at).step_by(size).chain([one.len()]);
        prop_assert_eq!(of_pieces(ends.map(|end| &one[..end])), [(one.clone(), Complete)]);
    }

    #[test]
    fn any_split_gives_the_same_call_and_any_prefix_is_cut(source in "\\PC{1,40}", size in 1..9usize, kept in 0..100usize) {
        let whole = json!({"widget_code": source}).to_string();
        let characters: Vec<char> = whole.chars().collect();
        let data: Vec<_> = characters.chunks(size).map(|chunk| piece(json!({"index": 0, "function": {"name": "f", "arguments": String::from_iter(chunk)}}))).collect();
        prop_assert_eq!(calls(&data), [("f".to_owned(), whole, Complete)]);
        let prefix = &data[..1 + kept % (data.len() - 1)];
        prop_assert_eq!(calls(prefix)[0].2, Cut);
    }
}
