//! Reads dsh's stored events.

use inlay_host::Event;
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stored {
    r#type: String,
    pub seq: u64,
    #[serde(default)]
    data: Value,
    #[serde(default)]
    surface_op: Value,
    #[serde(default)]
    source_event_seqs: Vec<u64>,
}

impl Stored {
    /// The text of a message, if that is what this is.
    pub fn message(&self) -> Option<&str> {
        self.data["content"][0]["text"].as_str().filter(|_| self.r#type == "user/message")
    }

    pub fn event(&self) -> Option<Event> {
        let data = &self.data;
        let text = |value: &Value| value.as_str().map(String::from);
        let (turn, step) = (data["turn"].as_u64()?, data["step"].as_u64()?);
        match self.r#type.as_str() {
            "tool/call" => Some(Event::Call {
                turn,
                step,
                call_id: text(&data["callId"])?,
                name: text(&data["name"])?,
                arguments: text(&data["arguments"])?,
            }),
            "tool/result" => Some(Event::Result {
                turn,
                step,
                call_id: text(&data["message"]["toolCallId"])?,
                appended: self.surface_op == "append",
                is_error: data["message"]["isError"] == true || !data["error"].is_null(),
                source_seqs: self.source_event_seqs.clone(),
                kind: Deserialize::deserialize(&data["meta"]["kind"]).ok(),
            }),
            _ => None,
        }
    }
}
