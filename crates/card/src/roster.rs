//! Decides which cards have frames. Each pair costs about 2.5 MB and 40 ms, so a long conversation
//! cannot have them all.

use inlay_core::limits::LIVE_CARDS;

/// How much a card needs its frames, least first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    None,
    Idle,
    Near,
    WorkedIn,
    /// It is streaming, or the host is waiting for its report.
    Fresh,
    Visible,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Claim {
    pub need: Need,
    pub has_frames: bool,
}

/// Whether each card, oldest first, is to have frames.
pub fn allot(claims: &[Claim]) -> Vec<bool> {
    let all_fit = claims.len() <= LIVE_CARDS;
    let mut granted = vec![false; claims.len()];
    let mut room = LIVE_CARDS;
    for need in [Need::Visible, Need::Fresh, Need::WorkedIn, Need::Near, Need::Idle] {
        // Among equals, frames that exist are kept, and then the newest cards get theirs.
        for has_frames in [true, false] {
            let is_wanted = has_frames || all_fit || need != Need::Idle;
            for (claim, granted) in claims.iter().zip(&mut granted).rev() {
                let has_room = room > 0 || need == Need::Visible;
                if *claim == (Claim { need, has_frames }) && is_wanted && has_room {
                    *granted = true;
                    room = room.saturating_sub(1);
                }
            }
        }
    }
    granted
}
