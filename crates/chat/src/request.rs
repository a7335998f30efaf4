//! A request's body. The history holds only what was said; what a server needs besides is added here.

use crate::forms::OURS;
use crate::setup::Setup;
use crate::thinking;
use inlay_host::{Provider, offer};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

/// Anthropic requires a figure. Every current model allows this one, and it fits a long widget.
const MAX_TOKENS: u32 = 32_000;
const REASONING: &str = "reasoning_content";

#[derive(Default, Serialize)]
struct Body {
    #[serde(skip_serializing_if = "Option::is_none")]
    system: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tools: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_tokens: Option<u32>,
    stream: bool,
}

pub fn body(setup: &Setup, mut messages: Vec<Value>) -> String {
    let refused = messages.iter().rposition(|message| message[OURS]["dropsThinking"] == true);
    thinking::remove(&mut messages, refused.unwrap_or_default());
    messages.iter_mut().for_each(remove_ours);
    remove_first_results(&mut messages);
    if setup.fences {
        messages = alternating(messages);
    }
    let of_host = setup.host_tools.iter().filter(|_| !setup.fences).cloned();
    let of_app = setup.tools.iter().filter_map(|tool| {
        to_raw_value(&offer(setup.provider, &tool.name, &tool.description, &tool.parameters)).ok()
    });
    let common = Body { tools: of_host.chain(of_app).collect(), stream: true, ..Body::default() };
    let prompt = Some(setup.prompt());
    let body = match setup.provider {
        Provider::Openai => {
            Body { messages: Some(with_reasoning(with_replies_to_results(messages))), ..common }
        }
        Provider::OpenaiResponses => Body { instructions: prompt, input: Some(messages), ..common },
        Provider::Anthropic => Body {
            system: prompt,
            messages: Some(messages),
            max_tokens: Some(MAX_TOKENS),
            ..common
        },
    };
    serde_json::to_string(&body).unwrap_or_default()
}

fn remove_ours(message: &mut Value) {
    let Some(message) = message.as_object_mut() else { return };
    message.shift_remove(OURS);
    let blocks = message.get_mut("content").and_then(Value::as_array_mut);
    blocks.into_iter().flatten().for_each(remove_ours);
}

/// An app that drops old messages may cut between a call and its result, which providers refuse.
fn remove_first_results(messages: &mut Vec<Value>) {
    let is_result = |message: &&Value| {
        message["role"] == "tool"
            || message["type"] == "function_call_output"
            || message["content"][0]["type"] == "tool_result"
    };
    let start = messages.iter().take_while(|message| message["role"] == "system").count();
    let count = messages.iter().skip(start).take_while(is_result).count();
    messages.drain(start..start + count);
}

/// The chat templates of many models with no tools refuse two user messages in a row.
fn alternating(mut messages: Vec<Value>) -> Vec<Value> {
    messages.dedup_by(|later, earlier| {
        let both_the_user = later["role"] == "user" && earlier["role"] == "user";
        match (earlier.get_mut("content"), later["content"].as_str()) {
            (Some(Value::String(text)), Some(more)) if both_the_user => {
                text.extend(["\n\n", more]);
                true
            }
            _ => false,
        }
    });
    messages
}

/// Mistral's models refuse a user message straight after a tool result, as Stop or a failure leaves
/// it. Their servers are known by their call ids, which must be nine letters and digits.
fn with_replies_to_results(messages: Vec<Value>) -> Vec<Value> {
    let is_mistral =
        |id: &str| id.len() == 9 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let mut replied: Vec<Value> = Vec::with_capacity(messages.len());
    for message in messages {
        let last_call = replied.last().and_then(|last| last["tool_call_id"].as_str());
        if message["role"] == "user" && last_call.is_some_and(is_mistral) {
            replied.push(json!({"role": "assistant", "content": "(no reply)"}));
        }
        replied.push(message);
    }
    replied
}

/// A server that has used DeepSeek's key wants it on every assistant message.
fn with_reasoning(mut messages: Vec<Value>) -> Vec<Value> {
    if messages.iter().any(|message| message.get(REASONING).is_some()) {
        for message in messages.iter_mut().filter(|message| message["role"] == "assistant") {
            message[REASONING] = message.get(REASONING).cloned().unwrap_or("".into());
        }
    }
    messages
}
