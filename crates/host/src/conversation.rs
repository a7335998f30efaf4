//! One conversation's widgets, for a host that has no event log of its own.

use crate::author::Author;
use crate::authority::{Authority, FollowUp};
use crate::config::Config;
use crate::error::ToolError;
use crate::findings::as_remarks;
use crate::guidelines::{guidelines, guidelines_again};
use crate::history::History;
use crate::id::exact_seq;
use crate::receipt::{Receipt, call_seq_in};
use crate::tools::GUIDELINES_TOOL;
use crate::widget::{Widget, WidgetResult};
use inlay_core::arguments::Tool;
use inlay_core::refusal::Refusal;
use inlay_core::report::{Finding, Remark, Seen};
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

/// What is remembered of a call that succeeded. Guidelines have neither part.
#[derive(Debug, Default)]
struct Answered {
    receipt: Option<Receipt>,
    /// Only `show_widget` has one.
    author: Option<Author>,
}

/// To reopen a stored conversation, [`restore`](Self::restore) its calls in order.
#[derive(Debug)]
pub struct Conversation {
    config: Config,
    turn: u64,
    /// A call and its result take a number each. Stored conversations hold both, as a widget's id
    /// and as a `result_seq`, so the numbering cannot change.
    next_seq: u64,
    /// By `result_seq`.
    answered: BTreeMap<u64, Answered>,
    history: History,
    authority: Authority,
}

impl Conversation {
    pub fn new(config: Config) -> Self {
        Self {
            config,
            turn: 0,
            next_seq: 0,
            answered: BTreeMap::new(),
            history: History::default(),
            authority: Authority::default(),
        }
    }

    /// Call this for each new user message. Repairs are limited by the turn.
    pub fn begin_turn(&mut self) {
        self.turn += 1;
    }

    /// Runs one of Inlay's tools on its argument JSON, and records the call.
    pub fn call(&mut self, call_id: &str, name: &str, arguments: &str) -> Outcome {
        self.call_as(self.next_seq, call_id, name, arguments)
    }

    /// Repeats a stored call. A widget gets the id that its stored receipt gave it, even if earlier
    /// calls have since been dropped from the conversation.
    pub fn restore(&mut self, call_id: &str, name: &str, arguments: &str, result: &str) -> Outcome {
        let is_free = |seq: &u64| !self.answered.contains_key(&result_of(*seq));
        let call_seq = call_seq_in(result).filter(is_free).unwrap_or(self.next_seq);
        self.call_as(call_seq, call_id, name, arguments)
    }

    fn call_as(&mut self, call_seq: u64, call_id: &str, name: &str, arguments: &str) -> Outcome {
        self.next_seq = self.next_seq.max(result_of(call_seq) + 1);
        let answer = match Tool::from_name(name) {
            Some(tool) => self.accept(tool, call_id, arguments, call_seq),
            None if name == GUIDELINES_TOOL => self.guide(arguments, call_seq),
            None => Err(ToolError::UnknownTool(name.to_owned())),
        };
        answer.unwrap_or_else(|error| Outcome {
            is_error: true,
            ..outcome(error.to_string(), call_seq)
        })
    }

    fn guide(&mut self, arguments: &str, call_seq: u64) -> Result<Outcome, ToolError> {
        let is_guided = self.answered.values().any(|call| call.receipt.is_none());
        let answer = if is_guided { guidelines_again } else { guidelines };
        let text = answer(arguments, self.config.tool == Tool::ShowWidget)?;
        self.answered.insert(result_of(call_seq), Answered::default());
        Ok(outcome(text, call_seq))
    }

    fn accept(
        &mut self,
        tool: Tool,
        call_id: &str,
        arguments: &str,
        call_seq: u64,
    ) -> Result<Outcome, ToolError> {
        let widget = Widget::accept(tool, arguments, &self.config)?;
        let mut receipt = widget.receipt(call_seq, self.turn, &self.history)?;
        let (text, replaces) = (receipt.text(None), receipt.replaces().map(result_of));
        let mut author = None;
        if tool == Tool::ShowWidget {
            self.history.add(call_seq, self.turn, &widget.arguments);
            author =
                Some(Author::new(widget.arguments.title(), call_id, Some(widget.kind()), call_seq));
        }
        self.answered.insert(result_of(call_seq), Answered { receipt: Some(receipt), author });
        Ok(Outcome { result: Some(widget.result()), replaces, ..outcome(text, call_seq) })
    }

