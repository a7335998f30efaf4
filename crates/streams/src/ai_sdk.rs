//! The AI SDK's UI message stream.

use crate::fields::{json_text, text};
use crate::reply::Reply;
use serde_json::Value;

pub fn read(reply: &mut Reply, kind: &str, event: &Value) {
    let id = text(&event["toolCallId"]);
    let mut known = reply.find(id);
    // A call that was not streamed has no start, and a later step may use an id again.
    if kind == "tool-input-start" || (known.is_none() && kind.starts_with("tool-input-")) {
        known = reply.open(id, id, text(&event["toolName"]), Value::Null);
    }
    match (kind, known) {
        ("text-delta", _) => reply.say(text(&event["delta"])),
        ("reasoning-delta", _) => _ = reply.think(text(&event["delta"])),
        ("start-step", _) => reply.start_step(),
        ("reset-step", _) => reply.reset_step(),
        ("tool-input-delta", Some(index)) => reply.extend(index, text(&event["inputTextDelta"])),
        ("tool-input-available" | "tool-input-error", Some(index)) => {
            reply.restate(index, &json_text(&event["input"]));
            reply.close(index);
            // Some releases of the SDK follow this with an output error, and some do not.
            if kind == "tool-input-error" {
                reply.answer(index, true, json_text(&event["errorText"]));
            }
        }
        ("tool-output-available", Some(index)) if event["preliminary"] != true => {
            result(reply, index, false, json_text(&event["output"]));
        }
        ("tool-output-error", Some(index)) => {
            result(reply, index, true, json_text(&event["errorText"]))
        }
        ("tool-output-denied", Some(index)) => {
            result(reply, index, true, "The call was denied.".to_owned())
        }
        ("finish", _) => {
            reply.reason = Some(event["finishReason"].as_str().unwrap_or("stop").to_owned())
        }
        ("abort", _) => reply.reason = Some("abort".to_owned()),
        _ => {}
    }
}

fn result(reply: &mut Reply, index: usize, is_error: bool, text: String) {
    // A call that the server ran was not cut, even if it had no arguments.
    let reason = reply.reason.replace("tool-calls".to_owned());
    reply.end(index);
    reply.reason = reason;
    reply.answer(index, is_error, text);
}
