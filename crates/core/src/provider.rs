//! The APIs whose requests Inlay can write.

use serde::{Deserialize, Serialize};

/// The form in which an API takes its tools and its history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Provider {
    /// Chat Completions, and the servers that imitate it.
    #[default]
    Openai,
    OpenaiResponses,
    Anthropic,
}
