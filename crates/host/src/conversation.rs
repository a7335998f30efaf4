//! One conversation's widgets, for a host that has no event log of its own.

use crate::author::Author;
use crate::authority::{Authority, FollowUp};
use crate::config::Config;
use crate::data::{DataError, Reading};
use crate::drawing::{Call, Drawing, EditedArguments};
use crate::edit::Edit;
use crate::features::Features;
use crate::findings::as_remarks;
use crate::guidelines::guidelines_with;
use crate::history::History;
use crate::id::{exact_seq, widget_id};
use crate::question::{AskRequest, Question};
use crate::receipt::{Receipt, call_seq_in};
use crate::tools::GUIDELINES_TOOL;
use crate::values::FieldValue;
use crate::widget::WidgetResult;
use inlay_core::arguments::Tool;
use inlay_core::refusal::Refusal;
use inlay_core::report::{Finding, Remark, Seen};
use inlay_core::wire::{FixRequest, FollowUpRequest, RepairRequest};
use serde::Serialize;
use std::collections::BTreeMap;
use std::error::Error;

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
    /// For an edit: the whole result, to give to its card.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub args: Option<EditedArguments>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub edits: Option<Vec<Edit>>,
}

/// What is remembered of a call that succeeded. Guidelines have neither part.
#[derive(Debug, Default)]
struct Answered {
    receipt: Option<Receipt>,
    /// `render_widget` has none.
    author: Option<Author>,
}

