//! One conversation's widgets, for a host that has no event log of its own.

use crate::authority::{Authority, Event, FollowUp};
use crate::config::Config;
use crate::error::ToolError;
use crate::findings::as_remarks;
use crate::guidelines::guidelines;
use crate::history::History;
use crate::receipt::Receipt;
use crate::refusal::Refusal;
use crate::tools::GUIDELINES_TOOL;
use crate::widget::{Widget, WidgetResult};
use inlay_core::arguments::Tool;
use inlay_core::report::{Finding, Remark};
use inlay_core::wire::{FixRequest, FollowUpRequest, RepairRequest};
use serde::Serialize;
use std::collections::BTreeMap;

/// How a tool call ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// The tool result to send to the model: a receipt, the guidelines or an error.
    pub text: String,
    pub is_error: bool,
    /// For the card's `accept`.
    pub result_seq: u64,
    /// Present for an accepted widget.
    pub result: Option<WidgetResult>,
    /// The `result_seq` of the widget that this one replaces.
    pub replaces: Option<u64>,
}

/// To reopen a stored conversation, repeat its calls in order: each gets the same `result_seq`.
#[derive(Debug)]
pub struct Conversation {
    config: Config,
    turn: u64,
    events: Vec<Event>,
    history: History,
    /// By `result_seq`.
    receipts: BTreeMap<u64, Receipt>,
    authority: Authority,
}

impl Conversation {
    pub fn new(config: Config) -> Self {
        Self {
            config,
            turn: 0,
            events: Vec::new(),
            history: History::default(),
            receipts: BTreeMap::new(),
            authority: Authority::default(),
        }
    }

    /// Call this for each new user message. Repairs are limited by the turn.
    pub fn begin_turn(&mut self) {
        self.turn += 1;
    }

    /// Runs one of Inlay's tools on its argument JSON, and records the call.
    pub fn call(&mut self, call_id: &str, name: &str, arguments: &str) -> Outcome {
        let call_seq = self.events.len() as u64;
        let answer = match Tool::from_name(name) {
            Some(tool) => {
                self.accept(tool, arguments, call_seq).map(|(text, widget)| (text, Some(widget)))
            }
            None if name == GUIDELINES_TOOL => {
                guidelines(arguments, self.config.tool == Tool::ShowWidget).map(|text| (text, None))
            }
            None => Err(ToolError::UnknownTool(name.to_owned())),
        };
        let is_error = answer.is_err();
        let (text, widget) = answer.unwrap_or_else(|error| (error.to_string(), None));

        let (turn, step) = (self.turn, call_seq);
        self.events.push(Event::Call {
            turn,
            step,
            call_id: call_id.to_owned(),
            name: name.to_owned(),
            arguments: if widget.is_some() { arguments.to_owned() } else { String::new() },
        });
        self.events.push(Event::Result {
            turn,
            step,
            call_id: call_id.to_owned(),
            appended: true,
            is_error,
            source_seqs: vec![call_seq],
            kind: widget.as_ref().map(Widget::kind),
        });
        let result_seq = call_seq + 1;
        let replaces =
            self.receipts.get(&result_seq).and_then(Receipt::replaces).map(|seq| seq + 1);
        Outcome {
            text,
            is_error,
            result_seq,
            result: widget.map(|widget| widget.result()),
            replaces,
        }
    }

    fn accept(
        &mut self,
        tool: Tool,
        arguments: &str,
        call_seq: u64,
    ) -> Result<(String, Widget), ToolError> {
        let widget = Widget::accept(tool, arguments, &self.config)?;
        let mut receipt = widget.receipt(call_seq, self.turn, &self.history)?;
        if receipt.id().is_some() {
            self.history.add(call_seq, self.turn, receipt.replaces().is_some());
        }
        let text = receipt.text(None);
        self.receipts.insert(call_seq + 1, receipt);
        Ok((text, widget))
    }

    /// [`receipt_with_remarks`](Self::receipt_with_remarks), for a report that holds only faults.
    pub fn receipt(&mut self, result_seq: u64, findings: &[Finding]) -> Option<String> {
        self.receipt_with_remarks(result_seq, &as_remarks(findings))
    }

    /// The receipt to send in place of [`Outcome::text`], once the card has reported.
    pub fn receipt_with_remarks(&mut self, result_seq: u64, report: &[Remark]) -> Option<String> {
        Some(self.receipts.get_mut(&result_seq)?.text_with_remarks(Some(report)))
    }

    /// [`later_with_remarks`](Self::later_with_remarks), for a report that holds only faults.
    pub fn later_report(&mut self, result_seq: u64, findings: &[Finding]) -> Option<String> {
        self.later_with_remarks(result_seq, &as_remarks(findings))
    }

    /// A note to add to the next request, for a fault that came after the receipt was sent.
    pub fn later_with_remarks(&mut self, result_seq: u64, report: &[Remark]) -> Option<String> {
        self.receipts.get_mut(&result_seq)?.later_with_remarks(report)
    }

    /// Admits or refuses a widget's follow-up.
    pub fn follow_up(
        &mut self,
        request: &FollowUpRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        self.authority.admit("", Some(&self.events), request, now_ms)
    }

    /// [`repair`](Self::repair), for a request that holds only faults.
    pub fn fix(&mut self, request: &FixRequest, now_ms: u64) -> Result<FollowUp, Refusal> {
        self.repair(&request.clone().into(), now_ms)
    }

    /// Admits or refuses the user's "Fix this".
    pub fn repair(&mut self, request: &RepairRequest, now_ms: u64) -> Result<FollowUp, Refusal> {
        self.authority.admit_repair("", Some(&self.events), request, now_ms)
    }
}
