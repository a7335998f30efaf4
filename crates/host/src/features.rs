//! What a host offers beyond `show_widget`. Each is off unless asked for, since a program that draws
//! only `show_widget` calls must not start getting others.

use inlay_core::arguments::Tool;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Features {
    /// `edit_widget`.
    pub edits: bool,
    /// `show_widget`'s `data`.
    pub data: bool,
}

impl Features {
    pub const fn new(edits: bool, data: bool) -> Self {
        Self { edits, data }
    }

    /// `render_widget` has neither ids nor data.
    pub fn beside(self, widget_tool: Tool) -> Self {
        if widget_tool == Tool::ShowWidget { self } else { Self::default() }
    }

    /// Those of two texts, one for each feature, that apply.
    pub(crate) fn choose(
        self,
        edits: &'static str,
        data: &'static str,
    ) -> impl Iterator<Item = &'static str> {
        [(self.edits, edits), (self.data, data)]
            .into_iter()
            .filter_map(|(is_on, text)| is_on.then_some(text))
    }
}
