//! Decides which cards have frames. Each pair costs about 2.5 MB and 40 ms, so a long conversation
//! cannot have them all.

use inlay_core::limits::LIVE_CARDS;

/// How much a card needs its frames, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    None,
    Idle,
    Near,
    WorkedIn,
    /// It is streaming, or the host is waiting for its report.
    Fresh,
    Visible,
}

/// Ordered by need. Among equals, frames that exist are kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    pub need: Need,
    pub has_frames: bool,
}

/// Whether each card, oldest first, is to have frames.
pub fn allot(claims: &[Claim]) -> Vec<bool> {
    let all_fit = claims.len() <= LIVE_CARDS;
    let is_wanted = |claim: &Claim| match claim.need {
        Need::None => false,
        Need::Idle => claim.has_frames || all_fit,
        _ => true,
    };
    let mut ranked: Vec<_> = claims.iter().zip(0..).filter(|(claim, _)| is_wanted(claim)).collect();
    // The index breaks a tie in favour of the newest card.
    ranked.sort_unstable();
    let mut granted = vec![false; claims.len()];
    for (rank, (claim, index)) in ranked.into_iter().rev().enumerate() {
        granted[index] = rank < LIVE_CARDS || claim.need == Need::Visible;
    }
    granted
}