/// To reopen a stored conversation, [`restore`](Self::restore) its calls in order.
#[derive(Debug)]
pub struct Conversation {
    config: Config,
    features: Features,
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
        Self::with_features(config, Features::default())
    }

    pub fn with_features(config: Config, features: Features) -> Self {
        Self {
            features: features.beside(config.tool),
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
        self.call_with(call_id, name, arguments, None, "")
    }

    /// Repeats a stored call. A widget gets the id that its stored receipt gave it, even if earlier
    /// calls have since been dropped from the conversation.
    pub fn restore(&mut self, call_id: &str, name: &str, arguments: &str, result: &str) -> Outcome {
        self.call_with(call_id, name, arguments, None, result)
    }

    /// Either, given what came of reading the call's [`references`](crate::references). A new call
    /// has no stored `result`.
    pub fn call_with(
        &mut self,
        call_id: &str,
        name: &str,
        arguments: &str,
        readings: Option<&[Reading]>,
        result: &str,
    ) -> Outcome {
        let is_free = |seq: &u64| !self.answered.contains_key(&result_of(*seq));
        let seq = call_seq_in(result).filter(is_free).unwrap_or(self.next_seq);
        self.next_seq = self.next_seq.max(result_of(seq) + 1);
        // A stored call stays accepted, or refused, whatever could be read now.
        let readings = readings.or((result.is_empty() && self.features.data).then_some(&[]));
        let answer = match name {
            _ if result.starts_with(DataError::OPENING) => Err(result.into()),
            GUIDELINES_TOOL => self.guide(arguments, seq),
            _ => self.accept(call_id, Call { name, arguments, seq, turn: self.turn, readings }),
        };
        answer.unwrap_or_else(|error| refusal(&*error, seq))
    }

    /// Runs a tool that draws, for a host that numbers its calls itself. The result takes the next number.
    pub fn call_at(
        &mut self,
        seq: u64,
        name: &str,
        arguments: &str,
        readings: Option<&[Reading]>,
    ) -> Outcome {
        let call = Call { name, arguments, seq, turn: self.turn, readings };
        self.accept(&widget_id(seq), call).unwrap_or_else(|error| refusal(&*error, seq))
    }

    /// Drops all that is kept of a widget, for a host whose conversation has no end.
    pub fn forget(&mut self, result_seq: u64) {
        self.answered.remove(&result_seq);
        self.history.forget(result_seq.saturating_sub(1));
    }

    fn guide(&mut self, arguments: &str, call_seq: u64) -> Result<Outcome, Box<dyn Error>> {
        let is_guided = self.answered.values().any(|call| call.receipt.is_none());
        let offered = (self.config.tool == Tool::ShowWidget).then_some(self.features);
        let text = guidelines_with(arguments, offered, is_guided)?;
        self.answered.insert(result_of(call_seq), Answered::default());
        Ok(outcome(text, call_seq))
    }

    fn accept(&mut self, call_id: &str, call: Call<'_>) -> Result<Outcome, Box<dyn Error>> {
        let Drawing { widget, mut receipt, edited } =
            Drawing::accept(call, &self.history, &self.config, self.features)?;
        let (text, replaces) = (receipt.text(None), receipt.replaces().map(result_of));
        let mut author = None;
        if widget.arguments.tool() == Tool::ShowWidget {
            self.history.add(call.seq, self.turn, &widget.arguments, edited.is_some());
            author =
                Some(Author::new(widget.arguments.title(), call_id, Some(widget.kind()), call.seq));
        }
        self.answered.insert(result_of(call.seq), Answered { receipt: Some(receipt), author });
        let (args, edits) = edited.unzip();
        Ok(Outcome {
            result: Some(widget.result()),
            replaces,
            args,
            edits,
            ..outcome(text, call.seq)
        })
    }

    /// A note to send before the user's next message, if any of these values is new to the model.
    pub fn values(&mut self, result_seq: u64, values: &[FieldValue]) -> Option<String> {
        self.history.values(result_seq.checked_sub(1)?, values)
    }

    /// The same note with every value, new or not.
    pub fn all_values(&self, result_seq: u64, values: &[FieldValue]) -> Option<String> {
        self.history.all_values(result_seq.checked_sub(1)?, values)
    }

    /// Takes in a stored message, so that values that it gave are not given again.
    pub fn restore_note(&mut self, message: &str) {
        self.history.read_note(message);
    }

    /// Words the user's question about a part. It is their own, so no rate limit applies.
    pub fn ask(&self, request: &AskRequest) -> Result<Question, Refusal> {
        self.history.question(author(&self.answered, request.result_seq)?.call_seq, request)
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
        if let Some(receipt) = self.receipt_mut(result_seq) {
            receipt.set_seen(seen);
        }
    }

    pub fn receipt_mut(&mut self, result_seq: u64) -> Option<&mut Receipt> {
        self.answered.get_mut(&result_seq)?.receipt.as_mut()
    }

    /// The receipt to send in place of [`Outcome::text`], once the card has reported.
    pub fn receipt_with_remarks(&mut self, result_seq: u64, report: &[Remark]) -> Option<String> {
        Some(self.receipt_mut(result_seq)?.text_with_remarks(Some(report)))
    }

    /// [`later_with_remarks`](Self::later_with_remarks), for a report that holds only faults.
    pub fn later_report(&mut self, result_seq: u64, findings: &[Finding]) -> Option<String> {
        self.later_with_remarks(result_seq, &as_remarks(findings))
    }

    /// A note to add to the next request, for a fault that came after the receipt was sent.
    pub fn later_with_remarks(&mut self, result_seq: u64, report: &[Remark]) -> Option<String> {
        self.receipt_mut(result_seq)?.later_with_remarks(report)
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
    Outcome {
        text,
        is_error: false,
        result_seq: result_of(call_seq),
        result: None,
        replaces: None,
        args: None,
        edits: None,
    }
}

fn refusal(error: &dyn Error, call_seq: u64) -> Outcome {
    Outcome { is_error: true, ..outcome(error.to_string(), call_seq) }
}

fn author(answered: &BTreeMap<u64, Answered>, result_seq: f64) -> Result<&Author, Refusal> {
    let result_seq = exact_seq(result_seq).ok_or(Refusal::InvalidSeq)?;
    let call = answered.get(&result_seq).ok_or(Refusal::NoSuchResult)?;
    call.author.as_ref().ok_or(Refusal::NotAWidgetResult)
}
