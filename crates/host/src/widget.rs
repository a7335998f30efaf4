//! An accepted call to either widget tool.

use crate::config::Config;
use crate::error::ToolError;
use crate::history::History;
use crate::id::widget_id;
use crate::quote::quote;
use crate::receipt::{Receipt, Witness};
use inlay_core::arguments::{Arguments, Fault, Tool};
use inlay_core::source::Kind;
use inlay_core::tags::has_scripts;
use serde::Serialize;

const BYTES_PER_TOKEN: usize = 3;

/// The tool's structured result.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum WidgetResult {
    Shown {
        accepted: bool,
        kind: Kind,
        bytes: usize,
        est_tokens: usize,
        over_budget: bool,
    },
    Rendered {
        rendered: bool,
        bytes: usize,
        height: u32,
        scripted: bool,
        est_tokens: usize,
        over_budget: bool,
    },
}

#[derive(Debug)]
pub struct Widget {
    pub(crate) arguments: Arguments,
    soft_budget: usize,
}

impl Widget {
    /// Checks a call's argument JSON.
    pub fn accept(tool: Tool, json: &str, config: &Config) -> Result<Self, ToolError> {
        let arguments = Arguments::parse(tool, json);
        if !arguments.is_complete() && arguments.fault().is_none() && !json.trim().is_empty() {
            return Err(ToolError::Incomplete { source_bytes: arguments.source().bytes() });
        }
        let untitled = tool == Tool::ShowWidget && arguments.title().is_empty();
        match arguments.final_fault().or(untitled.then_some(Fault::Blank { key: "title" })) {
            Some(fault) => Err(ToolError::Arguments(fault)),
            None => Ok(Self { arguments, soft_budget: config.soft_budget(tool) }),
        }
    }

    pub fn kind(&self) -> Kind {
        self.arguments.source().kind().unwrap_or(Kind::Html)
    }

    pub fn result(&self) -> WidgetResult {
        let bytes = self.arguments.source().bytes();
        let (est_tokens, over_budget) = (bytes.div_ceil(BYTES_PER_TOKEN), bytes > self.soft_budget);
        let (kind, scripted) = (self.kind(), self.arguments.is_scripted());
        match self.arguments.fixed_height() {
            None => WidgetResult::Shown { accepted: true, kind, bytes, est_tokens, over_budget },
            Some(height) => {
                let rendered = true;
                WidgetResult::Rendered {
                    rendered,
                    bytes,
                    height,
                    scripted,
                    est_tokens,
                    over_budget,
                }
            }
        }
    }

    /// Gives the widget its id, as the call with this seq and turn, and checks `replaces`.
    pub fn receipt(
        &self,
        call_seq: u64,
        turn: u64,
        history: &History,
    ) -> Result<Receipt, ToolError> {
        let replaces = self.arguments.replaces().map(|id| history.find(id)).transpose();
        let replaces = replaces.map_err(|(id, valid)| ToolError::UnknownWidget { id, valid })?;
        let bytes = self.arguments.source().bytes();
        let kind = if self.kind() == Kind::Svg { "SVG" } else { "HTML" };
        let title = match self.arguments.title() {
            "" => "the widget".to_owned(),
            title => quote(title),
        };
        let budget = self.soft_budget;
        let over = format!("It is over the soft budget of {budget} bytes; keep the next smaller.");
        let notes = [
            replaces.map(|seq| format!("It replaces {}.", widget_id(seq))),
            self.arguments.source().doubt().map(String::from),
            self.unmet_expectation().map(String::from),
            (bytes > budget).then_some(over),
        ];
        Ok(Receipt {
            name: format!("{title} ({kind}, {bytes} bytes)"),
            id: (self.arguments.tool() == Tool::ShowWidget).then(|| widget_id(call_seq)),
            replaces,
            repairs_by_edit: false,
            repairs_this_turn: history.repairs_in(turn) + usize::from(replaces.is_some()),
            notes: notes.into_iter().flatten().collect(),
            told: Vec::new(),
            seen: None,
            witness: Witness::View,
        })
    }

    /// Says so when the source has scripts that will not run.
    fn unmet_expectation(&self) -> Option<&'static str> {
        (!self.arguments.is_scripted() && has_scripts(self.arguments.source().text())).then_some(match self.arguments.tool() {
            Tool::ShowWidget => {
                "SVG is static: its scripts and event handlers will not run, and it cannot send \
                 follow-ups. To make a drawing interactive, wrap it in a <div>."
            }
            Tool::RenderWidget => "Its scripts will not run, because `allowScripts` is not true.",
        })
    }
}
