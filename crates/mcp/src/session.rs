//! One client's widgets.

use crate::mounting::Mounting;
use crate::request::{Measurement, WidgetRequest};
use inlay_core::limits::{MCP_GUIDED_MS, MCP_WIDGETS};
use inlay_host::{
    Call, Code, Config, Conversation, Delivery, Drawn, Event, Finding, MeasuredBy, Outcome,
    Reading, Reference, Refusal, Report, Severity, StoredCall, StoredOutcome, Tool, ToolDefinition,
    ToolError, widget_id,
};
use std::collections::VecDeque;

pub const STALLED: &str =
    "The widget stopped responding, and was stopped. A script may loop for ever.";

fn config(has_folders: bool) -> Config {
    Config::default().with_edits(true).with_data(has_folders).with_partial_history()
}

pub fn tools(has_folders: bool) -> Vec<ToolDefinition> {
    inlay_host::tools(&config(has_folders))
}

/// `folders` are those in which `data` may name files.
pub fn instructions(folders: &[String]) -> String {
    format!("{}\n\n{}", inlay_host::prompt(&config(false)), about_this_server(folders))
}

/// To follow the description of `show_widget`, since some hosts never pass on the instructions.
pub fn description_notes(folders: &[String]) -> String {
    format!("{}\n\n{}", include_str!("../text/when.md").trim_end(), about_this_server(folders))
}

fn about_this_server(folders: &[String]) -> String {
    let text = include_str!("../text/instructions.md").trim_end().to_owned();
    match folders {
        [] => text,
        _ => {
            format!("{text}\n\n{} {}", include_str!("../text/data.md").trim_end(), listed(folders))
        }
    }
}

fn listed(paths: &[String]) -> String {
    let quoted = paths.iter().map(|path| serde_json::Value::from(path.as_str()).to_string());
    quoted.collect::<Vec<_>>().join(", ")
}

#[derive(Debug)]
pub struct Session {
    pub mounting: Mounting,
    conversation: Conversation,
    next_seq: u64,
    /// The `result_seq` of each widget that is remembered, oldest first.
    kept: VecDeque<u64>,
    is_repairing: bool,
    /// When the general guidelines were last given.
    guided_ms: Option<u64>,
}

impl Session {
    /// `first_seq` should be random, so that an id in a reopened chat never names a new widget.
    pub fn new(first_seq: u32, has_folders: bool) -> Self {
        Self {
            mounting: Mounting::default(),
            conversation: Conversation::new(config(has_folders)),
            next_seq: u64::from(first_seq & !1),
            kept: VecDeque::new(),
            is_repairing: false,
            guided_ms: None,
        }
    }

    /// A client's chats share its session, and only time tells them apart.
    pub fn guidelines(&mut self, arguments: &str, now_ms: u64) -> Result<String, ToolError> {
        let config = self.conversation.config();
        if self.guided_ms.is_some_and(|then_ms| now_ms < then_ms + MCP_GUIDED_MS) {
            return inlay_host::repeated_guidelines(arguments, config);
        }
        inlay_host::guidelines(arguments, config).inspect(|_| self.guided_ms = Some(now_ms))
    }

    pub fn references(&self, name: &str, arguments: &str) -> Vec<Reference> {
        self.conversation.references(name, arguments)
    }

    /// A turn is taken to last for as long as receipts ask for repairs.
    pub fn call(&mut self, name: &str, arguments: &str, readings: &[Reading]) -> Outcome {
        if !self.is_repairing {
            self.conversation.begin_turn();
        }
        // MCP gives a call no id.
        let call = Call::new("", name, arguments).numbered(Some(self.next_seq));
        let outcome = self.conversation.run(call.with_readings(Some(readings)));
        if !outcome.is_error {
            self.next_seq += 2;
            self.keep(outcome.result_seq);
        }
        outcome
    }

    /// Takes back a widget that a view still shows, unless the session has it. `drawn` holds it whole.
    pub fn adopt(&mut self, drawn: Drawn, has_data: bool) -> Option<Outcome> {
        let result_seq = drawn.result_seq;
        if self.conversation.has_widget(result_seq) {
            return None;
        }
        let outcome = StoredOutcome::Drawn(drawn);
        let mut call =
            StoredCall::new(&widget_id(result_seq), Tool::ShowWidget.name(), "", outcome);
        call.has_data = has_data;
        self.keep(result_seq);
        self.conversation.apply(Event::Call(call))
    }

    fn keep(&mut self, result_seq: u64) {
        self.kept.push_back(result_seq);
        if self.kept.len() > MCP_WIDGETS
            && let Some(result_seq) = self.kept.pop_front()
        {
            self.conversation.apply(Event::Dropped { result_seq });
        }
    }

    pub fn receipt(&mut self, result_seq: u64, measurement: Measurement) -> Option<String> {
        let headless = |mut report: Report| {
            report.measured_by = MeasuredBy::Headless;
            Some(report)
        };
        let (report, more) = match measurement {
            Measurement::View { report } => (Some(report), Vec::new()),
            Measurement::Headless { report, files, framing } => {
                let saved = format!(
                    "It is saved in these files, which the user can open: {}",
                    listed(&files)
                );
                let more = framing.notes().into_iter().chain((!files.is_empty()).then_some(saved));
                (headless(report), more.collect())
            }
            Measurement::Stalled => {
                let stalled = Finding::new(Code::ScriptError, STALLED, Severity::Fault);
                (headless(Report::new(vec![stalled], None)), Vec::new())
            }
            Measurement::Nobody { reason } => {
                (None, vec![format!("It was not measured. {reason}")])
            }
        };
        if let Some(report) = report {
            self.conversation.take_report(result_seq, report);
        }
        let receipt = self.conversation.end_wait(result_seq)?;
        self.is_repairing = receipt.asks_for_repair;
        Some([receipt.text].into_iter().chain(more).collect::<Vec<_>>().join("\n"))
    }

    /// The texts for the model, in order. There are none if it has nothing new to hear.
    pub fn word(
        &mut self,
        result_seq: u64,
        request: WidgetRequest,
        now_ms: u64,
    ) -> Result<Vec<String>, Refusal> {
        let conversation = &mut self.conversation;
        Ok(match request {
            WidgetRequest::FollowUp { request } => {
                vec![conversation.follow_up(&request, now_ms)?.text]
            }
            WidgetRequest::Fix { request } => vec![conversation.fix(&request, now_ms)?.text],
            WidgetRequest::Ask { request } => {
                let question = conversation.ask(&request)?;
                vec![question.note, question.text]
            }
            // Each update of the model's context replaces the last, so it must hold them all.
            WidgetRequest::Values { values, replaces } => {
                // The earlier view may not know that it was replaced, and still gives its own.
                let earlier = replaces.map(|seq| widget_id(seq.into()));
                let outdated = earlier
                    .map(|id| format!("\nThey supersede any values of {id}."))
                    .unwrap_or_default();
                let note = conversation.all_values(result_seq, &values);
                note.map(|note| note.text + &outdated).into_iter().collect()
            }
            WidgetRequest::Report { report } => {
                match conversation.take_report(result_seq, report) {
                    Delivery::Note(note) => vec![note.text],
                    Delivery::Ignored | Delivery::Receipt => Vec::new(),
                }
            }
        })
    }
}
