//! Decides whether a new call is accepted.

use super::{Conversation, Outcome};
use crate::data::{self, Reading, Reference};
use crate::edit::{self, EDIT_TOOL, EditError, EditedArguments};
use crate::error::ToolError;
use crate::event::{Drawn, StoredCall, StoredOutcome};
use crate::guidelines::{guidelines, repeated_guidelines};
use crate::id::widget_id;
use crate::released;
use crate::size::Sizes;
use crate::tools::GUIDELINES_TOOL;
use crate::widget::Widget;
use inlay_core::arguments::Tool;
use std::error::Error;

/// A new call to one of Inlay's tools.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Call<'a> {
    pub id: &'a str,
    pub name: &'a str,
    /// The argument JSON.
    pub arguments: &'a str,
    /// For a host that numbers its calls itself. The result takes the next number.
    pub seq: Option<u64>,
    /// What came of reading its [`references`](Conversation::references), in their order.
    pub readings: Option<&'a [Reading]>,
}

impl<'a> Call<'a> {
    pub fn new(id: &'a str, name: &'a str, arguments: &'a str) -> Self {
        Self { id, name, arguments, seq: None, readings: None }
    }

    pub fn numbered(self, seq: Option<u64>) -> Self {
        Self { seq, ..self }
    }

    pub fn with_readings(self, readings: Option<&'a [Reading]>) -> Self {
        Self { readings, ..self }
    }

    fn ended(self, outcome: StoredOutcome) -> StoredCall {
        let readings = self.readings.unwrap_or_default().to_vec();
        let call = StoredCall::new(self.id, self.name, self.arguments, outcome);
        StoredCall { has_data: !readings.is_empty(), readings, ..call }
    }
}

impl Conversation {
    /// Runs one of Inlay's tools on its argument JSON, and records the call.
    pub fn call(&mut self, id: &str, name: &str, arguments: &str) -> Outcome {
        self.run(Call::new(id, name, arguments))
    }

    /// What the host must read before it [`run`](Self::run)s this call. There is nothing to read if
    /// the call will be refused for its `data`.
    pub fn references(&self, name: &str, arguments: &str) -> Vec<Reference> {
        let takes_data =
            name == Tool::ShowWidget.name() && Sizes::of(arguments).refusal(name).is_none();
        let references = takes_data.then(|| self.other_tools.resolve(arguments).ok());
        references.flatten().unwrap_or_default()
    }

    /// [`call`](Self::call), for a call that has data or a number of its own.
    pub fn run(&mut self, call: Call<'_>) -> Outcome {
        // A host that neither offers `data` nor reads it ignores it, like any unknown argument.
        let readings = call.readings.or(self.config.offers_data().then_some(&[]));
        let outcome = self.judge_and_apply(call.with_readings(readings));
        if let Some(widget) =
            self.widgets.get_mut(outcome.result_seq).filter(|_| outcome.result.is_some())
        {
            widget.receipt.await_report();
        }
        outcome
    }

    /// Repeats a stored call of which only the `result`'s text was kept. A widget gets the id that
    /// its receipt gave it, even if earlier calls have since been dropped from the conversation.
    ///
    /// A host that stored [`Outcome::to_stored`] uses [`apply`](Self::apply) instead.
    pub fn restore(&mut self, call: Call<'_>, result: &str) -> Outcome {
        let Some(stored) = released::outcome(call.name, result, self.next_result_seq()) else {
            return self.judge_and_apply(call);
        };
        let outcome = self.apply_call(call.ended(stored));
        match outcome.text.is_empty() {
            true => Outcome { text: result.to_owned(), ..outcome },
            false => outcome,
        }
    }

    fn judge_and_apply(&mut self, call: Call<'_>) -> Outcome {
        let refused = |error: &dyn Error| StoredOutcome::Refused { reason: error.to_string() };
        if call.name != GUIDELINES_TOOL {
            let outcome =
                self.judge(call).map_or_else(|error| refused(&*error), StoredOutcome::Drawn);
            return self.apply_call(call.ended(outcome));
        }
        let write = if self.guided.is_empty() { guidelines } else { repeated_guidelines };
        match write(call.arguments, &self.config) {
            Ok(text) => Outcome { text, ..self.apply_call(call.ended(StoredOutcome::Answered)) },
            Err(error) => self.apply_call(call.ended(refused(&error))),
        }
    }

    /// The error's text is for the model.
    fn judge(&self, call: Call<'_>) -> Result<Drawn, Box<dyn Error>> {
        if let Some(reason) = Sizes::of(call.arguments).refusal(call.name) {
            return Err(reason.into());
        }
        let result_seq = call.seq.map_or(self.next_result_seq(), |seq| seq.saturating_add(1));
        let tool = match Tool::from_name(call.name) {
            Some(tool) => tool,
            None if call.name == EDIT_TOOL && self.config.offers_edits() => {
                return Ok(self.judge_edit(call.arguments, result_seq)?);
            }
            None => return Err(ToolError::UnknownTool(call.name.to_owned()).into()),
        };
        let widget = Widget::check(tool, call.arguments)?;
        let find = |id| self.widgets.find(id, self.config.is_history_partial);
        let replaces = widget.arguments.replaces().map(find).transpose();
        let replaces = replaces.map_err(ToolError::UnknownWidget)?;
        if let Some(readings) = call.readings.filter(|_| tool == Tool::ShowWidget) {
            data::check(
                &self.other_tools.resolve(call.arguments)?,
                readings,
                self.config.data_bytes(),
            )?;
        }
        Ok(Drawn { replaces, ..Drawn::new(result_seq) })
    }

    /// The result is checked as if the model had sent it whole.
    fn judge_edit(&self, json: &str, result_seq: u64) -> Result<Drawn, EditError> {
        let request = edit::Request::parse(json)?;
        let (replaces, before) = self.edited_by(&request)?;
        if self.widgets.get(replaces).is_some_and(|widget| widget.lacks_data) {
            return Err(EditError::DataGone(widget_id(replaces)));
        }
        let after = request.apply_to(&before)?;
        let state = request.state?;
        if after == before && state.is_none() {
            return Err(EditError::NoChange);
        }
        let widget =
            Widget::check(Tool::ShowWidget, &after.to_json()).map_err(|error| match error {
                ToolError::Arguments(fault) => EditError::Arguments(fault),
                _ => EditError::Incomplete,
            })?;
        let args = EditedArguments::new(widget.arguments.title(), widget.arguments.source().text());
        Ok(Drawn {
            replaces: Some(replaces),
            args: Some(args),
            edits: Some(request.edits),
            state,
            ..Drawn::new(result_seq)
        })
    }

    /// The widget that an edit names, as it is now.
    pub(super) fn edited_by(
        &self,
        request: &edit::Request,
    ) -> Result<(u64, EditedArguments), EditError> {
        let found = self.widgets.find(&request.id, self.config.is_history_partial);
        let result_seq = found.map_err(EditError::UnknownWidget)?;
        let kept = self.widgets.get(result_seq).zip(self.widgets.source(result_seq));
        let (widget, source) = kept.ok_or_else(|| EditError::Forgotten(widget_id(result_seq)))?;
        Ok((result_seq, EditedArguments::new(&widget.title, source)))
    }
}
