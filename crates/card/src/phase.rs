//! Where a widget is in its life.
//!
//! ```text
//! Waiting → Streaming ⇄ Cut          Parked ⇄ Fetching → Queued → Starting → Running
//!               ├→ Failed               ↑                                       │
//!               └─ accepted ─┬─ scripts ┴──────────── Run ─── Held ←─ Stop ─────┘
//!                            └→ Still
//! ```

use inlay_core::call::Failure;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Waiting,
    Streaming,
    Cut,
    Failed(Failure),
    /// Accepted, and of a kind that runs no script.
    Still,
    /// Accepted, and shown without its scripts.
    Held(Hold),
    /// It may run, but the card has no frames.
    Parked,
    /// Its libraries are on their way.
    Fetching,
    /// It waits for its shell, or for the start-up slot.
    Queued,
    /// Its live document is loading.
    Starting,
    Running,
}

/// Why a widget's scripts do not run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    /// `scripts="never"`.
    Forbidden,
    /// `scripts="ask"`.
    Asking,
    Hung,
    /// It was running at more than one hang whose cause is not known.
    Paused,
    Navigated,
    /// The user is looking at the copy of what it showed when they left it.
    AsLeft,
    /// The card has no width, as in a tab that is not selected. A script that sizes a drawing by its
    /// width would draw nothing, once and for all.
    Hidden,
    /// A file of ours did not come.
    Unloaded,
    /// It needs a file from outside, which the user has not allowed or which did not come.
    Outside,
}

impl Phase {
    pub const fn is_arriving(&self) -> bool {
        matches!(self, Self::Waiting | Self::Streaming)
    }

    pub const fn is_accepted(&self) -> bool {
        !matches!(self, Self::Waiting | Self::Streaming | Self::Cut | Self::Failed(_))
    }

    pub const fn is_live(&self) -> bool {
        matches!(self, Self::Starting | Self::Running)
    }
}
