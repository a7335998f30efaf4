//! The messages that we write, in each provider's form.

use crate::effect::Answer;
use inlay_host::Provider;
use inlay_streams::{Call, Ending, Reader};
use serde_json::{Value, json};

/// The key of what a reopened card needs and the model must not get. No request has it.
pub const OURS: &str = "inlay";

pub fn user(text: &str) -> Value {
    json!({"role": "user", "content": text})
}

pub fn reply(provider: Provider, reader: &Reader) -> Vec<Value> {
    let (mut messages, offsets) = (reader.replay(provider), reader.call_offsets());
    let has_text_after =
        |offset: &usize| reader.text().get(*offset..).is_some_and(|text| !text.trim().is_empty());
    // This form keeps text and calls apart, which would lose their order.
    if let (Provider::Openai, Some(message)) = (provider, messages.first_mut())
        && offsets.first().is_some_and(has_text_after)
    {
        message[OURS] = json!({"callsAt": offsets});
    }
    messages
}

pub fn results(provider: Provider, answers: &[(&Call, &Answer)]) -> Vec<Value> {
    let result = |(call, Answer { text, is_error, sources, .. }): &(&Call, &Answer)| {
        let mut result = match provider {
            Provider::Openai => json!({"role": "tool", "tool_call_id": call.id, "content": text}),
            Provider::OpenaiResponses => {
                json!({"type": "function_call_output", "call_id": call.id, "output": text})
            }
            Provider::Anthropic => {
                json!({"type": "tool_result", "tool_use_id": call.id, "content": text, "is_error": is_error})
            }
        };
        // These are replayed as `{}`, which would lose the picture.
        if inlay_host::is_own_tool(&call.name) && call.strict_arguments().is_none() {
            result[OURS] =
                json!({"arguments": call.arguments, "cut": call.ending == Some(Ending::Cut)});
        }
        if !sources.is_empty() {
            result[OURS] = json!({"sources": sources});
        }
        result
    };
    let results: Vec<Value> = answers.iter().map(result).collect();
    match provider {
        Provider::Anthropic if !results.is_empty() => {
            vec![json!({"role": "user", "content": results})]
        }
        _ => results,
    }
}
