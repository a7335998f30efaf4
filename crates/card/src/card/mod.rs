//! One card. `state` holds its parts. `events`, `inbox` and `actions` change them, `requests` asks
//! the host, `question` asks the user, `work` keeps what the user did, and `showing` turns them into a face.

mod actions;
mod controls;
mod events;
mod files;
mod follow_up;
mod hang;
mod inbox;
mod observing;
mod obstacle;
mod question;
mod report;
mod requests;
mod scripts;
mod showing;
mod stage;
mod state;
mod supply;
mod work;

pub use hang::Stall;
pub use showing::Showing;
pub use state::Card;
