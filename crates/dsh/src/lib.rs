//! What Inlay's DeepSeek Harness plugin decides beyond [`inlay_host`]: its configuration, how dsh's log
//! reads as a conversation, and when a report is worth waiting for. `web/hosts/dsh/` does the I/O.

mod agent;
mod config;
mod log;
mod plugin;
pub mod unrun;

pub use config::{CardSettings, FollowUpPolicy, PluginConfig, ScriptPolicy, Sees};
pub use log::LogEvent;
pub use plugin::{Accepted, EarlierCall, NewCall, Origins, Plugin, Queued, StoredDrawing};

/// The Remote's namespace, and the name of the root service.
pub const SERVICE: &str = "visualizer";
