//! "Ask about a part".
//!
//! Threat: a widget would like to write the question, or read it. The pointer and the keys go to a
//! cover and a field in the card, so the widget gets no event, and learns only where the user points.

use super::sharing::Outgoing;
use super::state::Card;
use crate::browser::Remote;
use crate::effect::{Effect, to_json};
use crate::event::Pointed;
use crate::view_model::PointingView;
use crate::words::Language;
use inlay_core::limits::{PART_BYTES, clip};
use inlay_core::wire::{AskRequest, Part, Picked, Pointer, ToFrame};
use std::collections::VecDeque;

const NAME_CHARACTERS: usize = 80;
const ANCHORS: usize = 8;

#[derive(Default)]
pub struct Pointing {
    /// The frame is asked one thing at a time, in order.
    waiting: VecDeque<Pointed>,
    asked: Option<Pointed>,
    /// The keyboard's place in reading order.
    index: Option<i32>,
    marked: Option<Picked>,
    chosen: Option<Part>,
    /// How often a part has been chosen. Each time, the question's field takes the focus.
    choices: u32,
    draft: String,
    is_sending: bool,
    refusal: Option<String>,
}

fn name_of(
    Part { text, row, column, series, value, beside, .. }: &Part,
    words: Language,
) -> String {
    let said = [series, row, column, text, value].into_iter().filter(|said| !said.is_empty());
    let name = said.map(String::as_str).collect::<Vec<_>>().join(" · ");
    let name = if name.is_empty() { beside } else { &name };
    match name.char_indices().nth(NAME_CHARACTERS) {
        Some((end, _)) => format!("{}…", clip(name, end)),
        None if name.is_empty() => words.this_part().to_owned(),
        None => name.clone(),
    }
}

fn bounded(mut part: Part) -> Part {
    let Part { kind, text, row, column, series, value, beside, place, anchors, .. } = &mut part;
    anchors.truncate(ANCHORS);
    for said in [kind, text, row, column, series, value, beside, place].into_iter().chain(anchors) {
        said.truncate(clip(said, PART_BYTES).len());
    }
    part
}

impl Pointing {
    pub fn view(&self, words: Language) -> PointingView {
        let stepped_to = self.marked.as_ref().filter(|picked| picked.index.is_some());
        let (text, name) = match (&self.refusal, &self.chosen, stepped_to) {
            (Some(reason), ..) => (words.question_refused(reason), String::new()),
            (_, Some(part), _) => (words.about().to_owned(), name_of(part, words)),
            (.., Some(picked)) => (String::new(), name_of(&picked.part, words)),
            _ => (words.choose_part().to_owned(), String::new()),
        };
        PointingView {
            text,
            name,
            mark: self.marked.as_ref().map(|picked| picked.bounds),
            is_stepping: stepped_to.is_some(),
            choices: self.choices,
            is_sending: self.is_sending,
        }
    }

    fn choose(&mut self) {
        if let Some(picked) = &self.marked {
            (self.chosen, self.refusal) = (Some(picked.part.clone()), None);
            self.choices += 1;
        }
    }

    /// What to ask the frame next, if it is not being asked already.
    fn next(&mut self) -> Option<Pointer> {
        while self.asked.is_none() {
            let pointed = self.waiting.pop_front()?;
            let step = |by: i32| self.index.map_or(by.min(0), |index| index.saturating_add(by));
            let pointer = match pointed {
                Pointed::Moved(..) if self.chosen.is_some() => continue,
                Pointed::Moved(x, y) | Pointed::Clicked(x, y) => Pointer::At(x, y),
                Pointed::Stepped(by) => Pointer::Index(step(by)),
                Pointed::Entered if self.marked.is_none() => Pointer::Index(step(0)),
                Pointed::Entered => {
                    self.choose();
                    continue;
                }
            };
            self.asked = Some(pointed);
            return Some(pointer);
        }
        None
    }
}

impl Card {
    pub(super) fn toggle_pointing(&mut self) {
        self.widget.asked = None;
        if self.widget.pointing.take().is_some() {
            self.effects.push(Effect::FocusTools);
        } else {
            self.widget.pointing = Some(Pointing::default());
        }
    }

    pub fn point(&mut self, pointed: Pointed) {
        let Some(pointing) = &mut self.widget.pointing else { return };
        // Only the latest position matters.
        pointing.waiting.retain(|earlier| !matches!(earlier, Pointed::Moved(..)));
        pointing.waiting.push_back(pointed);
        self.pick_next();
    }

    fn pick_next(&mut self) {
        if let Some(pointer) = self.widget.pointing.as_mut().and_then(Pointing::next) {
            self.shell.send(&ToFrame::Pick { pointer });
        }
    }

    pub(super) fn picked(&mut self, picked: Option<Picked>) {
        let Some(pointing) = &mut self.widget.pointing else { return };
        if let Some((asked, picked)) = pointing.asked.take().zip(picked) {
            let part = bounded(picked.part);
            pointing.index = picked.index.or(pointing.index);
            if pointing.chosen.is_some() && picked.index.is_some() {
                pointing.chosen = Some(part.clone());
            }
            pointing.marked = Some(Picked { part, ..picked });
            if matches!(asked, Pointed::Clicked(..)) {
                pointing.choose();
            }
        }
        self.pick_next();
    }

    /// A new document will not answer what the last was asked.
    pub(super) fn point_in_new_document(&mut self) {
        self.widget.pointing.iter_mut().for_each(|pointing| pointing.asked = None);
        self.pick_next();
    }

    pub fn draft_question(&mut self, text: String) {
        if let Some(pointing) = &mut self.widget.pointing {
            pointing.draft = text;
        }
    }

    pub(super) fn ask_about_part(&mut self) {
        let Some(pointing) = self.widget.pointing.as_mut().filter(|it| !it.is_sending) else {
            return;
        };
        let question = pointing.draft.trim().to_owned();
        if let Some(part) = pointing.chosen.clone().filter(|_| !question.is_empty()) {
            pointing.is_sending = true;
            self.send_out(Outgoing::Question { question, part: Box::new(part) });
        }
    }

    pub(super) fn send_question(&mut self, question: String, part: Part) {
        let part = match self.private_text() {
            Some(private) => private.part(part, self.source()),
            None => part,
        };
        let request = |seq| to_json(&AskRequest::new(seq as f64, &question, part));
        let json = self.call.result_seq().map(request);
        self.ask(Remote::Ask, json, question, None);
    }

    /// A question that is refused stays in its field.
    pub(super) fn question_answered(&mut self, question: &str, refusal: Option<&str>) {
        match (refusal, &mut self.widget.pointing) {
            (Some(reason), Some(pointing)) => {
                (pointing.refusal, pointing.is_sending) = (Some(reason.to_owned()), false);
            }
            (Some(_), None) => {}
            (None, pointing) => {
                self.effects.extend(pointing.take().map(|_| Effect::FocusTools));
                self.widget.asked = Some(question.to_owned());
            }
        }
    }
}
