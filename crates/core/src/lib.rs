//! The pure part of Inlay, shared by the host and the card.
//!
//! Argument text flows one way: [`decoder`] → [`source`] → [`arguments`] → [`call`].

pub mod arguments;
pub mod call;
pub mod connecting;
pub mod decoder;
pub mod file_names;
pub mod inert;
pub mod limits;
pub mod live;
pub mod outside;
pub mod pasted;
pub mod provider;
pub mod refusal;
pub mod rejection;
pub mod report;
pub mod shape;
pub mod source;
mod substitute;
pub mod tags;
pub mod theme;
pub mod wire;
