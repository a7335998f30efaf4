//! The limit on how often cards may put a message in front of the model.

use crate::follow_up::FollowUp;
use inlay_core::limits::{FOLLOW_UP_WINDOW_MS, FOLLOW_UPS_PER_WINDOW};
use inlay_core::refusal::Refusal;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The answer to a card's request as one value, for a caller in another language.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Admission<T> {
    Admitted(T),
    Refused { code: &'static str, message: String },
}

impl<T> From<Result<T, Refusal>> for Admission<T> {
    fn from(answer: Result<T, Refusal>) -> Self {
        answer.map_or_else(
            |refusal| Self::Refused { code: refusal.code(), message: refusal.to_string() },
            Self::Admitted,
        )
    }
}

/// When each conversation's recent follow-ups were admitted. It forgets each a minute after its last.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Authority {
    admissions: BTreeMap<String, Vec<u64>>,
}

impl Authority {
    pub(crate) fn admit(
        &mut self,
        conversation_id: &str,
        message: FollowUp,
        now_ms: u64,
    ) -> Result<FollowUp, Refusal> {
        self.admissions.retain(|_, times| {
            times.retain(|time| now_ms.saturating_sub(*time) < FOLLOW_UP_WINDOW_MS);
            !times.is_empty()
        });
        let times = self.admissions.entry(conversation_id.to_owned()).or_default();
        if let Some(oldest) = times.first().filter(|_| times.len() >= FOLLOW_UPS_PER_WINDOW) {
            let retry_ms = FOLLOW_UP_WINDOW_MS - now_ms.saturating_sub(*oldest);
            return Err(Refusal::RateLimited { retry_ms });
        }
        times.push(now_ms);
        Ok(message)
    }
}
