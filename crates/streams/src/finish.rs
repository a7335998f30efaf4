//! What a provider's finish reason means.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// The model stopped of its own accord.
    Natural,
    /// The server wants the reply sent back, to go on with it.
    Paused,
    Length,
    Filtered,
    /// A word that is not known. It may be a cut.
    Other,
    /// The stream ended with no reason.
    Dropped,
}

impl Finish {
    pub fn of(reason: Option<&str>) -> Self {
        let Some(reason) = reason else { return Self::Dropped };
        match reason.to_ascii_lowercase().replace('-', "_").as_str() {
            "stop" | "tool_calls" | "function_call" | "tool_use" | "end_turn" | "stop_sequence"
            | "eos" | "eos_token" | "completed" | "done" => Self::Natural,
            "pause_turn" => Self::Paused,
            "length"
            | "max_tokens"
            | "max_output_tokens"
            | "model_length"
            | "model_context_window_exceeded" => Self::Length,
            "content_filter" | "refusal" | "safety" | "recitation" | "sensitive" => Self::Filtered,
            _ => Self::Other,
        }
    }
}
