//! One card. `state` holds its parts. `events`, `frame_messages` and `actions` change them, `requests`
//! asks the host, `question` asks the user, `saving` keeps what the user did, and `presenter` turns
//! them into a view model.

mod actions;
mod controls;
mod events;
mod exports;
mod files;
mod follow_up;
mod frame_error;
mod frame_messages;
mod hang;
mod libraries;
mod observations;
mod presenter;
mod preview_styles;
mod question;
mod report;
mod requests;
mod saving;
mod scripts;
mod shell;
mod state;

pub use hang::Stall;
pub use presenter::Presenter;
pub use state::Card;
