//! OpenAI Responses. Deltas name an item, but a result must quote the item's `call_id`.

use crate::fields::text;
use crate::reply::Reply;
use serde_json::Value;

pub fn read(reply: &mut Reply, kind: &str, event: &Value) {
    let (item, response) = (&event["item"], &event["response"]);
    let key = text(event.get("item_id").unwrap_or(&item["id"]));
    match (kind.trim_start_matches("response."), reply.find(key)) {
        ("output_text.delta" | "refusal.delta", _) => reply.say(text(&event["delta"])),
        ("reasoning_text.delta" | "reasoning_summary_text.delta", _) => {
            reply.think(text(&event["delta"]))
        }
        (stage @ ("output_item.added" | "output_item.done"), known)
            if item["type"] == "function_call" =>
        {
            let index = known
                .unwrap_or_else(|| reply.open(key, text(&item["call_id"]), text(&item["name"])));
            reply.restate(index, text(&item["arguments"]));
            if stage == "output_item.done" {
                reply.close(index);
            }
        }
        ("function_call_arguments.delta", Some(index)) => {
            reply.extend(index, text(&event["delta"]))
        }
        ("function_call_arguments.done", Some(index)) => {
            reply.restate(index, text(&event["arguments"]));
            reply.close(index);
        }
        ("completed", _) => reply.reason = Some("completed".to_owned()),
        ("incomplete", _) => {
            reply.reason = Some(
                response["incomplete_details"]["reason"]
                    .as_str()
                    .unwrap_or("incomplete")
                    .to_owned(),
            );
        }
        ("failed", _) => reply.fail(&response["error"]),
        _ => {}
    }
}
