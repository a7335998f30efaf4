//! The messages that we write, in each provider's form.

use crate::effect::{Answer, Message};
use crate::setup::Setup;
use inlay_host::{Note, Provider, Shown, StoredNote, StoredOutcome, StoredSource, released};
use inlay_streams::{Call, Ending, Reader};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The key of [`Ours`]. No request has it.
pub const OURS: &str = "inlay";

/// What a message or a result holds so that it can be reopened. The model never gets it.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Ours {
    /// On a result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<StoredOutcome>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<StoredSource>,
    /// The call's argument text, if the history has `{}` in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cut: bool,
    /// On a message in the user's role that Inlay wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<StoredNote>,
    /// On a follow-up or "Fix this".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<Shown>,
    /// On a message of the user's that reads like one of Inlay's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_said: bool,
    /// On a reply: how many bytes of its text came before each call.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub calls_at: Vec<usize>,
    /// On a reply: the provider refused the thinking before it, which has been left out ever since.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub drops_thinking: bool,
    /// On the system message: Inlay's part of it, which follows the app's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
}

impl Ours {
    pub fn of(message: &Value) -> Self {
        Self::deserialize(&message[OURS]).unwrap_or_default()
    }

    pub fn on(self, mut message: Value) -> Value {
        message[OURS] = json!(self);
        message
    }
}

fn in_user_role(text: &str) -> Value {
    json!({"role": "user", "content": text})
}

pub fn system(setup: &Setup) -> Value {
    let ours = Ours { prompt: Some(setup.our_prompt().to_owned()), ..Ours::default() };
    ours.on(json!({"role": "system", "content": setup.prompt()}))
}

/// The user's message, or a widget's follow-up. A history in an earlier format knows Inlay's own
/// messages only by their wording, so one that merely has such wording is marked.
pub fn said(Message { text, shown, .. }: &Message) -> Value {
    let reads_like_ours = released::note(text).is_some() || released::shown(text).is_some();
    match shown {
        Some(_) => Ours { shown: shown.clone(), ..Ours::default() }.on(in_user_role(text)),
        None if reads_like_ours => Ours { is_said: true, ..Ours::default() }.on(in_user_role(text)),
        None => in_user_role(text),
    }
}

pub fn note(Note { text, stored }: Note) -> Value {
    Ours { note: Some(stored), ..Ours::default() }.on(in_user_role(&text))
}

/// A fenced block is no call, so its result is a message.
pub fn fenced_result(text: &str, answer: &Answer) -> Value {
    Ours { outcome: Some(answer.outcome()), ..Ours::default() }.on(in_user_role(text))
}

pub fn reply(provider: Provider, reader: &Reader) -> Vec<Value> {
    let (mut messages, offsets) = (reader.replay(provider), reader.call_offsets());
    let has_text_after =
        |offset: &usize| reader.text().get(*offset..).is_some_and(|text| !text.trim().is_empty());
    // This form keeps text and calls apart, which would lose their order.
    if let (Provider::Openai, Some(message)) = (provider, messages.first_mut())
        && offsets.first().is_some_and(has_text_after)
    {
        *message = Ours { calls_at: offsets, ..Ours::default() }.on(message.take());
    }
    messages
}

pub fn results(provider: Provider, answers: &[(&Call, &Answer)]) -> Vec<Value> {
    let result = |(call, answer): &(&Call, &Answer)| {
        let Answer { text, is_error, sources, .. } = answer;
        let result = match provider {
            Provider::Openai => json!({"role": "tool", "tool_call_id": call.id, "content": text}),
            Provider::OpenaiResponses => {
                json!({"type": "function_call_output", "call_id": call.id, "output": text})
            }
            Provider::Anthropic => {
                json!({"type": "tool_result", "tool_use_id": call.id, "content": text, "is_error": is_error})
            }
        };
        let mut ours =
            Ours { outcome: Some(answer.outcome()), sources: sources.clone(), ..Ours::default() };
        // These are replayed as `{}`, which would lose the picture.
        if inlay_host::is_own_tool(&call.name) && call.strict_arguments().is_none() {
            (ours.arguments, ours.cut) =
                (Some(call.arguments.clone()), call.ending == Some(Ending::Cut));
        }
        ours.on(result)
    };
    let results: Vec<Value> = answers.iter().map(result).collect();
    match provider {
        Provider::Anthropic if !results.is_empty() => {
            vec![json!({"role": "user", "content": results})]
        }
        _ => results,
    }
}
