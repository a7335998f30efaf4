//! A card whose place a later one has taken.

use super::sharing::AfterFlush;
use super::state::Card;
use crate::phase::Phase;
use inlay_core::call::Failure;
use inlay_core::rejection::for_model;

/// A replaced widget gives up its frames, or its timers and its sound would go on unseen.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Closing {
    #[default]
    NotBegun,
    /// Its last changes are on their way to the record.
    Saving,
    Done,
}

impl Card {
    pub(super) fn is_replaced(&self) -> bool {
        self.is_retried || !self.is_on_show()
    }

    /// Whether the host refused this call, and `next` is the model's next try at it.
    pub fn is_retried_by(&self, next: &Self) -> bool {
        let title = self.call.arguments().title();
        let has_its_title = title.is_empty() || title == next.title();
        let is_same_widget = match &self.phase {
            // The fault may be in the title.
            Phase::Failed(Failure::Arguments(_)) => has_its_title || self.source() == next.source(),
            Phase::Failed(Failure::Rejected(why)) => has_its_title && for_model(why).is_some(),
            _ => false,
        };
        is_same_widget && (next.phase.is_accepted() || next.is_retried)
    }

    pub(super) fn close_if_replaced(&mut self) {
        if !(self.is_replaced() && self.is_collapsed()) {
            self.closing = Closing::NotBegun;
        } else if self.closing == Closing::NotBegun && self.phase == Phase::Running {
            self.closing = Closing::Saving;
            self.after_flush(AfterFlush::Close);
        }
    }
}
