//! Reads dsh's stored events.

use inlay_core::arguments::Arguments;
use inlay_host::{Event, Tool, cut_note};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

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

/// A cut call is in the step's last stream, but has no result. Earlier streams were retried.
pub fn cut_notes(step: &[Stored]) -> Vec<String> {
    let output = step.iter().rfind(|stored| {
        matches!(stored.r#type.as_str(), "assistant/message" | "assistant/attempt")
    });
    let records = output.and_then(|stored| stored.data["stream"].as_array()).into_iter().flatten();
    let mut calls = BTreeMap::new();
    for record in records.filter(|record| record["type"] == "tool-call-chunks") {
        let index = record["index"].as_u64();
        if let Some(tool) = record["name"].as_str().and_then(Tool::from_name) {
            calls.entry(index).or_insert((&record["id"], Arguments::new(tool)));
        }
        if let Some((_, arguments)) = calls.get_mut(&index) {
            record["args"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .for_each(|piece| arguments.push(piece));
        }
    }
    let has_result =
        |id: &Value| step.iter().any(|stored| stored.data["message"]["toolCallId"] == *id);
    let cut = calls.values().filter(|(id, _)| !has_result(id));
    cut.map(|(_, arguments)| cut_note(arguments.title(), arguments.source().bytes())).collect()
}
