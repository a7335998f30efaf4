//! The render report: what a frame observed, and the findings that a model can act on.

pub mod digest;
mod finding;
mod observation;
mod wording;

pub use finding::{Code, Finding, Seen, Severity};
pub use observation::{Observation, ObservationKind, UserStep};
pub use wording::Lack;
