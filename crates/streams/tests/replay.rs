//! What goes back to a server is what it sent, and nothing else.

use inlay_core::limits::{CALLS_PER_REPLY, REPLY_BYTES};
use inlay_streams::{Provider, Reader, StreamEvent};
use serde_json::{Value, json};

macro_rules! wire {
    ($name:literal) => {
        read(
            include_str!(concat!("../../../tests/inputs/wires/", $name, ".sse"))
                .lines()
                .filter_map(|line| line.strip_prefix("data: ")),
        )
    };
}

fn read(data: impl IntoIterator<Item = impl ToString>) -> (Reader, Vec<StreamEvent>) {
    let mut reader = Reader::default();
    let mut events: Vec<_> = data.into_iter().flat_map(|it| reader.push(&it.to_string())).collect();
    events.extend(reader.end());
    (reader, events)
}

fn chat(deltas: &[Value]) -> Value {
    read(deltas.iter().map(|delta| json!({"choices": [{"delta": delta}]}))).0.chat_message()
}

#[test]
fn reasoning_goes_back_under_the_key_that_it_came_in() {
    let said = json!({"content": "Hi"});
    for (delta, more) in [
        (json!({}), json!({})),
        (json!({"reasoning": null}), json!({})),
        (json!({"reasoning": "hm"}), json!({"reasoning": "hm"})),
        (json!({"reasoning_content": null}), json!({"reasoning_content": ""})),
        (json!({"reasoning_content": "hm", "reasoning": "hm"}), json!({"reasoning_content": "hm"})),
    ] {
        let mut expected = more;
        (expected["role"], expected["content"]) = ("assistant".into(), "Hi".into());
        assert_eq!(chat(&[delta, said.clone()]), expected);
    }
    assert_eq!(wire!("vllm-reasoning").0.chat_message()["reasoning"], "hm");
}

#[test]
fn signatures_go_back_whole() {
    let call = &wire!("gemini-signature").0.chat_message()["tool_calls"][0];
    assert_eq!(call["extra_content"], json!({"google": {"thought_signature": "SIG"}}));

    let detail = |detail: Value| json!({"reasoning_details": [detail]});
    let sealed = json!({"type": "reasoning.encrypted", "index": 0, "data": "x"});
    let message = chat(&[
        detail(json!({"type": "reasoning.text", "index": 0, "text": "a", "signature": ""})),
        detail(json!({"type": "reasoning.text", "index": 0, "text": "b"})),
        detail(json!({"type": "reasoning.text", "index": 0, "signature": "S", "format": "f"})),
        detail(sealed.clone()),
        detail(sealed.clone()),
    ]);
    let text = json!({"type": "reasoning.text", "index": 0, "text": "ab", "signature": "S", "format": "f"});
    assert_eq!(message["reasoning_details"], json!([text, sealed, sealed]));
}

#[test]
fn nothing_that_a_server_says_is_lost() {
    let (mistral, _) = wire!("mistral-content-array");
    assert_eq!(mistral.text(), "Do not take both.");
    assert_eq!(mistral.chat_message()["content"][0]["thinking"][0]["text"], "hm.");
    assert_eq!(wire!("openai-refusal").0.text(), "I can't help with that.");
    assert!(
        wire!("groq-x-error").1.contains(&StreamEvent::Error { message: "over_capacity".into() })
    );
    assert_eq!(
        wire!("raw-newline-arguments").0.chat_message()["tool_calls"][0]["function"]["arguments"],
        r#"{"title":"T","widget_code":"<p>a\nb</p>"}"#
    );
}

#[test]
fn a_step_that_is_reset_leaves_nothing() {
    let (reader, events) = wire!("ai-reset-step");
    let message = reader.chat_message();
    assert_eq!(message["content"], "Second try.");
    assert_eq!(message["tool_calls"].as_array().map(Vec::len), Some(1));
    assert!(events.contains(&StreamEvent::Reset { text_length: 0, first_call: 0 }));
}

#[test]
fn a_cut_reply_replays_nothing_that_the_api_refuses() {
    let start = |index: u8, block: Value| json!({"type": "content_block_start", "index": index, "content_block": block});
    let (reader, _) = read([
        start(0, json!({"type": "redacted_thinking", "data": "x"})),
        start(1, json!({"type": "text", "text": "\n"})),
        start(2, json!({"type": "tool_use", "id": "t", "name": "f", "input": {}})),
        json!({"type": "content_block_delta", "index": 2, "delta": {"partial_json": "{\"a"}}),
        start(3, json!({"type": "thinking", "thinking": "unsigned"})),
    ]);
    let call = json!({"type": "tool_use", "id": "t", "name": "f", "input": {}});
    assert_eq!(
        reader.replay(Provider::Anthropic)[0]["content"],
        json!([{"type": "redacted_thinking", "data": "x"}, call])
    );
    let thought =
        json!({"type": "response.output_item.done", "item": {"type": "reasoning", "id": "r"}});
    assert!(read([thought]).0.replay(Provider::OpenaiResponses).is_empty());
}

#[test]
fn a_server_that_ignores_stream_is_read_whole() {
    let text = |kind: &str| json!([{"type": kind, "text": "Hi"}]);
    for body in [
        json!({"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}]}),
        json!({"type": "message", "content": text("text"), "stop_reason": "end_turn"}),
        json!({"object": "response", "status": "completed", "output": [{"type": "message", "id": "m", "content": text("output_text")}]}),
    ] {
        let (reader, _) = read([&body]);
        assert!(reader.text() == "Hi" && reader.reason().is_some(), "{body}");
    }
}

#[test]
fn an_endless_reply_of_any_kind_ends_at_a_stated_limit() {
    let long = "x".repeat(1 << 16);
    let call = |call: Value| json!({"choices": [{"delta": {"tool_calls": [call]}}]});
    let kinds: [&dyn Fn(usize) -> Value; 6] = [
        &|_| json!({"choices": [{"delta": {"content": long}}]}),
        &|_| json!({"choices": [{"delta": {"reasoning_details": [{"type": "reasoning.encrypted", "data": long}]}}]}),
        &|_| call(json!({"index": 0, "function": {"name": "f", "arguments": long}})),
        &|index| call(json!({"index": index, "function": {"name": "f"}})),
        &|index| json!({"type": "content_block_start", "index": index, "content_block": {"type": "other", "data": long}}),
        &|_| json!({"type": "reasoning-delta", "delta": long}),
    ];
    for event in kinds {
        let (reader, events) = read((0..CALLS_PER_REPLY.max(REPLY_BYTES >> 16) + 2).map(event));
        let is_limit = |event: &&StreamEvent| matches!(event, StreamEvent::Error { message } if message.contains("limit of"));
        assert!(reader.is_over() && reader.text().len() <= REPLY_BYTES);
        assert_eq!(events.iter().filter(is_limit).count(), 1);
    }
}
