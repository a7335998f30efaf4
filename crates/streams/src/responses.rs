//! OpenAI Responses. Deltas name an item, but a result must quote the item's `call_id`.

use crate::fields::text;
use crate::reply::{Part, Reply};
use inlay_core::provider::Provider;
use serde_json::{Value, json};

pub fn read(reply: &mut Reply, kind: &str, event: &Value) {
    reply.wire = Some(Provider::OpenaiResponses);
    let (item, response) = (&event["item"], &event["response"]);
    match (kind.trim_start_matches("response."), reply.find(text(&event["item_id"]))) {
        ("output_text.delta" | "refusal.delta", _) => reply.say(text(&event["delta"])),
        ("reasoning_text.delta" | "reasoning_summary_text.delta", _) => {
            reply.think(text(&event["delta"]));
        }
        // The SDK's helper goes on writing into this item, so its text is left for the deltas.
        ("output_item.added", _) => _ = add(reply, item),
        ("output_item.done", _) => complete(reply, item),
        ("function_call_arguments.delta", Some(index)) => {
            reply.extend(index, text(&event["delta"]))
        }
        ("function_call_arguments.done", Some(index)) => {
            reply.restate(index, text(&event["arguments"]));
            reply.close(index);
        }
        (status @ ("completed" | "incomplete" | "failed"), _) => finish(reply, status, response),
        _ => {}
    }
}

/// The last event, or all that a server sends if it ignores `stream`.
pub fn finish(reply: &mut Reply, status: &str, response: &Value) {
    reply.wire = Some(Provider::OpenaiResponses);
    for item in response["output"].as_array().into_iter().flatten() {
        // Some gateways give an item another id each time that they mention it.
        if position(reply, item).is_some() || reply.is_whole_body {
            complete(reply, item);
        }
    }
    match response["incomplete_details"]["reason"].as_str() {
        _ if status == "failed" => reply.fail(&response["error"]),
        reason => reply.reason = Some(reason.unwrap_or(status).to_owned()),
    }
}

fn position(reply: &Reply, item: &Value) -> Option<usize> {
    let is_same = |part: &Part| {
        part.sent["type"] == item["type"]
            && (part.sent["id"] == item["id"]
                || (part.call.is_some() && part.sent["call_id"] == item["call_id"]))
    };
    reply.parts.iter().rposition(is_same)
}

fn add(reply: &mut Reply, item: &Value) -> Option<usize> {
    if item["type"] == "function_call" {
        reply.open(text(&item["id"]), text(&item["call_id"]), text(&item["name"]), item.clone())?;
    } else {
        reply.begin(item);
    }
    position(reply, item)
}

fn complete(reply: &mut Reply, item: &Value) {
    let is_being_said = |part: &Part| item["type"] == "message" && !part.text.is_empty();
    let last = || {
        reply.parts.len().checked_sub(1).filter(|_| reply.parts.last().is_some_and(is_being_said))
    };
    let known = position(reply, item).or_else(|| last().filter(|_| !reply.is_whole_body));
    let Some(at) = known.or_else(|| add(reply, item)) else { return };
    let is_last = at + 1 == reply.parts.len();
    let Some(part) = reply.parts.get_mut(at) else { return };
    let (call, is_unsaid) = (part.call, part.text.is_empty() && is_last);
    let before = std::mem::replace(&mut part.sent, item.clone());
    if let Some(index) = call {
        reply.restate(index, text(&item["arguments"]));
        reply.close(index);
    } else if item["type"] != "message" {
        reply.has_room(item.to_string().len().saturating_sub(before.to_string().len()));
    } else if is_unsaid {
        for content in item["content"].as_array().into_iter().flatten() {
            reply.say(text(content.get("text").unwrap_or(&content["refusal"])));
        }
    }
}

pub fn replay(reply: &Reply) -> Vec<Value> {
    let item = |part: &Part| {
        let mut sent = reply.sent(part, Provider::OpenaiResponses).clone();
        if let Some(call) = part.call.and_then(|index| reply.calls.get(index)) {
            let mut item = json!({"type": "function_call", "call_id": call.id, "name": call.name});
            item["arguments"] = call.replayed_arguments().into();
            if sent["id"].is_string() {
                item["id"] = sent["id"].take();
            }
            return Some(item);
        }
        match text(&sent["type"]) {
            "" | "message" if part.text.is_empty() => None,
            "" => Some(json!({"role": "assistant", "content": part.text})),
            "message" if sent["status"] == "in_progress" || sent["content"][0].is_null() => {
                sent["content"] =
                    json!([{"type": "output_text", "text": part.text, "annotations": []}]);
                sent["status"] = "incomplete".into();
                Some(sent)
            }
            _ => Some(sent),
        }
    };
    let mut items: Vec<Value> = reply.parts.iter().filter_map(item).collect();
    // The API refuses reasoning without the item that followed it.
    while items.pop_if(|item| item["type"] == "reasoning").is_some() {}
    items
}
