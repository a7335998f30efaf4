//! Records a call that has ended. Nothing here can refuse it.

use super::widgets::Accepted;
use super::{Conversation, Outcome};
use crate::data;
use crate::edit::{self, EDIT_TOOL};
use crate::event::{Drawn, StoredCall, StoredOutcome};
use crate::id::{result_seq_of, widget_id};
use crate::receipt::Receipt;
use crate::widget::Widget;
use inlay_core::arguments::Tool;

impl Conversation {
    /// The text is empty where it cannot be worded again, as for the guidelines.
    pub(super) fn apply_call(&mut self, call: StoredCall) -> Outcome {
        let result_seq = match &call.outcome {
            // An app that joins two histories may repeat a number.
            StoredOutcome::Drawn(drawn) if !self.has_widget(drawn.result_seq) => drawn.result_seq,
            _ => self.next_result_seq(),
        };
        self.next_seq = self.next_seq.max(result_seq.saturating_add(1));
        let outcome = Outcome { result_seq, ..Outcome::default() };
        match &call.outcome {
            StoredOutcome::Drawn(drawn) => {
                self.add_widget(&call, Drawn { result_seq, ..drawn.clone() })
            }
            StoredOutcome::Refused { reason } => {
                Outcome { text: reason.clone(), is_error: true, ..outcome }
            }
            StoredOutcome::Answered => {
                self.guided.insert(result_seq);
                outcome
            }
        }
    }

    fn add_widget(&mut self, call: &StoredCall, drawn: Drawn) -> Outcome {
        let is_edit = call.name == EDIT_TOOL;
        let drawn = match drawn.args {
            None if is_edit => self.with_edit_made_again(drawn, &call.arguments),
            _ => drawn,
        };
        let Drawn { result_seq, replaces, args, edits, state, data_from, earlier: lineage, .. } =
            drawn;
        let tool = Tool::from_name(&call.name).unwrap_or_default();
        let whole = args.as_ref().map(edit::EditedArguments::to_json);
        let widget = Widget::read(tool, whole.as_deref().unwrap_or(&call.arguments));
        let replaces = replaces.or_else(|| result_seq_of(widget.arguments.replaces()?));
        let lineage =
            lineage.or_else(|| Some(self.widgets.lineage_from(replaces?))).unwrap_or_default();

        let earlier = replaces.and_then(|seq| self.widgets.get(seq));
        // An edit to an earlier turn's widget is the user's wish, and no repair.
        let is_repair = earlier.is_some_and(|earlier| !is_edit || earlier.turn == self.turn);
        let (data_from, lacks_data) = match earlier.filter(|_| is_edit) {
            _ if call.has_data => (Some(result_seq), call.is_data_gone),
            Some(edited) => (edited.data_from, edited.lacks_data),
            None => (data_from, data_from.is_some_and(|seq| !self.has_widget(seq))),
        };
        let mut receipt = Receipt::new(
            widget.name(),
            (tool == Tool::ShowWidget).then(|| widget_id(result_seq)),
            self.receipt_lines(call, &widget, replaces),
        );
        receipt.before =
            replaces.zip(earlier).map(|(seq, it)| (widget_id(seq), it.receipt.digest.clone()));
        receipt.repairs_by_edit = self.config.offers_edits();
        receipt.repairs_this_turn = self.widgets.repairs_in(self.turn) + usize::from(is_repair);

        let is_lost = is_edit && args.is_none();
        let outcome = Outcome {
            text: if is_lost { String::new() } else { receipt.unconfirmed() },
            is_error: false,
            result_seq,
            result: Some(widget.result(self.config.soft_budget(tool))),
            replaces,
            args,
            edits,
            summary: is_edit.then(|| edit::summary_of(&call.arguments)).flatten(),
            state: state.clone(),
            earlier: lineage.clone(),
            data_from,
        };
        let accepted = Accepted {
            call_id: call.id.clone(),
            tool,
            title: widget.arguments.title().to_owned(),
            kind: widget.kind(),
            turn: self.turn,
            replaces,
            earlier: lineage,
            state,
            data_from,
            lacks_data,
            is_repair,
            // The user's entries carry over, and so does what the model knows of them.
            told: earlier.map(|earlier| earlier.told.for_next_version()).unwrap_or_default(),
            receipt,
        };
        self.widgets.add(result_seq, accepted, widget.editable_source());
        outcome
    }

    /// For an edit that was stored without its result. It stays without, if its original has gone.
    fn with_edit_made_again(&self, drawn: Drawn, json: &str) -> Drawn {
        let Ok(request) = edit::Request::parse(json) else { return drawn };
        let args = self.edited_by(&request).and_then(|(_, before)| request.apply_to(&before)).ok();
        let (edits, state) = (Some(request.edits), request.state.unwrap_or_default());
        Drawn { replaces: result_seq_of(&request.id), args, edits, state, ..drawn }
    }

    /// What the receipt says whatever the card reports.
    fn receipt_lines(
        &self,
        call: &StoredCall,
        widget: &Widget,
        replaces: Option<u64>,
    ) -> Vec<String> {
        let replacing = replaces.map(|seq| format!("It replaces {}.", widget_id(seq)));
        let passed_over = replaces
            .filter(|_| call.name == EDIT_TOOL)
            .and_then(|seq| self.widgets.successor(seq))
            .map(|later| format!("It lacks the changes made since, in {}.", widget_id(later)));
        let warnings = widget.warnings(self.config.soft_budget(widget.arguments.tool()));
        let of_data = data::describe(&call.arguments, &call.readings);
        let unread = (!of_data.is_empty() && !widget.may_read_data())
            .then(|| "No script in it reads its data.".to_owned());
        replacing
            .into_iter()
            .chain(warnings)
            .chain(passed_over)
            .chain(of_data)
            .chain(unread)
            .collect()
    }
}
