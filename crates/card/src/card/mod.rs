//! One card. `state` holds its parts. `events`, `frame_messages` and `actions` change them, `requests`
//! asks the host, `question` asks the user, `saving`, `carrying` and `restoring` keep what the user
//! did, `sharing` guards it from the model, and `presenter` turns them into a view model.

mod actions;
mod carrying;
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
mod outside;
mod pointing;
mod presenter;
mod preview_styles;
mod private_text;
mod question;
mod replacing;
mod report;
mod requests;
mod restoring;
mod saving;
mod scripts;
mod sharing;
mod shell;
mod state;
mod versions;

pub use hang::Stall;
pub use presenter::Presenter;
pub use sharing::AfterFlush;
pub use state::Card;
pub use versions::{Move, Place};