    /// The source of the widget with this id, while it is among the latest: see [`History::source`].
    pub fn source(&self, id: &str) -> Option<&str> {
        self.history.source(id)
    }

    /// [`receipt_with_remarks`](Self::receipt_with_remarks), for a report that holds only faults.
    pub fn receipt(&mut self, result_seq: u64, findings: &[Finding]) -> Option<String> {
        self.receipt_with_remarks(result_seq, &as_remarks(findings))
    }

    /// Has the receipt give the card's width and theme, and what it drew.
    pub fn set_seen(&mut self, result_seq: u64, seen: Option<Seen>) {
        if let Some(Answered { receipt: Some(receipt), .. }) = self.answered.get_mut(&result_seq) {
            receipt.set_seen(seen);
        }
    }

    /// The receipt to send in place of [`Outcome::text`], once the card has reported.
    pub fn receipt_with_remarks(&mut self, result_seq: u64, report: &[Remark]) -> Option<String> {
        Some(self.answered.get_mut(&result_seq)?.receipt.as_mut()?.text_with_remarks(Some(report)))
    }

    /// [`later_with_remarks`](Self::later_with_remarks), for a report that holds only faults.
    pub fn later_report(&mut self, result_seq: u64, findings: &[Finding]) -> Option<String> {
        self.later_with_remarks(result_seq, &as_remarks(findings))
    }

    /// A note to add to the next request, for a fault that came after the receipt was sent.
    pub fn later_with_remarks(&mut self, result_seq: u64, report: &[Remark]) -> Option<String> {
        self.answered.get_mut(&result_seq)?.receipt.as_mut()?.later_with_remarks(report)
    }

    /// Admits or refuses a widget's follow-up.
    pub fn follow_up(
        &mut self,
        request: &FollowUpRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        let author = author(&self.answered, request.result_seq)?;
        self.authority.follow_up_from("", author, &request.text, now_ms)
    }

    /// The same, counted by an authority that outlives this value. A server that rebuilds the
    /// conversation for each request needs that, or the limit would start afresh each time.
    pub fn follow_up_under(
        &self,
        authority: &mut Authority,
        conversation_id: &str,
        request: &FollowUpRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        let author = author(&self.answered, request.result_seq)?;
        authority.follow_up_from(conversation_id, author, &request.text, now_ms)
    }

    /// [`repair`](Self::repair), counted as in [`follow_up_under`](Self::follow_up_under).
    pub fn repair_under(
        &self,
        authority: &mut Authority,
        conversation_id: &str,
        request: &RepairRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        let author = author(&self.answered, request.result_seq)?;
        authority.repair_of(conversation_id, author, &request.findings, now_ms)
    }

    /// [`repair`](Self::repair), for a request that holds only faults.
    pub fn fix(&mut self, request: &FixRequest, now_ms: u64) -> Result<FollowUp, Refusal> {
        self.repair(&request.clone().into(), now_ms)
    }

    /// Admits or refuses the user's "Fix this".
    pub fn repair(&mut self, request: &RepairRequest, now_ms: u64) -> Result<FollowUp, Refusal> {
        let author = author(&self.answered, request.result_seq)?;
        self.authority.repair_of("", author, &request.findings, now_ms)
    }
}

fn result_of(call_seq: u64) -> u64 {
    call_seq + 1
}

fn outcome(text: String, call_seq: u64) -> Outcome {
    Outcome { text, is_error: false, result_seq: result_of(call_seq), result: None, replaces: None }
}

fn author(answered: &BTreeMap<u64, Answered>, result_seq: f64) -> Result<&Author, Refusal> {
    let result_seq = exact_seq(result_seq).ok_or(Refusal::InvalidSeq)?;
    let call = answered.get(&result_seq).ok_or(Refusal::NoSuchResult)?;
    call.author.as_ref().ok_or(Refusal::NotAWidgetResult)
}
