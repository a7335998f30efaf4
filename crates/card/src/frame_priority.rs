//! Decides which cards have frames. Each pair costs about 2.5 MB and 40 ms, so a long conversation
//! cannot have them all.

/// How much a card needs its frames, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FramePriority {
    None,
    Idle,
    Near,
    WorkedIn,
    /// It is streaming, or the host is waiting for its report.
    Fresh,
    Visible,
}

/// Ordered by priority. Among equals, frames that exist are kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FrameRequest {
    pub priority: FramePriority,
    pub has_frames: bool,
}

/// Whether each card, oldest first, is to have frames. Those in view have them even past the `budget`.
pub fn allocate_frames(requests: &[FrameRequest], budget: usize) -> Vec<bool> {
    let all_fit = requests.len() <= budget;
    let is_wanted = |request: &FrameRequest| match request.priority {
        FramePriority::None => false,
        FramePriority::Idle => request.has_frames || all_fit,
        _ => true,
    };
    let mut ranked: Vec<_> =
        requests.iter().zip(0..).filter(|(request, _)| is_wanted(request)).collect();
    // The index breaks a tie in favour of the newest card.
    ranked.sort_unstable();
    let mut granted = vec![false; requests.len()];
    for (rank, (request, index)) in ranked.into_iter().rev().enumerate() {
        granted[index] = rank < budget || request.priority == FramePriority::Visible;
    }
    granted
}
