//! The lists in a face. It changes with every delta of a script, and they with hardly any, so each has
//! a signal of its own. A `Memo` would do the same, at the price of a larger download.

use inlay_card::{Button, Face, Language, Notice, Slot};
use leptos::prelude::*;

pub struct Part<T>(RwSignal<(Vec<T>, Language)>);

impl<T> Copy for Part<T> {}

impl<T> Clone for Part<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Clone + PartialEq + Send + Sync + 'static> Part<T> {
    fn new() -> Self {
        Self(RwSignal::new(Default::default()))
    }

    pub fn get(self) -> (Vec<T>, Language) {
        self.0.try_get().unwrap_or_default()
    }

    fn show(self, items: Vec<T>, language: Language) {
        let shown = (items, language);
        if self.0.try_with_untracked(|before| *before != shown) == Some(true) {
            self.0.set(shown);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Parts {
    pub tools: Part<Button>,
    pub menu: Part<Button>,
    pub panning: Part<Button>,
    /// Apart from the other notices, so that none of those clears its field.
    pub questions: Part<Notice>,
    pub notices: Part<Notice>,
}

impl Parts {
    pub fn new() -> Self {
        let ([tools, menu, panning], [questions, notices]) =
            ([(); 3].map(|()| Part::new()), [(); 2].map(|()| Part::new()));
        Self { tools, menu, panning, questions, notices }
    }

    pub fn show(self, face: &Face) {
        for (part, buttons) in
            [(self.tools, &face.tools), (self.menu, &face.menu), (self.panning, &face.panning)]
        {
            part.show(buttons.clone(), face.language);
        }
        for (part, is_question) in [(self.questions, true), (self.notices, false)] {
            let mut notices = face.notices.clone();
            notices.retain(|notice| (notice.slot == Slot::Question) == is_question);
            part.show(notices, face.language);
        }
    }
}
