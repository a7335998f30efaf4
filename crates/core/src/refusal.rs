//! Why a follow-up is refused, in words for the user.

use crate::limits::{FOLLOW_UP_BYTES, FOLLOW_UPS_PER_WINDOW};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("This conversation is not active. Open it again.")]
    AgentNotLive,
    #[error("resultSeq must be a non-negative safe integer.")]
    InvalidSeq,
    #[error("resultSeq does not name a successful tool result.")]
    NoSuchResult,
    #[error("That result is not from a show_widget call.")]
    NotAWidgetResult,
    #[error("Only an HTML widget can send a follow-up.")]
    NotInteractive,
    #[error("The follow-up has no text.")]
    Blank,
    #[error("The follow-up is {bytes} bytes with its label; the limit is {FOLLOW_UP_BYTES}.")]
    TooLong { bytes: usize },
    #[error(
        "The limit is {FOLLOW_UPS_PER_WINDOW} follow-ups a minute. Try again in {} s.",
        retry_ms.div_ceil(1000)
    )]
    RateLimited { retry_ms: u64 },
}

impl Refusal {
    /// The reverse of `to_string`. Between a host and its card, often only the message survives,
    /// and the code would not give the figures.
    pub fn from_message(message: &str) -> Option<Self> {
        let mut figures = message.split(' ').filter_map(|word| word.parse::<usize>().ok());
        let (first, second) = (figures.next().unwrap_or(0), figures.next().unwrap_or(0));
        let candidates = [
            Self::AgentNotLive,
            Self::InvalidSeq,
            Self::NoSuchResult,
            Self::NotAWidgetResult,
            Self::NotInteractive,
            Self::Blank,
            Self::TooLong { bytes: first },
            Self::RateLimited { retry_ms: (second as u64).saturating_mul(1000) },
        ];
        candidates.into_iter().find(|refusal| refusal.to_string() == message)
    }

    pub const fn code(self) -> &'static str {
        match self {
            Self::AgentNotLive => "agent-not-live",
            Self::InvalidSeq => "invalid-seq",
            Self::NoSuchResult => "no-such-result",
            Self::NotAWidgetResult => "not-a-widget-result",
            Self::NotInteractive => "not-interactive",
            Self::Blank => "blank",
            Self::TooLong { .. } => "too-long",
            Self::RateLimited { .. } => "rate-limited",
        }
    }
}
