//! One client's widgets.

use crate::mounting::Mounting;
use crate::request::{Measurement, Report, WidgetRequest};
use inlay_core::limits::MCP_WIDGETS;
use inlay_host::{
    Config, Conversation, Features, NOT_A_WIDGET, Outcome, Reading, Refusal, Remark, Severity,
    Tool, ToolDefinition, ToolError, Witness, guidelines_with, prompt_with, tools_with, widget_id,
};
use std::collections::{BTreeSet, VecDeque};

pub const STALLED: &str =
    "The widget stopped responding, and was stopped. A script may loop for ever.";

/// The conversation may well have such a widget, from before the server last started.
const NOT_HERE: &str = "not a widget that this server has";
const SEND_AGAIN: &str =
    " If the server has restarted since, send the whole source with show_widget.";

pub fn tools(has_folders: bool) -> Vec<ToolDefinition> {
    tools_with(Tool::ShowWidget, Features::new(true, has_folders))
}

/// `folders` are those in which `data` may name files.
pub fn instructions(folders: &[String]) -> String {
    let prompt = prompt_with(Tool::ShowWidget, Features::new(true, false));
    let text = format!("{prompt}\n\n{}", include_str!("../text/instructions.md").trim_end());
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
    features: Features,
    next_seq: u64,
    /// The `result_seq` of each widget that is remembered, oldest first.
    kept: VecDeque<u64>,
    /// Widgets from an earlier run. The model has had their receipts, so a first report is no news.
    adopted: BTreeSet<u64>,
    is_repairing: bool,
}

impl Session {
    /// `first_seq` should be random, so that an id in a reopened chat never names a new widget.
    pub fn new(first_seq: u32, has_folders: bool) -> Self {
        let features = Features::new(true, has_folders);
        Self {
            mounting: Mounting::default(),
            conversation: Conversation::with_features(Config::default(), features),
            features,
            next_seq: u64::from(first_seq & !1),
            kept: VecDeque::new(),
            adopted: BTreeSet::new(),
            is_repairing: false,
        }
    }

    /// Always whole, since the last call may have come from another chat.
    pub fn guidelines(&self, arguments: &str) -> Result<String, ToolError> {
        guidelines_with(arguments, Some(self.features), false)
    }

    /// A turn is taken to last for as long as receipts ask for repairs.
    pub fn call(&mut self, name: &str, arguments: &str, readings: &[Reading]) -> Outcome {
        if !self.is_repairing {
            self.conversation.begin_turn();
        }
        let mut outcome = self.conversation.call_at(self.next_seq, name, arguments, Some(readings));
        if !outcome.is_error {
            self.next_seq += 2;
            self.keep(outcome.result_seq);
        } else if outcome.text.contains(NOT_A_WIDGET) {
            outcome.text = outcome.text.replacen(NOT_A_WIDGET, NOT_HERE, 1) + SEND_AGAIN;
        }
        outcome
    }

    pub fn knows(&self, result_seq: u64) -> bool {
        self.kept.contains(&result_seq)
    }

    /// Takes back a widget that a view still shows, from its `show_widget` arguments.
    pub fn adopt(&mut self, result_seq: u64, arguments: &str) {
        let Some(seq) = result_seq.checked_sub(1).filter(|_| !self.knows(result_seq)) else {
            return;
        };
        if !self.conversation.call_at(seq, Tool::ShowWidget.name(), arguments, None).is_error {
            self.adopted.insert(result_seq);
            self.keep(result_seq);
        }
    }

    fn keep(&mut self, result_seq: u64) {
        self.kept.push_back(result_seq);
        if self.kept.len() > MCP_WIDGETS
            && let Some(oldest) = self.kept.pop_front()
        {
            self.conversation.forget(oldest);
            self.adopted.remove(&oldest);
        }
    }

    pub fn receipt(&mut self, result_seq: u64, measurement: Measurement) -> Option<String> {
        let receipt = self.conversation.receipt_mut(result_seq)?;
        let (witness, report, more) = match measurement {
            Measurement::View { report } => (Witness::View, Some(report), Vec::new()),
            Measurement::Headless { report, files, framing } => {
                let saved = format!(
                    "It is saved in these files, which the user can open: {}",
                    listed(&files)
                );
                let more = framing.notes().into_iter().chain((!files.is_empty()).then_some(saved));
                (Witness::Headless, Some(report), more.collect())
            }
            Measurement::Stalled => {
                let findings = vec![Remark::new("script-error", STALLED, Severity::Fault)];
                (Witness::Headless, Some(Report { findings, seen: None }), Vec::new())
            }
            Measurement::Nobody { reason } => {
                (Witness::Headless, None, vec![format!("It was not measured. {reason}")])
            }
        };
        let (findings, seen) = report.map(|report| (report.findings, report.seen)).unzip();
        receipt.set_witness(witness);
        receipt.set_seen(seen.flatten());
        let text = receipt.text_with_remarks(findings.as_deref());
        self.is_repairing = receipt.asks_for_repair();
        Some([text].into_iter().chain(more).collect::<Vec<_>>().join("\n"))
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
            WidgetRequest::Fix { request } => vec![conversation.repair(&request, now_ms)?.text],
            WidgetRequest::Ask { request } => {
                let question = conversation.ask(&request)?;
                vec![question.note, question.text]
            }
            // Each update of the model's context replaces the last, so it must hold them all.
            WidgetRequest::Values { values, replaces } => {
                // The earlier view may not know that it was replaced, and still gives its own.
                let earlier = replaces.map(|seq| widget_id(seq.saturating_sub(1).into()));
                let outdated = earlier
                    .map(|id| format!("\nThey supersede any values of {id}."))
                    .unwrap_or_default();
                let note = conversation.all_values(result_seq, &values);
                note.map(|note| note + &outdated).into_iter().collect()
            }
            WidgetRequest::Report { report } => {
                let note = conversation.later_with_remarks(result_seq, &report.findings);
                let is_known = report.is_of_a_drawing() && self.adopted.remove(&result_seq);
                note.filter(|_| !is_known).into_iter().collect()
            }
        })
    }
}
