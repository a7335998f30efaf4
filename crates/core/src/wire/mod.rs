//! Everything that crosses between Rust and TypeScript. `inlay-generate` writes the other side.

mod diagnosis;
mod frame;
mod linking;
mod remote;
mod talk;

pub use diagnosis::*;
pub use frame::*;
pub use linking::*;
pub use remote::*;
pub use talk::TalkEvent;
