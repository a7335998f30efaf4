//! The pure part of Inlay, shared by the host and the card.
//!
//! Argument text flows one way: [`decoder`] → [`source`] → [`arguments`] → [`call`].

pub mod arguments;
pub mod call;
pub mod decoder;
pub mod inert;
pub mod limits;
pub mod source;
pub mod tags;
pub mod theme;
pub mod wire;

/// Parses a JSON number. `str::parse` would add 10 KB of tables to the card's download.
pub fn number(text: &str) -> Option<f64> {
    serde_json::from_str(text).ok()
}
