//! The loop itself. One turn runs at a time, and the rest wait in order.

use crate::effect::{Answer, Effect, Event, Message};
use crate::error::TurnError;
use crate::forms::Ours;
use crate::setup::Setup;
use crate::step::Step;
use crate::stored::{self, Reopened};
use crate::thinking::{self, is_refusal_of_thinking};
use crate::{forms, request};
use inlay_core::limits::STEPS_PER_TURN;
use inlay_host::{Note, Provider};
use inlay_streams::Reader;
use serde_json::Value;
use std::collections::VecDeque;

#[derive(Debug, Default)]
struct Turn {
    /// Absent if the turn answers the last message again.
    message: Option<Message>,
    is_stopped: bool,
    /// The request that is running is a second try, with no earlier thinking.
    drops_thinking: bool,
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
    /// How many messages follow the last one that began a turn, if any did.
    reply_length: Option<usize>,
    effects: Vec<Effect>,
}

impl Chat {
    /// Fails with a message that names the option at fault.
    pub fn new(setup: Setup) -> Result<Self, String> {
        setup.check()?;
        Ok(Self {
            setup,
            turns: VecDeque::new(),
            notes: Vec::new(),
            reply_length: None,
            effects: Vec::new(),
        })
    }

    /// The history to start from, and what to draw of it. A new conversation has no messages.
    pub fn open(&mut self, messages: Vec<Value>) -> Reopened {
        let reopened;
        (reopened, self.reply_length) = stored::reopen(&mut self.setup, messages);
        reopened
    }

    /// The JSON of a request, which lacks only the model's name.
    pub fn body(&self, mut messages: Vec<Value>) -> String {
        if self.turns.front().is_some_and(|turn| turn.drops_thinking) {
            thinking::remove(&mut messages, usize::MAX);
        }
        request::body(&self.setup, messages)
    }

    /// A reader for the reply to a request.
    pub fn reader(&self) -> Reader {
        if self.setup.fences { Reader::with_fences() } else { Reader::default() }
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Send(message) => self.queue(Some(message)),
            Event::Regenerate => self.queue(None),
            Event::Values { notes } => {
                self.notes.extend(notes);
                if !self.turns.is_empty() && !self.ask() {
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
        let Some(turn) = self.turns.front_mut() else { return Vec::new() };
        let is_refused = error.as_deref().is_some_and(is_refusal_of_thinking);
        let step = Step::new(&self.setup, reader, answers, error, turn.is_stopped);
        if is_refused && !step.has_content && !turn.is_stopped && !turn.drops_thinking {
            turn.drops_thinking = true;
            return vec![Effect::Request];
        }
        turn.step = Some(step);
        self.settle_step();
        std::mem::take(&mut self.effects)
    }

    fn queue(&mut self, message: Option<Message>) {
        self.turns.push_back(Turn { message, ..Turn::default() });
        if self.turns.len() == 1 {
            self.begin_turns();
        }
    }

    /// Goes as far as the first turn that must wait for something.
    fn begin_turns(&mut self) {
        while let Some(Turn { message, is_stopped, .. }) = self.turns.front() {
            let Some(message) = message else {
                let Some(count) = self.reply_length.filter(|_| !is_stopped) else {
                    self.end_turn(None);
                    continue;
                };
                // Any of these may be about a widget that is now taken back.
                self.notes.clear();
                self.reply_length = Some(0);
                return self.effects.extend([Effect::Withdraw { count }, Effect::Request]);
            };
            // Anthropic would refuse it, and then every later request that held it.
            if self.setup.provider == Provider::Anthropic && message.text.trim().is_empty() {
                self.end_turn(Some(TurnError::BlankMessage));
                continue;
            }
            self.effects.push(Effect::BeginTurn(message.as_shown()));
            if message.reads_values && !is_stopped {
                return self.effects.push(Effect::ReadValues);
            }
            if self.ask() {
                return;
            }
        }
    }

    /// Adds the running turn's message to the history. Returns whether the turn goes on.
    fn ask(&mut self) -> bool {
        let Some(turn) = self.turns.front_mut() else { return false };
        let Some(message) = turn.message.take() else { return true };
        let (said, is_stopped) = (forms::said(&message), turn.is_stopped);
        self.notes.extend(message.notes);
        self.append_notes_and(Some(said));
        self.reply_length = Some(0);
        match is_stopped {
            true => self.end_turn(None),
            false => self.effects.push(Effect::Request),
        }
        !is_stopped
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
        let mut messages = step.messages(&self.setup);
        // The reply's own thinking is bound to a history that lacks the earlier.
        if let Some(first) = messages.first_mut().filter(|_| turn.drops_thinking) {
            *first = Ours { drops_thinking: true, ..Ours::of(first) }.on(first.take());
        }
        turn.drops_thinking = false;
        let Turn { is_stopped, requests, has_content, .. } = *turn;
        self.append(messages);
        let error = match step.goes_on() {
            _ if is_stopped => None,
            true if requests < STEPS_PER_TURN => {
                self.append_notes_and(None);
                return self.effects.push(Effect::Request);
            }
            true => Some(TurnError::Endless),
            // A model that has drawn its answer often has nothing to add.
            false => step.error.or((!has_content).then_some(TurnError::Empty)),
        };
        self.end_turn(error);
        self.begin_turns();
    }

    fn append_notes_and(&mut self, message: Option<Value>) {
        let messages: Vec<Value> = self.notes.drain(..).map(forms::note).chain(message).collect();
        if !messages.is_empty() {
            self.append(messages);
        }
    }

    fn append(&mut self, messages: Vec<Value>) {
        self.reply_length = self.reply_length.map(|length| length + messages.len());
        self.effects.push(Effect::Append { messages });
    }

    fn end_turn(&mut self, error: Option<TurnError>) {
        self.turns.pop_front();
        self.effects.push(Effect::EndTurn { error });
    }
}
