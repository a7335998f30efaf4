//! Thinking that a provider will not take back.
//!
//! Claude binds each thinking block to the prompt, tools and messages before it, and OpenAI seals its
//! reasoning to an account. So a new release, a new tool or a trimmed history can have a chat refused.

use serde_json::Value;

/// Whether a request failed for the thinking that it sent back.
pub fn is_refusal_of_thinking(error: &str) -> bool {
    let error = error.to_lowercase().replace('_', " ");
    let has = |words: &str| error.contains(words);
    (has("thinking") && has("block") && (has("signature") || has("modified") || has("bound")))
        || has("encrypted content")
        || (has("'rs ") && (has("not found") || has("without its required")))
}

/// Removes it from the first `count` messages, in any of the three forms.
pub(crate) fn remove(messages: &mut Vec<Value>, count: usize) {
    let rest = messages.split_off(count.min(messages.len()));
    messages.retain_mut(|message| {
        let is_reasoning = message["type"] == "reasoning";
        let Some(fields) = message.as_object_mut().filter(|_| !is_reasoning) else { return false };
        // An item with an id is refused without the reasoning that came before it.
        fields.shift_remove("id");
        fields.shift_remove("reasoning_details");
        let Some(blocks) = fields.get_mut("content").and_then(Value::as_array_mut) else {
            return true;
        };
        blocks.retain(|block| !block["type"].as_str().is_some_and(|it| it.ends_with("thinking")));
        !blocks.is_empty()
    });
    messages.extend(rest);
}
