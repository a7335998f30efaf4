//! How listeners and tasks reach their card, without knowing where it is kept.

use inlay_card::{Action, CardId, Event};

/// It holds no element, so a task that outlives its card keeps nothing alive.
#[derive(Clone, Copy)]
pub struct EventSender {
    pub card: CardId,
    pub handle: fn(CardId, Event<'_>),
}

impl EventSender {
    pub fn event(self, event: Event<'_>) {
        (self.handle)(self.card, event);
    }

    pub fn action(self, action: Action) {
        self.event(Event::Acted(action));
    }
}
