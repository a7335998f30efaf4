//! The conversation between visits. A tab reopens its own, and a new tab the latest.

use crate::attachments::Attachment;
use crate::chat::Speaker;
use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use web_sys::Storage;

const KEY: &str = "inlay:playground";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stored {
    pub id: String,
    /// Their data, and the attached files, are in IndexedDB.
    pub messages: Vec<Value>,
    pub attachments: Vec<Attachment>,
    pub endpoint: String,
    pub model: String,
    pub api: String,
    /// Absent until the user has chosen.
    pub is_dark: Option<bool>,
    /// The cards' attribute of that name.
    pub external: String,
    pub endings: Vec<Ending>,
}

/// Why a turn's reply is not whole. Without it, a reply that was dropped would look complete.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ending {
    /// Turns count from 1.
    pub turn: usize,
    pub speaker: Speaker,
    pub text: String,
}

fn storages() -> impl Iterator<Item = Storage> {
    [window().session_storage(), window().local_storage()].into_iter().flatten().flatten()
}

impl Stored {
    pub fn read() -> Self {
        let read = |storage: Storage| serde_json::from_str(&storage.get_item(KEY).ok()??).ok();
        storages().find_map(read).unwrap_or_default()
    }

    /// Returns whether a reload will find it.
    pub fn write(json: &str) -> bool {
        let written: Vec<bool> =
            storages().map(|storage| storage.set_item(KEY, json).is_ok()).collect();
        written.first() == Some(&true)
    }
}
