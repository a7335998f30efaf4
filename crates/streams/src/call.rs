//! One call of a reply.

use crate::event::Ending;
use crate::surrogates::Joiner;
use inlay_core::arguments::{Arguments, Fault, Tool};
use inlay_core::decoder::strict_json;
use inlay_core::limits::Limit;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub id: String,
    pub name: String,
    pub arguments: String,
    pub ending: Option<Ending>,
    pub(crate) is_announced: bool,
    pub(crate) is_answered: bool,
    pub(crate) is_fenced: bool,
    pub(crate) is_withdrawn: bool,
    pub(crate) is_unnamed: bool,
    pub(crate) revised: bool,
    pub(crate) joiner: Joiner,
}

impl Call {
    /// The model wrote it as a block in its text, so it takes no tool result.
    pub fn is_fenced(&self) -> bool {
        self.is_fenced
    }

    /// The server started its step again, so the call is no part of the reply.
    pub fn is_withdrawn(&self) -> bool {
        self.is_withdrawn
    }

    /// Its arguments came joined to those of the call before it, whose name it has been given. That is
    /// a guess, on which a widget may be drawn but no tool of an app's should run.
    pub fn is_unnamed(&self) -> bool {
        self.is_unnamed
    }

    /// Its arguments as strict JSON, if they are whole.
    pub fn strict_arguments(&self) -> Option<String> {
        let takes_none = self.is_empty() && self.ending == Some(Ending::Complete);
        if self.is_empty() {
            takes_none.then(|| "{}".to_owned())
        } else {
            strict_json(&self.arguments)
        }
    }

    /// llama.cpp answers 500 to every later turn once arguments that do not parse are in the history.
    pub(crate) fn replayed_arguments(&self) -> String {
        self.strict_arguments().unwrap_or_else(|| "{}".to_owned())
    }

    /// A tool may take no arguments, but vLLM also sends `{}` for a call that it cut.
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self.arguments.trim(), "" | "{}")
    }

    pub(crate) fn judge(&self, stopped_naturally: bool) -> Ending {
        let arguments = Arguments::parse(Tool::ShowWidget, &self.arguments);
        match arguments.fault() {
            _ if self.is_empty() && stopped_naturally => Ending::Complete,
            _ if self.is_empty() => Ending::Cut,
            _ if arguments.is_complete() => match Tool::from_name(&self.name) {
                None if self.is_unnamed => Ending::Malformed,
                _ => Ending::Complete,
            },
            Some(Fault::Malformed(_) | Fault::TooLarge { limit: Limit::RawArguments, .. }) => {
                Ending::Malformed
            }
            _ => Ending::Cut,
        }
    }
}
