//! Anthropic Messages.

use crate::fields::{append, text};
use crate::reply::{Part, Reply};
use inlay_core::provider::Provider;
use serde_json::{Value, json};

pub fn read(reply: &mut Reply, kind: &str, event: &Value) {
    reply.wire = Some(Provider::Anthropic);
    let (key, delta) = (event["index"].to_string(), &event["delta"]);
    match (kind, reply.find(&key)) {
        ("content_block_start", _) => start(reply, &key, &event["content_block"]),
        ("content_block_delta", Some(index)) => reply.extend(index, text(&delta["partial_json"])),
        ("content_block_delta", None) => grow(reply, delta),
        ("content_block_stop", Some(index)) => reply.close(index),
        ("message_delta", _) if delta["stop_reason"].is_string() => {
            reply.reason = Some(text(&delta["stop_reason"]).to_owned())
        }
        // A server that ignores `stream` answers with a whole message.
        ("message", _) => {
            for (index, block) in event["content"].as_array().into_iter().flatten().enumerate() {
                start(reply, &index.to_string(), block);
            }
            reply.reason = event["stop_reason"].as_str().map(String::from);
        }
        _ => {}
    }
}

fn start(reply: &mut Reply, key: &str, block: &Value) {
    if block["type"] != "tool_use" {
        reply.begin(block);
        reply.think(text(&block["thinking"]));
        reply.say(text(&block["text"]));
    } else if let Some(index) = reply.open(key, text(&block["id"]), text(&block["name"]), block.clone())
        // It is `{}` unless a gateway sends the call whole.
        && block["input"].as_object().is_some_and(|input| !input.is_empty())
    {
        reply.extend(index, &block["input"].to_string());
    }
}

fn grow(reply: &mut Reply, delta: &Value) {
    reply.say(text(&delta["text"]));
    let thinking = reply.think(text(&delta["thinking"]));
    // Only a tool that the server runs itself has its input here.
    let (signature, input) = (text(&delta["signature"]), text(&delta["partial_json"]));
    let fits = reply.has_room(signature.len() + input.len());
    if let Some(Part { sent, .. }) = reply.parts.last_mut().filter(|_| fits) {
        for (key, piece) in [("thinking", &*thinking), ("signature", signature), ("json", input)] {
            append(sent, key, piece);
        }
    }
}

pub fn replay(reply: &Reply) -> Vec<Value> {
    let block = |part: &Part| {
        let mut sent = reply.sent(part, Provider::Anthropic).clone();
        let parsed = |json: &str| serde_json::from_str(json).unwrap_or(json!({}));
        if let Some(call) = part.call.and_then(|index| reply.calls.get(index)) {
            let input = parsed(&call.replayed_arguments());
            return Some(
                json!({"type": "tool_use", "id": call.id, "name": call.name, "input": input}),
            );
        }
        if let Some(input) = sent.as_object_mut().and_then(|block| block.shift_remove("json")) {
            sent["input"] = parsed(text(&input));
        }
        // The API refuses blank text, and thinking whose signature never came.
        match text(&sent["type"]) {
            "" | "text" if part.text.trim().is_empty() => None,
            "" | "text" => Some(json!({"type": "text", "text": part.text})),
            "thinking" if text(&sent["signature"]).is_empty() => None,
            _ => Some(sent),
        }
    };
    let mut content: Vec<Value> = reply.parts.iter().filter_map(block).collect();
    // It also refuses a message that ends in thinking.
    while content.pop_if(|block| text(&block["type"]).ends_with("thinking")).is_some() {}
    Vec::from_iter((!content.is_empty()).then(|| json!({"role": "assistant", "content": content})))
}
