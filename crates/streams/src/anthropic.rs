//! Anthropic Messages.

use crate::fields::text;
use crate::reply::Reply;
use serde_json::Value;

pub fn read(reply: &mut Reply, kind: &str, event: &Value) {
    let (block, delta) = (&event["content_block"], &event["delta"]);
    let key = event["index"].to_string();
    match (kind, reply.find(&key)) {
        ("content_block_start", _) if block["type"] == "tool_use" => {
            let index = reply.open(&key, text(&block["id"]), text(&block["name"]));
            // It is `{}` unless a gateway sends the call whole.
            if block["input"].as_object().is_some_and(|input| !input.is_empty()) {
                reply.extend(index, &block["input"].to_string());
            }
        }
        ("content_block_start", _) => reply.say(text(&block["text"])),
        ("content_block_delta", Some(index)) => reply.extend(index, text(&delta["partial_json"])),
        ("content_block_delta", None) => {
            reply.think(text(&delta["thinking"]));
            reply.say(text(&delta["text"]));
        }
        ("content_block_stop", Some(index)) => reply.close(index),
        ("message_delta", _) => reply.reason = delta["stop_reason"].as_str().map(String::from),
        _ => {}
    }
}
