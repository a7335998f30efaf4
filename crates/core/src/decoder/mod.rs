//! A resumable decoder for one flat JSON object, which yields each string while it is still open.
//!
//! It reads every character once. It differs from strict JSON only where the meaning is plain:
//! raw control characters and unknown escapes in strings, a trailing comma, a BOM or Markdown
//! fence before the object, text after it, and the whole object encoded as a string. An
//! unescaped quote is ambiguous, so it is an error with a position.

mod strict;
mod string;

use crate::limits::JSON_DEPTH;
pub use strict::strict_json;
use string::StringDecoder;

/// A top-level value other than a string. Nested values are skipped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Array,
    Object,
}

/// Receives the object's entries in the order that they are written, duplicates included.
pub trait Entries {
    fn open_string(&mut self, key: &str);
    fn text(&mut self, piece: &str);
    fn close_string(&mut self);
    fn value(&mut self, key: &str, value: Value);
}

/// Positions count characters of the argument text, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecodeError {
    NotAnObject {
        position: usize,
        found: char,
    },
    /// Something other than `,` or `}` follows a string, which so probably ended too early.
    UnescapedQuote {
        position: usize,
        found: char,
    },
    Unexpected {
        position: usize,
        found: char,
    },
    TooDeep {
        position: usize,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Start,
    Fence,
    BeforeKey,
    Key,
    BeforeColon,
    BeforeValue,
    String,
    AfterString,
    Literal,
    Nested,
    NestedString,
    AfterValue,
    Done,
    Failed(DecodeError),
}

#[derive(Debug, Default)]
pub struct Decoder {
    state: State,
    position: usize,
    /// Present when the whole object is itself a JSON string.
    wrapper: Option<StringDecoder>,
    string: StringDecoder,
    key: String,
    /// The part of the current value that has not been handed over yet.
    pending: String,
    closers: Vec<char>,
}

impl Decoder {
    pub fn push(&mut self, delta: &str, entries: &mut dyn Entries) {
        let mut unwrapped = String::new();
        for c in delta.chars() {
            if matches!(self.state, State::Done | State::Failed(_)) {
                break;
            }
            self.position += 1;
            let Some(wrapper) = &mut self.wrapper else {
                self.step(c, entries);
                continue;
            };
            let closed = wrapper.feed(c, &mut unwrapped);
            unwrapped.drain(..).for_each(|inner| self.step(inner, entries));
            if closed && !self.is_done() && self.error().is_none() {
                self.hand_over(entries);
                let position = self.position;
                self.state = State::Failed(DecodeError::Unexpected { position, found: c });
            }
        }
        self.hand_over(entries);
    }

    /// Whether the closing brace has arrived.
    pub fn is_done(&self) -> bool {
        self.state == State::Done
    }

    pub fn error(&self) -> Option<DecodeError> {
        match self.state {
            State::Failed(error) => Some(error),
            _ => None,
        }
    }

    fn hand_over(&mut self, entries: &mut dyn Entries) {
        if self.state == State::String && !self.pending.is_empty() {
            entries.text(&self.pending);
            self.pending.clear();
        }
    }

    fn step(&mut self, found: char, entries: &mut dyn Entries) {
        let position = self.position;
        let unexpected = State::Failed(DecodeError::Unexpected { position, found });
        self.state = match (self.state, found) {
            (State::String, _) => {
                if !self.string.feed(found, &mut self.pending) {
                    return;
                }
                self.hand_over(entries);
                entries.close_string();
                State::AfterString
            }
            (State::Key, _) if self.string.feed(found, &mut self.key) => State::BeforeColon,
            (State::NestedString, _) if self.string.feed(found, &mut self.pending) => State::Nested,
            (State::Key | State::NestedString | State::Done | State::Failed(_), _) => return,

            (State::Literal, 'a'..='z' | '0'..='9' | 'E' | '+' | '-' | '.') => {
                return self.pending.push(found);
            }
            (State::Literal, _) => {
                let Some(value) = literal(&self.pending) else { return self.state = unexpected };
                entries.value(&self.key, value);
                self.state = State::AfterValue;
                return self.step(found, entries);
            }

            (_, ' ' | '\t' | '\n' | '\r') | (State::Start, '\u{feff}') => return,
            (State::Start, '`' | '~') | (State::Fence, '`' | '~' | 'a'..='z' | 'A'..='Z') => {
                State::Fence
            }
            (State::Start | State::Fence, '{') => State::BeforeKey,
            (State::Start | State::Fence, '"') if self.wrapper.is_none() => {
                self.wrapper = Some(StringDecoder::default());
                State::Start
            }
            (State::Start | State::Fence, _) => {
                State::Failed(DecodeError::NotAnObject { position, found })
            }

            (State::BeforeKey, '"') => {
                self.key.clear();
                State::Key
            }
            (State::BeforeColon, ':') => {
                self.pending.clear();
                State::BeforeValue
            }
            (State::BeforeValue, '"') => {
                entries.open_string(&self.key);
                State::String
            }
            (State::BeforeValue, 't' | 'f' | 'n' | '-' | '0'..='9') => {
                self.pending.push(found);
                State::Literal
            }
            (State::BeforeValue | State::Nested, '[' | '{') => {
                self.closers.push(if found == '[' { ']' } else { '}' });
                if self.closers.len() < JSON_DEPTH {
                    State::Nested
                } else {
                    State::Failed(DecodeError::TooDeep { position })
                }
            }
            (State::Nested, ']' | '}') => match self.closers.pop() {
                closer if closer != Some(found) => unexpected,
                _ if !self.closers.is_empty() => State::Nested,
                _ => {
                    let value = if found == ']' { Value::Array } else { Value::Object };
                    entries.value(&self.key, value);
                    State::AfterValue
                }
            },
            (State::Nested, '"') => State::NestedString,
            (State::Nested, _) => return,

            (State::AfterString | State::AfterValue, ',') => State::BeforeKey,
            (State::BeforeKey | State::AfterString | State::AfterValue, '}') => State::Done,
            (State::AfterString, _) => {
                State::Failed(DecodeError::UnescapedQuote { position, found })
            }
            _ => unexpected,
        };
    }
}

fn literal(text: &str) -> Option<Value> {
    match text {
        "null" => Some(Value::Null),
        "true" => Some(Value::Bool(true)),
        "false" => Some(Value::Bool(false)),
        _ => serde_json::from_str(text).ok().map(Value::Number),
    }
}
