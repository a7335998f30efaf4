//! Chat Completions, as OpenAI, DeepSeek, Ollama, llama.cpp and vLLM each send it.

use crate::call::Call;
use crate::fields::{append, json_text, text};
use crate::pieces::{Pieces, Read, is_whole};
use crate::reply::{Part, Reply};
use inlay_core::provider::Provider;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Where Gemini puts its thought signature, on a call or on the message.
const EXTRA: &str = "extra_content";

/// How this server writes a reply. Each refuses the others' spellings of reasoning, and most need their
/// own back.
#[derive(Debug, Default)]
pub struct Dialect {
    reasoning_key: Option<&'static str>,
    /// Mistral's, which is a chunk of `content`.
    has_thinking_chunks: bool,
    /// OpenRouter's.
    details: Vec<Value>,
    extra: Value,
    /// By each call's index in the reply.
    pieces: BTreeMap<usize, Pieces>,
}

pub fn read(reply: &mut Reply, dialect: &mut Dialect, event: &Value) {
    reply.wire = Some(Provider::Openai);
    let choice = &event["choices"][0];
    // Only the first of several alternatives is the reply.
    if choice["index"].as_u64().is_some_and(|index| index > 0) {
        return;
    }
    // A server that ignores `stream` answers with a whole message.
    let delta = choice.get("delta").unwrap_or(&choice["message"]);
    read_reasoning(reply, dialect, delta);
    read_content(reply, dialect, &delta["content"]);
    reply.say(text(&delta["refusal"]));
    for piece in delta["tool_calls"].as_array().into_iter().flatten() {
        read_call(reply, dialect, piece, &piece["function"]);
    }
    if delta["function_call"].is_object() {
        read_call(reply, dialect, &Value::Null, &delta["function_call"]);
    }
    if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
        reply.reason = Some(reason.to_owned());
    }
    let errors = [&event["error"], &choice["error"], &event["x_groq"]["error"]];
    errors
        .into_iter()
        .find(|error| !error.is_null())
        .into_iter()
        .for_each(|error| reply.fail(error));
}

fn read_reasoning(reply: &mut Reply, dialect: &mut Dialect, delta: &Value) {
    let keys = ["reasoning_content", "reasoning"];
    if let Some(key) = keys.into_iter().find(|key| !text(&delta[key]).is_empty()) {
        reply.think(text(&delta[key]));
        dialect.reasoning_key = Some(key);
    } else if delta.get("reasoning_content").is_some() {
        // DeepSeek answers 400 without it, even if it was empty.
        dialect.reasoning_key.get_or_insert("reasoning_content");
    }
    for detail in delta["reasoning_details"].as_array().into_iter().flatten() {
        add_detail(reply, &mut dialect.details, detail);
    }
    if !delta[EXTRA].is_null() {
        dialect.extra = delta[EXTRA].clone();
    }
}

/// A detail streams in pieces, and its signature holds only for the whole.
fn add_detail(reply: &mut Reply, details: &mut Vec<Value>, piece: &Value) {
    let is_continued = |last: &&mut Value| {
        last["type"] == piece["type"]
            && last["index"] == piece["index"]
            && piece["type"] != "reasoning.encrypted"
            && text(&last["signature"]).is_empty()
    };
    let Some(last) = details.last_mut().filter(is_continued).filter(|last| last.is_object()) else {
        return details.extend(reply.has_room(piece.to_string().len()).then(|| piece.clone()));
    };
    for (key, value) in piece.as_object().into_iter().flatten() {
        let is_text = matches!(key.as_str(), "text" | "summary" | "signature");
        if is_text && reply.has_room(text(value).len()) {
            append(last, key, text(value));
        } else if last.get(key).is_none() && reply.has_room(key.len() + value.to_string().len()) {
            last[key] = value.clone();
        }
    }
}

fn read_content(reply: &mut Reply, dialect: &mut Dialect, content: &Value) {
    reply.say(text(content));
    for chunk in content.as_array().into_iter().flatten() {
        let thoughts = chunk["thinking"].as_array().into_iter().flatten();
        for thought in thoughts.map(|thought| &thought["text"]).chain([&chunk["thinking"]]) {
            dialect.has_thinking_chunks |= !reply.think(text(thought)).is_empty();
        }
        [chunk, &chunk["text"], &chunk["refusal"]]
            .into_iter()
            .for_each(|said| reply.say(text(said)));
    }
}

fn read_call(reply: &mut Reply, dialect: &mut Dialect, piece: &Value, function: &Value) {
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
    let Some(index) = same_id.or(same_slot).or_else(|| reply.open(&slot, id, name, Value::Null))
    else {
        return;
    };
    if !piece[EXTRA].is_null()
        && reply.has_room(piece[EXTRA].to_string().len())
        && let Some(part) = reply.parts.iter_mut().rfind(|part| part.call == Some(index))
    {
        part.sent = json!({ EXTRA: piece[EXTRA] });
    }
    reply.identify(index, id, name);
    let (mut index, mut arguments) = (Some(index), Some(arguments.to_string()));
    while let Some((at, text)) = index.zip(arguments.take()) {
        reply.name_as(&by_id, at);
        let Read { own, next } = dialect.pieces.entry(at).or_default().push(&text);
        reply.extend(at, &own);
        // A piece's name is that of the call with which the piece begins.
        let name = if own.is_empty() { name } else { "" };
        index = next.as_ref().and_then(|_| open_joined(reply, at, &slot, name));
        arguments = next;
    }
}

/// Starts the call whose arguments have followed those of the call `before`.
fn open_joined(reply: &mut Reply, before: usize, slot: &str, name: &str) -> Option<usize> {
    let earlier = reply.calls.get(before)?.name.clone();
    let index = reply.open(slot, "", if name.is_empty() { &earlier } else { name }, Value::Null)?;
    reply.calls.get_mut(index)?.is_unnamed = name.is_empty();
    Some(index)
}

pub fn finish(reply: &mut Reply, dialect: &mut Dialect) {
    for (index, mut pieces) in std::mem::take(&mut dialect.pieces) {
        reply.extend(index, &pieces.finish());
    }
}

pub fn message(reply: &Reply, dialect: &Dialect) -> Value {
    let call = |part: &Part| {
        let call = reply.calls.get(part.call?)?;
        let function = json!({"name": call.name, "arguments": call.replayed_arguments()});
        let mut entry = json!({"id": call.id, "type": "function", "function": function});
        if let Some(extra) = reply.sent(part, Provider::Openai).get(EXTRA) {
            entry[EXTRA] = extra.clone();
        }
        Some(entry)
    };
    let said = reply.text();
    let mut message = json!({"role": "assistant", "content": said});
    if dialect.has_thinking_chunks {
        let chunk = |text: &str| json!({"type": "text", "text": text});
        let thinking = json!({"type": "thinking", "thinking": [chunk(&reply.reasoning)]});
        let said = (!said.is_empty()).then(|| chunk(&said));
        message["content"] = [thinking].into_iter().chain(said).collect();
    } else if let Some(key) = dialect.reasoning_key {
        message[key] = reply.reasoning.as_str().into();
    }
    let calls: Vec<Value> = reply.parts.iter().filter_map(call).collect();
    for (key, list) in [("reasoning_details", dialect.details.clone()), ("tool_calls", calls)] {
        if !list.is_empty() {
            message[key] = list.into();
        }
    }
    if !dialect.extra.is_null() {
        message[EXTRA] = dialect.extra.clone();
    }
    message
}
