//! The APIs whose requests Inlay can write.

use serde::Deserialize;

/// The form in which an API takes its tools and its history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Provider {
    /// Chat Completions, and the servers that imitate it.
    #[default]
    Openai,
    OpenaiResponses,
    Anthropic,
}
