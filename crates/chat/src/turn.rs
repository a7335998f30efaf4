//! The loop itself. One turn runs at a time, and the rest wait in order.

use crate::effect::{Answer, Effect, Event};
use crate::error::TurnError;
use crate::setup::Setup;
use crate::step::Step;
use crate::stored::{self, Reopened};
use crate::{forms, request};
use inlay_core::limits::STEPS_PER_TURN;
use inlay_host::{Note, Provider};
use inlay_streams::Reader;
use serde_json::Value;
use std::collections::VecDeque;

#[derive(Debug, Default)]
struct Turn {
    text: String,
    notes: Vec<Note>,
    is_stopped: bool,
    requests: usize,
    has_content: bool,
    /// While the app runs its tools.
    step: Option<Step>,
}

#[derive(Debug)]
pub struct Chat {
    setup: Setup,
    /// The first is running.
    turns: VecDeque<Turn>,
    notes: Vec<Note>,
    effects: Vec<Effect>,
}

impl Chat {
    /// Fails with a message that names the option at fault.
    pub fn new(setup: Setup) -> Result<Self, String> {
        setup.check()?;
        Ok(Self { setup, turns: VecDeque::new(), notes: Vec::new(), effects: Vec::new() })
    }

    /// The history to start from, and what to draw of it. A new conversation has no messages.
    pub fn open(&mut self, messages: Vec<Value>) -> Reopened {
        stored::reopen(&mut self.setup, messages)
    }

    /// The JSON of a request, which lacks only the model's name.
    pub fn body(&self, messages: Vec<Value>) -> String {
        request::body(&self.setup, messages)
    }

    /// A reader for the reply to a request.
    pub fn reader(&self) -> Reader {
        if self.setup.fences { Reader::with_fences() } else { Reader::default() }
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Send { text, notes } => {
                self.turns.push_back(Turn { text, notes, ..Turn::default() });
                if self.turns.len() == 1 {
                    self.begin_turns();
                }
            }
            Event::Note { note } => self.notes.push(note),
            Event::Answered { answer } => {
                if let Some(step) = self.turns.front_mut().and_then(|turn| turn.step.as_mut()) {
                    step.answer(answer);
                    self.settle_step();
                }
            }
            // Messages that were waiting still join the history, but ask for no reply.
            Event::Stop => {
                self.turns.iter_mut().for_each(|turn| turn.is_stopped = true);
                self.effects.extend((!self.turns.is_empty()).then_some(Effect::Abort));
            }
        }
        std::mem::take(&mut self.effects)
    }

    /// The request is over. `answers` has the results of Inlay's own calls, by index, and `error`
    /// the last failure of the request or its stream.
    pub fn replied(
        &mut self,
        reader: &Reader,
        answers: Vec<Option<Answer>>,
        error: Option<String>,
    ) -> Vec<Effect> {
        if let Some(turn) = self.turns.front_mut() {
            turn.step = Some(Step::new(&self.setup, reader, answers, error));
            self.settle_step();
        }
        std::mem::take(&mut self.effects)
    }

    fn begin_turns(&mut self) {
        while let Some(turn) = self.turns.front() {
            let (text, is_stopped) = (turn.text.clone(), turn.is_stopped);
            // Anthropic would refuse it, and then every later request that held it.
            let is_refused = self.setup.provider == Provider::Anthropic && text.trim().is_empty();
            if !is_refused {
                self.effects.push(Effect::BeginTurn { text: text.clone() });
                self.notes.extend(turn.notes.iter().cloned());
                self.append_notes_and(Some(forms::said(&text)));
                if !is_stopped {
                    return self.effects.push(Effect::Request);
                }
            }
            self.end_turn(is_refused.then_some(TurnError::BlankMessage));
        }
    }

    fn settle_step(&mut self) {
        let Some(turn) = self.turns.front_mut() else { return };
        let Some(mut step) = turn.step.take() else { return };
        if let Some(run) = step.next_run(&self.setup, turn.is_stopped) {
            turn.step = Some(step);
            return self.effects.push(run);
        }
        turn.requests += 1;
        turn.has_content |= step.has_content;
        self.effects.extend(step.tool_results().map(Effect::ToolResult));
        self.effects.push(Effect::Append { messages: step.messages(&self.setup) });
        let error = match step.goes_on() {
            _ if turn.is_stopped => None,
            true if turn.requests < STEPS_PER_TURN => {
                self.append_notes_and(None);
                return self.effects.push(Effect::Request);
            }
            true => Some(TurnError::Endless),
            // A model that has drawn its answer often has nothing to add.
            false => step.error.or((!turn.has_content).then_some(TurnError::Empty)),
        };
        self.end_turn(error);
        self.begin_turns();
    }

    fn append_notes_and(&mut self, message: Option<Value>) {
        let messages: Vec<Value> = self.notes.drain(..).map(forms::note).chain(message).collect();
        self.effects.extend((!messages.is_empty()).then_some(Effect::Append { messages }));
    }

    fn end_turn(&mut self, error: Option<TurnError>) {
        self.turns.pop_front();
        self.effects.push(Effect::EndTurn { error });
    }
}
