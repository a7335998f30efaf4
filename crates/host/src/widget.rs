//! An accepted call to either widget tool, and its receipt.

use crate::config::Config;
use crate::error::ToolError;
use crate::quote;
use inlay_core::arguments::{Arguments, Fault, Tool};
use inlay_core::source::Kind;
use inlay_core::tags::tags;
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
    arguments: Arguments,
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

    /// What the model is told. It never repeats the source, and never claims that anyone saw the
    /// widget: the client may be one that cannot draw it.
    pub fn receipt(&self) -> String {
        let bytes = self.arguments.source().bytes();
        let kind = if self.kind() == Kind::Svg { "SVG" } else { "HTML" };
        let name = match self.arguments.title() {
            "" => "the widget".to_owned(),
            title => quote(title),
        };
        let mut lines = vec![format!(
            "Accepted {name} ({kind}, {bytes} bytes). A client that supports widgets draws it in \
             the chat; none has confirmed doing so."
        )];
        lines.extend(self.unmet_expectation().map(String::from));
        if bytes > self.soft_budget {
            let budget = self.soft_budget;
            lines.push(format!(
                "It is over the soft budget of {budget} bytes; keep the next smaller."
            ));
        }
        lines.push("Close with one or two sentences on what to notice, without the source.".into());
        lines.join("\n")
    }

    /// Says so when the source has scripts that will not run.
    fn unmet_expectation(&self) -> Option<&'static str> {
        let expects_scripts = || {
            tags(self.arguments.source().text()).any(|tag| {
                let mut attributes = tag.attributes.iter();
                tag.is("script")
                    || attributes.any(|attribute| {
                        attribute
                            .name
                            .get(..2)
                            .is_some_and(|start| start.eq_ignore_ascii_case("on"))
                            || attribute.value.trim_start().starts_with("javascript:")
                    })
            })
        };
        (!self.arguments.is_scripted() && expects_scripts()).then_some(match self.arguments.tool() {
            Tool::ShowWidget => {
                "SVG is static: its scripts and event handlers will not run, and it cannot send \
                 follow-ups. To make a drawing interactive, wrap it in a <div>."
            }
            Tool::RenderWidget => "Its scripts will not run, because `allowScripts` is not true.",
        })
    }
}
