//! The pure part of Inlay, shared by the host and the card.
//!
//! Argument text flows one way: [`decoder`] → [`source`] → [`arguments`] → [`call`].

pub mod arguments;
pub mod call;
pub mod decoder;
pub mod inert;
pub mod libraries;
pub mod limits;
pub mod live;
pub mod report;
pub mod saved;
pub mod source;
pub mod tags;
pub mod theme;
pub mod wire;

/// Parses a JSON number. `str::parse` would add 10 KB of tables to the card's download.
pub fn number(text: &str) -> Option<f64> {
    serde_json::from_str(text).ok()
}

/// Puts `values` in place of each `{}` in turn. A value that holds `{}` stays as it is.
pub fn fill(template: &str, values: &[&str]) -> String {
    let values = values.iter().copied().chain(std::iter::repeat(""));
    template.split("{}").zip(values).flat_map(|(text, value)| [text, value]).collect()
}
