//! One card. `state` holds its parts. `events`, `inbox` and `actions` change them, `requests` asks
//! the host, and `showing` turns them into a face.

mod actions;
mod controls;
mod events;
mod files;
mod follow_up;
mod inbox;
mod obstacle;
mod report;
mod requests;
mod scripts;
mod showing;
mod stage;
mod state;

pub use showing::Showing;
pub use stage::Silence;
pub use state::Card;
