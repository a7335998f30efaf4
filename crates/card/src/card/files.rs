//! The file that a widget offers, and the pictures of it that the user is waiting for.

use crate::action::{Action, Slot};
use crate::effect::{File, JsHandle, Task};
use crate::event::Attachment;
use crate::notices::{Notice, Notices, Tone};
use crate::words::Language;
use inlay_core::limits::{DOWNLOAD_BYTES, clip};
use inlay_core::wire::Picture;

const NAME_BYTES: usize = 120;

#[derive(Default)]
pub struct Files {
    offered: Option<(String, JsHandle)>,
    last_request: u32,
    /// Pictures that the user has asked for.
    awaited: Vec<(u32, Picture)>,
}

impl Files {
    pub fn new_request(&mut self, format: Picture) -> u32 {
        self.last_request = self.last_request.wrapping_add(1);
        self.awaited.push((self.last_request, format));
        self.last_request
    }

    /// `None` if nobody asked: a frame cannot start a download by itself.
    pub fn take_request(&mut self, request: u32) -> Option<Picture> {
        let index = self.awaited.iter().position(|(awaited, _)| *awaited == request)?;
        Some(self.awaited.swap_remove(index).1)
    }

    pub fn offer(&mut self, name: &str, file: Attachment, notices: &mut Notices, words: Language) {
        let Attachment::Blob { content, bytes } = file else { return };
        let name = file_name(name, words);
        if bytes > DOWNLOAD_BYTES {
            let message = words.too_large(&name, bytes, DOWNLOAD_BYTES, "");
            notices.offer(Notice::new(Slot::File, Tone::Warning, &message));
        } else {
            let notice = Notice::new(Slot::File, Tone::Plain, &words.file(&words.size(bytes)));
            if notices.offer(notice.quoting(&name).with(Action::SaveFile)) {
                self.offered = Some((name, content));
            }
        }
    }

    /// The type is never the widget's own, so its file cannot open as a page of the host's origin.
    pub fn save_offered(&mut self) -> Option<Task> {
        let (name, content) = self.offered.take()?;
        Some(Task::Save {
            name,
            media_type: "application/octet-stream",
            file: File::Bytes(content),
        })
    }
}

/// Untrusted text as one file name: no path, no control or direction marks, not hidden.
pub fn file_name(text: &str, words: Language) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || "/\\:*?\"<>|".contains(c)
            || matches!(c, '\u{200e}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let safe: String = text.chars().map(|c| if is_unsafe(c) { '-' } else { c }).collect();
    match clip(&safe, NAME_BYTES).trim_matches(['.', ' ', '-']) {
        "" => words.untitled().to_ascii_lowercase(),
        name => name.to_owned(),
    }
}
