//! Which shipped file a URL or an import means. `libraries/manifest.json` says what is shipped.
//!
//! A URL is read by its CDN's own scheme, into a package, a version and a path. A file's name
//! alone says nothing: `d3-cloud/build/d3.layout.cloud.js` is not d3.

mod address;
mod cdn;
mod import_map;
mod manifest;
mod path;
mod site;
mod version;

pub use address::Address;
pub use import_map::ImportMap;
pub use manifest::Manifest;
use serde::{Deserialize, Serialize};

/// How a widget loads a file, and so which kind of file will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Usage {
    Script,
    Module,
    Style,
    Data,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The file's id, with any `*` filled in. The manifest does not list what a `*` may stand
    /// for, so only the file's pack can say whether such a file exists.
    pub file: String,
    /// A script that only styles the page, so it also runs in the inert preview.
    pub while_streaming: bool,
    pub substitute: Option<Substitute>,
}

/// The major version given (for 0.x, the minor) is not the one asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Substitute {
    pub package: String,
    pub asked: String,
    pub got: String,
}

/// The shipped file for an absolute or `//` URL, or for a module's bare npm specifier.
pub fn find(url: &str, usage: Usage) -> Option<Found> {
    Manifest::shipped().find(url, usage)
}

/// The list that the model reads, in Markdown.
pub fn offers() -> String {
    Manifest::shipped().offers()
}

/// A line for each offer that does another library's job: their names, a tab, and the offer.
pub fn stand_ins() -> String {
    Manifest::shipped().stand_ins()
}
