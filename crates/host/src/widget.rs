//! The arguments of a call to either widget tool.

use crate::error::ToolError;
use crate::quote::quote;
use inlay_core::arguments::{Arguments, Fault, Tool};
use inlay_core::live::mentions;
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

/// The result for a call to any of Inlay's tools whose arguments are no JSON object, for a host that
/// therefore never runs it.
pub fn why_unreadable(json: &str) -> String {
    match Widget::check(Tool::ShowWidget, json) {
        Err(error @ (ToolError::Incomplete { .. } | ToolError::Arguments(Fault::Malformed(_)))) => {
            error.to_string()
        }
        _ => "The arguments are not a valid JSON object. Call again.".to_owned(),
    }
}

#[derive(Debug)]
pub(crate) struct Widget {
    pub arguments: Arguments,
}

impl Widget {
    /// For a call that has been accepted.
    pub fn read(tool: Tool, json: &str) -> Self {
        Self { arguments: Arguments::parse(tool, json) }
    }

    pub fn check(tool: Tool, json: &str) -> Result<Self, ToolError> {
        let Self { arguments } = Self::read(tool, json);
        if !arguments.is_complete() && arguments.fault().is_none() && !json.trim().is_empty() {
            return Err(ToolError::Incomplete { source_bytes: arguments.source().bytes() });
        }
        let untitled = tool == Tool::ShowWidget && arguments.title().is_empty();
        match arguments.final_fault().or(untitled.then_some(Fault::Blank { key: "title" })) {
            Some(fault) => Err(ToolError::Arguments(fault)),
            None => Ok(Self { arguments }),
        }
    }

    /// Absent unless all of it was read, since an edit to a part would silently lose the rest.
    pub fn editable_source(&self) -> Option<&str> {
        let (arguments, source) = (&self.arguments, self.arguments.source());
        let is_whole =
            arguments.is_complete() && source.bytes() <= Tool::ShowWidget.source_limit().bytes();
        (arguments.tool() == Tool::ShowWidget && is_whole && !source.is_blank())
            .then(|| source.text())
    }

    pub fn may_read_data(&self) -> bool {
        self.arguments.is_scripted() && mentions::may_read_data(self.arguments.source().text())
    }

    pub fn kind(&self) -> Kind {
        self.arguments.source().kind().unwrap_or(Kind::Html)
    }

    pub fn result(&self, soft_budget: usize) -> WidgetResult {
        let bytes = self.arguments.source().bytes();
        let (est_tokens, over_budget) = (bytes.div_ceil(BYTES_PER_TOKEN), bytes > soft_budget);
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

    /// How a receipt names it: the title in quotes, the kind and the size.
    pub fn name(&self) -> String {
        let kind = if self.kind() == Kind::Svg { "SVG" } else { "HTML" };
        let title = match self.arguments.title() {
            "" => "the widget".to_owned(),
            title => quote(title),
        };
        match self.arguments.source().bytes() {
            // The host has left its source out.
            0 => title,
            bytes => format!("{title} ({kind}, {bytes} bytes)"),
        }
    }

    /// What a receipt says of the source itself.
    pub fn warnings(&self, soft_budget: usize) -> impl Iterator<Item = String> {
        let source = self.arguments.source();
        let over = (source.bytes() > soft_budget).then(|| {
            format!("It is over the soft budget of {soft_budget} bytes; keep the next smaller.")
        });
        [source.wrapping_warning(), self.unmet_expectation()]
            .into_iter()
            .flatten()
            .map(String::from)
            .chain(over)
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
