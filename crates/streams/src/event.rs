//! What a reader gives, whatever the wire.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum StreamEvent {
    Text {
        text: String,
    },
    Reasoning {
        text: String,
    },
    /// `index` numbers the reply's calls from zero. `id` is the one that the result must quote.
    CallStart {
        index: usize,
        id: String,
        name: String,
    },
    CallDelta {
        index: usize,
        delta: String,
    },
    /// Every call that starts ends once. `revised` means that the deltas were not its arguments.
    CallEnd {
        index: usize,
        arguments: String,
        ending: Ending,
        revised: bool,
    },
    /// The server ran the tool itself, as an AI SDK route does.
    CallResult {
        index: usize,
        is_error: bool,
        text: String,
    },
    /// The server is trying a step again. Only the first `text_length` UTF-16 units of the text
    /// stand, and the calls before `first_call`. The replayed messages already lack the rest.
    Reset {
        text_length: usize,
        first_call: usize,
    },
    Error {
        message: String,
    },
    /// Always last. `reason` is the provider's own word, and is absent if the stream was dropped.
    Finish {
        reason: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The argument object closed.
    Complete,
    /// It never closed, whatever the finish reason says.
    Cut,
    /// It is not JSON, is past the limit, or came with no name. The host's error says which.
    Malformed,
}
