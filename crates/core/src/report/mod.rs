//! The render report: what a frame observed, and the findings that a model can act on.

mod finding;
mod observation;

pub use finding::{Code, Finding, Remark, Severity};
pub use observation::{Observation, Side, Tally};
