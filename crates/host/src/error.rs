//! Why a tool call is refused, in words for the model: what was wrong, and what to do next.

use crate::modules::MODULES;
use crate::quote::quote;
use inlay_core::arguments::{Fault, Tool};
use inlay_core::decoder::{DecodeError, Value};
use inlay_core::limits::{JSON_DEPTH, Limit, clip};
use std::fmt;

/// What an error calls an unknown id. A host that sees only part of a conversation must say less.
pub const NOT_A_WIDGET: &str = "not a widget of this conversation";

/// How much of a bad value an error repeats.
const ECHO_BYTES: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum ToolError {
    Arguments(Fault),
    /// The argument JSON never closed.
    Incomplete {
        source_bytes: usize,
    },
    UnknownModule(String),
    UnknownTool(String),
    /// `replaces` names no widget of this conversation.
    UnknownWidget {
        id: String,
        valid: Vec<String>,
    },
}

impl std::error::Error for ToolError {}

impl fmt::Display for ToolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arguments(fault) => describe(fault, f),
            Self::Incomplete { source_bytes } => write!(
                f,
                "The arguments ended early, after {source_bytes} bytes of source, so the widget \
                 is incomplete and its scripts did not run. Send a shorter widget."
            ),
            Self::UnknownModule(found) => write!(
                f,
                "`modules` must list names from: {}. It held {}. Call again with those names only.",
                MODULES.map(|(name, _)| name).join(", "),
                quote(clip(found, ECHO_BYTES)),
            ),
            Self::UnknownWidget { id, valid } => write!(
                f,
                "`replaces` is {}, which is {NOT_A_WIDGET}. Valid ids: {}. Call \
                 again with one of them, or without `replaces`.",
                quote(clip(id, ECHO_BYTES)),
                if valid.is_empty() { "none yet".to_owned() } else { valid.join(", ") },
            ),
            Self::UnknownTool(name) => write!(
                f,
                "There is no tool named {}. Use one of the tools on offer.",
                quote(clip(name, ECHO_BYTES)),
            ),
        }
    }
}

fn describe(fault: &Fault, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match *fault {
        Fault::TooLarge { limit, actual } => {
            let simplify = "Simplify the widget or split it in two, and call again.";
            let (field, advice) = match limit {
                Limit::ShowSource => (Tool::ShowWidget.source_key(), simplify),
                Limit::RenderSource => (Tool::RenderWidget.source_key(), simplify),
                Limit::RawArguments => ("arguments", simplify),
                Limit::Title => ("title", "Shorten it to a few words, and call again."),
            };
            write!(f, "`{field}` is {actual} bytes; the limit is {} bytes. {advice}", limit.bytes())
        }
        Fault::Blank { key } => {
            write!(
                f,
                "`{key}` is required, but was missing or blank. Call again with it filled in."
            )
        }
        Fault::NotText { key, found } => {
            let found = match found {
                Value::Null => "null",
                Value::Bool(_) => "a boolean",
                Value::Number(_) => "a number",
                Value::Array => "an array",
                Value::Object => "an object",
            };
            write!(f, "`{key}` must be a string, but was {found}. Call again with one string.")
        }
        Fault::Malformed(DecodeError::UnescapedQuote { position, found }) => write!(
            f,
            "The arguments are not valid JSON: {found:?} follows a string at character \
             {position}. Escape each double quote inside the source as \\\", and call again."
        ),
        Fault::Malformed(
            DecodeError::Unexpected { position, found }
            | DecodeError::NotAnObject { position, found },
        ) => write!(
            f,
            "The arguments are not a valid JSON object: unexpected {found:?} at character \
             {position}. Call again with one JSON object, escaping quotes inside its strings."
        ),
        Fault::Malformed(DecodeError::TooDeep { position }) => write!(
            f,
            "The arguments reach {} levels of nesting at character {position}; the limit is \
             {JSON_DEPTH}. Call again with one flat object.",
            JSON_DEPTH + 1,
        ),
    }
}
