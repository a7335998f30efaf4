//! Checks a call to any tool that draws, against the conversation so far.

use crate::config::Config;
use crate::data::{self, Reading};
use crate::edit::{self, EDIT_TOOL, Edit, EditError};
use crate::error::ToolError;
use crate::features::Features;
use crate::history::History;
use crate::id::widget_id;
use crate::receipt::Receipt;
use crate::widget::Widget;
use inlay_core::arguments::Tool;
use serde::{Deserialize, Serialize};
use std::error::Error;

/// An edit's whole result, as the arguments of a `show_widget` call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EditedArguments {
    pub title: String,
    pub widget_code: String,
}

/// A call, and its place in the conversation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Call<'a> {
    pub name: &'a str,
    pub arguments: &'a str,
    pub seq: u64,
    pub turn: u64,
    /// What came of reading its [`references`](crate::references). With none, `data` is ignored.
    pub readings: Option<&'a [Reading]>,
}

impl<'a> Call<'a> {
    pub fn new(name: &'a str, arguments: &'a str, seq: u64, turn: u64) -> Self {
        Self { name, arguments, seq, turn, readings: None }
    }
}

/// An accepted call.
#[derive(Debug)]
#[non_exhaustive]
pub struct Drawing {
    pub widget: Widget,
    pub receipt: Receipt,
    pub edited: Option<(EditedArguments, Vec<Edit>)>,
}

impl Drawing {
    /// The error's text is for the model.
    pub fn accept(
        call: Call<'_>,
        history: &History,
        config: &Config,
        features: Features,
    ) -> Result<Self, Box<dyn Error>> {
        let (widget, edits) = match Tool::from_name(call.name) {
            Some(tool) => (Widget::accept(tool, call.arguments, config)?, None),
            None if call.name == EDIT_TOOL && features.edits => {
                let (widget, edits) = edited(call.arguments, history, config)?;
                (widget, Some(edits))
            }
            None => return Err(ToolError::UnknownTool(call.name.to_owned()).into()),
        };
        let mut receipt = widget.receipt(call.seq, call.turn, history)?;
        receipt.repairs_by_edit = features.edits;
        if let Some(replaced) = receipt.replaces.filter(|_| edits.is_some()) {
            receipt.repairs_this_turn -= usize::from(!history.is_from(replaced, call.turn));
            let branched =
                |later| format!("It lacks the changes made since, in {}.", widget_id(later));
            receipt.notes.extend(history.successor(replaced).map(branched));
        }
        if let Some(readings) = call.readings.filter(|_| call.name == Tool::ShowWidget.name()) {
            let lines = data::describe(&data::references(call.arguments)?, readings)?;
            let is_read = widget.arguments.is_scripted()
                && widget.arguments.source().text().contains("inlay");
            let unread = (!lines.is_empty() && !is_read)
                .then(|| "No script in it reads inlay.data.".to_owned());
            receipt.notes.extend(lines.into_iter().chain(unread));
        }
        let whole = || EditedArguments {
            title: widget.arguments.title().to_owned(),
            widget_code: widget.arguments.source().text().to_owned(),
        };
        Ok(Self { edited: edits.map(|edits| (whole(), edits)), widget, receipt })
    }
}

/// The result is checked as if the model had sent it whole.
pub(crate) fn edited(
    json: &str,
    history: &History,
    config: &Config,
) -> Result<(Widget, Vec<Edit>), EditError> {
    let request = edit::Request::parse(json)?;
    let call_seq =
        history.find(&request.id).map_err(|(id, valid)| EditError::UnknownWidget { id, valid })?;
    let id = widget_id(call_seq);
    let source = history.source(&id).ok_or_else(|| EditError::Forgotten(id.clone()))?;
    let (edited, before) =
        (edit::apply(source, &request.edits)?, history.title(call_seq).unwrap_or_default());
    let title = request.title.as_deref().unwrap_or(before);
    if edited == source && title == before {
        return Err(EditError::NoChange);
    }
    let whole =
        serde_json::json!({"title": title, "widget_code": edited, "replaces": id}).to_string();
    match Widget::accept(Tool::ShowWidget, &whole, config) {
        Ok(widget) => Ok((widget, request.edits)),
        Err(ToolError::Arguments(fault)) => Err(EditError::Arguments(fault)),
        Err(_) => Err(EditError::Incomplete),
    }
}
