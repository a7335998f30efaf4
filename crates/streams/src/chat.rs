//! Chat Completions, as OpenAI, DeepSeek, Ollama, llama.cpp and vLLM each send it.

use crate::fields::{json_text, text};
use crate::reply::{Call, Reply};
use serde_json::{Value, json};

pub fn read(reply: &mut Reply, event: &Value) {
    if !event["error"].is_null() {
        return reply.fail(&event["error"]);
    }
    let choice = &event["choices"][0];
    // Only the first of several alternatives is the reply.
    if choice["index"].as_u64().is_some_and(|index| index > 0) {
        return;
    }
    // A server that ignores `stream` answers with a whole message.
    let delta = choice.get("delta").unwrap_or(&choice["message"]);
    reply.think(text(
        delta.get("reasoning_content").filter(|v| v.is_string()).unwrap_or(&delta["reasoning"]),
    ));
    reply.say(text(&delta["content"]));
    for piece in delta["tool_calls"].as_array().into_iter().flatten() {
        read_call(reply, piece, &piece["function"]);
    }
    if delta["function_call"].is_object() {
        read_call(reply, &Value::Null, &delta["function_call"]);
    }
    if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
        reply.reason = Some(reason.to_owned());
    }
}

fn read_call(reply: &mut Reply, piece: &Value, function: &Value) {
    let (id, name, arguments) =
        (text(&piece["id"]), text(&function["name"]), json_text(&function["arguments"]));
    let (slot, by_id) =
        (format!("index {}", piece["index"]), format!("id {id} {}", piece["index"]));
    let is_next = |call: &Call| match id {
        // Ollama has sent whole calls with no id and the same index.
        "" => !name.is_empty() && arguments.starts_with('{') && is_whole(&call.arguments),
        id => !call.id.is_empty() && call.id != id && !name.is_empty(),
    };
    let same_id = reply.find(&by_id).filter(|_| !id.is_empty());
    let same_slot = reply.find(&slot).filter(|index| !reply.calls.get(*index).is_some_and(is_next));
    let index = same_id.or(same_slot).unwrap_or_else(|| reply.open(&slot, id, name));
    reply.name_as(&by_id, index);
    reply.identify(index, id, name);
    reply.extend(index, &arguments);
}

fn is_whole(arguments: &str) -> bool {
    arguments.trim_end().ends_with('}')
        && serde_json::from_str::<Value>(arguments).is_ok_and(|value| value.is_object())
}

/// DeepSeek answers 400 unless every assistant message has `reasoning_content`, even if empty.
/// llama.cpp answers 500 to every later turn once arguments that do not parse are in the history.
pub fn message(reply: &Reply) -> Value {
    let call = |call: &Call| {
        let arguments = if is_whole(&call.arguments) { &call.arguments } else { "{}" };
        json!({"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}})
    };
    let mut message =
        json!({"role": "assistant", "content": reply.text, "reasoning_content": reply.reasoning});
    if !reply.calls.is_empty() {
        message["tool_calls"] = reply.calls.iter().map(call).collect();
    }
    message
}
