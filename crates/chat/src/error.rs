//! Why a turn ended without a whole answer, in words for the user.

use inlay_core::limits::{STEPS_PER_TURN, clip};
use inlay_streams::Finish;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

const REASON_BYTES: usize = 60;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TurnError {
    /// The request or the stream failed, with this message.
    Failed(String),
    /// The same, from a model that takes tools only through OpenAI's Responses API.
    NeedsResponses(String),
    Dropped,
    /// These three hold the provider's own finish reason.
    Length(String),
    Filtered(String),
    Unexplained(String),
    Empty,
    Endless,
    BlankMessage,
}

impl TurnError {
    pub(crate) fn of_failure(message: String) -> Self {
        let needs_responses =
            message.contains("/v1/chat/completions") && message.contains("/v1/responses");
        if needs_responses { Self::NeedsResponses(message) } else { Self::Failed(message) }
    }

    pub(crate) fn of(reason: Option<&str>) -> Option<Self> {
        let word = clip(reason.unwrap_or_default(), REASON_BYTES).to_owned();
        match Finish::of(reason) {
            Finish::Natural | Finish::Paused => None,
            Finish::Length => Some(Self::Length(word)),
            Finish::Filtered => Some(Self::Filtered(word)),
            Finish::Dropped => Some(Self::Dropped),
            _ => Some(Self::Unexplained(word)),
        }
    }

    pub fn in_english(&self) -> String {
        match self {
            Self::Failed(message) => message.clone(),
            Self::NeedsResponses(message) => format!(
                "This model needs the Responses API, which is the provider \"openai-responses\". {message}"
            ),
            Self::Dropped => "The stream was dropped before the reply ended.".to_owned(),
            Self::Length(reason) => {
                format!("The reply was cut off at the model’s length limit ({reason}).")
            }
            Self::Filtered(reason) => {
                format!("The provider refused or filtered the reply ({reason}).")
            }
            Self::Unexplained(reason) => format!("The server ended the reply early ({reason})."),
            Self::Empty => "The model sent an empty reply.".to_owned(),
            Self::Endless => format!("Stopped after {STEPS_PER_TURN} requests in one turn."),
            Self::BlankMessage => "The message has no text, so it was not sent.".to_owned(),
        }
    }

    pub fn in_chinese(&self) -> String {
        match self {
            Self::Failed(message) => message.clone(),
            Self::NeedsResponses(message) => {
                format!("此模型需要 Responses API，即 provider \"openai-responses\"。{message}")
            }
            Self::Dropped => "回复尚未结束，连接就中断了。".to_owned(),
            Self::Length(reason) => format!("回复达到模型的长度上限，已被截断（{reason}）。"),
            Self::Filtered(reason) => format!("服务方拒绝或过滤了这条回复（{reason}）。"),
            Self::Unexplained(reason) => format!("服务器提前结束了回复（{reason}）。"),
            Self::Empty => "模型的回复是空的。".to_owned(),
            Self::Endless => format!("本轮已发出 {STEPS_PER_TURN} 次请求，现已停止。"),
            Self::BlankMessage => "消息没有内容，因此未发送。".to_owned(),
        }
    }
}

/// In both languages, since only the page knows which it is in.
impl Serialize for TurnError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut words = serializer.serialize_struct("TurnError", 2)?;
        words.serialize_field("en", &self.in_english())?;
        words.serialize_field("zh", &self.in_chinese())?;
        words.end()
    }
}
