//! Everything that crosses between Rust and TypeScript. `inlay-generate` writes the other side.

mod diagnosis;
mod frame;
mod linking;
mod part;
mod remote;
mod shown;
mod work;

pub use diagnosis::*;
pub use frame::*;
pub use linking::*;
pub use part::*;
pub use remote::*;
pub use shown::*;
pub use work::*;
