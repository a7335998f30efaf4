//! Why a follow-up is refused, in words for the user.

use crate::limits::{FOLLOW_UP_BYTES, FOLLOW_UPS_PER_WINDOW};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    AgentNotLive,
    InvalidSeq,
    NoSuchResult,
    NotAWidgetResult,
    NotInteractive,
    Blank,
    TooLong { bytes: usize },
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

impl std::error::Error for Refusal {}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AgentNotLive => f.write_str("This conversation is not active. Open it again."),
            Self::InvalidSeq => f.write_str("resultSeq must be a non-negative safe integer."),
            Self::NoSuchResult => f.write_str("resultSeq does not name a successful tool result."),
            Self::NotAWidgetResult => f.write_str("That result is not from a show_widget call."),
            Self::NotInteractive => f.write_str("Only an HTML widget can send a follow-up."),
            Self::Blank => f.write_str("The follow-up has no text."),
            Self::TooLong { bytes } => write!(
                f,
                "The follow-up is {bytes} bytes with its label; the limit is {FOLLOW_UP_BYTES}."
            ),
            Self::RateLimited { retry_ms } => write!(
                f,
                "The limit is {FOLLOW_UPS_PER_WINDOW} follow-ups a minute. Try again in {} s.",
                retry_ms.div_ceil(1000),
            ),
        }
    }
}
