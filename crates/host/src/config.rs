//! What a host may choose.

use inlay_core::arguments::Tool;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Config {
    /// The widget tool that the model is offered. Calls to either one always render.
    pub tool: Tool,
    /// Past this size a receipt asks for smaller widgets. The default depends on the tool.
    pub soft_budget_bytes: Option<usize>,
}

impl Config {
    pub(crate) fn soft_budget(&self, tool: Tool) -> usize {
        self.soft_budget_bytes.unwrap_or(match tool {
            Tool::ShowWidget => 16 * 1024,
            Tool::RenderWidget => 8 * 1024,
        })
    }
}
