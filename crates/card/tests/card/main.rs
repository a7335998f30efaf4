//! Cards as their page drives them, with a fake clock, a fake browser and scripted frames.

#![allow(clippy::unwrap_used, clippy::panic)]

mod controls;
mod edits;
mod files;
mod follow_ups;
mod frames;
mod hangs;
mod language;
mod libraries;
mod phases;
mod records;
mod reports;
mod robustness;
mod sharing;
mod versions;
mod world;
