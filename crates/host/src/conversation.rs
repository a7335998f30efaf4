//! One conversation's widgets, for a host that has no event log of its own.

use crate::authority::{Authority, Event, FollowUp, Refusal};
use crate::config::Config;
use crate::error::ToolError;
use crate::guidelines::guidelines;
use crate::tools::GUIDELINES_TOOL;
use crate::widget::{Widget, WidgetResult};
use inlay_core::arguments::Tool;
use inlay_core::wire::FollowUpRequest;
use serde::Serialize;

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
}

/// To reopen a stored conversation, repeat its calls in order: each gets the same `result_seq`.
#[derive(Debug)]
pub struct Conversation {
    config: Config,
    events: Vec<Event>,
    authority: Authority,
}

impl Conversation {
    pub fn new(config: Config) -> Self {
        Self { config, events: Vec::new(), authority: Authority::default() }
    }

    /// Runs one of Inlay's tools on its argument JSON, and records the call.
    pub fn call(&mut self, call_id: &str, name: &str, arguments: &str) -> Outcome {
        let answer = match Tool::from_name(name) {
            Some(tool) => Widget::accept(tool, arguments, &self.config)
                .map(|widget| (widget.receipt(), Some(widget))),
            None if name == GUIDELINES_TOOL => {
                guidelines(arguments, self.config.tool == Tool::ShowWidget).map(|text| (text, None))
            }
            None => Err(ToolError::UnknownTool(name.to_owned())),
        };
        let is_error = answer.is_err();
        let (text, widget) = answer.unwrap_or_else(|error| (error.to_string(), None));

        let call_seq = self.events.len() as u64;
        let (turn, step) = (0, call_seq);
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
        Outcome { text, is_error, result_seq: call_seq + 1, result: widget.map(|w| w.result()) }
    }

    /// Admits or refuses a widget's follow-up.
    pub fn follow_up(
        &mut self,
        request: &FollowUpRequest,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        self.authority.admit("", Some(&self.events), request, now_ms)
    }
}
