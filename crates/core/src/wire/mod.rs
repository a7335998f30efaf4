//! Everything that crosses between Rust and TypeScript. `inlay-generate` writes the other side.

mod frame;
mod remote;

pub use frame::*;
pub use remote::*;
