//! What a host may choose.

use inlay_core::arguments::Tool;
use inlay_core::limits::{DATA_BYTES, POSTED_DATA_BYTES};
use serde::{Deserialize, Serialize};

/// Start from `Config::default()`, which offers only `show_widget` and `widget_guidelines`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Config {
    /// The widget tool that the model is offered. Calls to either one always render.
    tool: Tool,
    /// Past this size a receipt asks for smaller widgets. The default depends on the tool.
    soft_budget_bytes: Option<usize>,
    /// Offers `edit_widget`.
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    edits: bool,
    /// Offers `show_widget`'s `data`.
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    data: bool,
    /// The page posts stored data with each request, so the limit is lower.
    #[cfg_attr(feature = "typescript", ts(skip))]
    is_data_posted: bool,
    #[serde(skip)]
    is_tool_hidden: bool,
    #[serde(skip)]
    pub(crate) is_history_partial: bool,
}

impl Config {
    pub fn with_tool(self, tool: Tool) -> Self {
        Self { tool, ..self }
    }

    pub fn with_soft_budget(self, bytes: Option<usize>) -> Self {
        Self { soft_budget_bytes: bytes, ..self }
    }

    /// Offers `edit_widget`. The host must then give each edit's [`args`](crate::Outcome::args) to its card.
    pub fn with_edits(self, edits: bool) -> Self {
        Self { edits, ..self }
    }

    /// Offers `data`. The host must then read each call's [`references`](crate::Conversation::references).
    pub fn with_data(self, data: bool) -> Self {
        Self { data, ..self }
    }

    /// For a model that can see `widget_guidelines` but not the widget tool.
    pub fn with_tool_hidden(self, is_tool_hidden: bool) -> Self {
        Self { is_tool_hidden, ..self }
    }

    /// For a server that may have missed part of the conversation. It never says that an id is not
    /// in the conversation, only that it does not have it.
    pub fn with_partial_history(self) -> Self {
        Self { is_history_partial: true, ..self }
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// `render_widget` has no ids, and so no edits.
    pub fn offers_edits(&self) -> bool {
        self.edits && self.tool == Tool::ShowWidget
    }

    pub fn offers_data(&self) -> bool {
        self.data && self.tool == Tool::ShowWidget
    }

    /// The most that `data` may give one widget.
    pub fn data_bytes(&self) -> usize {
        if self.is_data_posted { POSTED_DATA_BYTES } else { DATA_BYTES }
    }

    pub(crate) fn offers_show_widget(&self) -> bool {
        self.tool == Tool::ShowWidget && !self.is_tool_hidden
    }

    /// Of a text about edits and one about data, those that apply.
    pub(crate) fn texts_for(
        &self,
        edits: &'static str,
        data: &'static str,
    ) -> impl Iterator<Item = &'static str> {
        [self.offers_edits().then_some(edits), self.offers_data().then_some(data)]
            .into_iter()
            .flatten()
    }

    pub(crate) fn soft_budget(&self, tool: Tool) -> usize {
        self.soft_budget_bytes.unwrap_or(match tool {
            Tool::ShowWidget => 16 * 1024,
            Tool::RenderWidget => 8 * 1024,
        })
    }
}
