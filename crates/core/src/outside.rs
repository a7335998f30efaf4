//! Files that Inlay does not ship, which a card may fetch for a widget once the user agrees.

use crate::limits::{LIBRARY_STALL_MS, LINKED_FILES, OUTSIDE_BYTES};
use serde::{Deserialize, Serialize};

/// Parts of the address of a stylesheet that only declares fonts. Its text shows in another font
/// without it.
pub const FONT_SHEET_MARKS: [&str; 5] =
    ["//font.", "//fonts.", "//use.typekit", "//rsms.me", "@fontsource"];

/// The `external` attribute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ExternalPolicy {
    #[default]
    Ask,
    /// Library CDNs need no asking.
    Allow,
    Never,
}

impl ExternalPolicy {
    pub fn read(attribute: &str) -> Self {
        match attribute.trim().to_ascii_lowercase().as_str() {
            "allow" => Self::Allow,
            "never" => Self::Never,
            _ => Self::Ask,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Code,
    Style,
    Data,
    Font,
    Picture,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct OutsideFile {
    /// Exactly what would be requested.
    pub address: String,
    /// Its own, and then any that this host is known to hand its files over to.
    pub hosts: Vec<String>,
    pub purpose: Purpose,
    /// The widget waits for it. It runs without any other.
    pub is_needed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    Status(u16),
    /// A browser does not tell a script whether the network, CORS, a redirect or a policy stopped it.
    Unreachable,
    Stalled,
    TooLarge,
    TooMany,
    NotAModule,
}

impl Problem {
    /// For the model, and for a card in English.
    pub fn reason(self) -> String {
        match self {
            Self::Status(status @ (404 | 410)) => format!("HTTP {status}: there is no such file"),
            Self::Status(status) => format!("its server answered HTTP {status}"),
            Self::Unreachable => {
                "it cannot be reached, lacks CORS, or has moved to another site".into()
            }
            Self::Stalled => format!("no answer in {} s", LIBRARY_STALL_MS / 1000),
            Self::TooLarge => format!("too large: a widget may load {} MiB", OUTSIDE_BYTES >> 20),
            Self::TooMany => format!("too many files: a widget may load {LINKED_FILES}"),
            Self::NotAModule => "it is not a JavaScript module".into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MissingFile {
    pub file: OutsideFile,
    /// With none, the user has not agreed to it.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub problem: Option<Problem>,
}
