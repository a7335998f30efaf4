//! Files that leave a card: those that it makes, and those that its widget offers.

use crate::action::{Action, Slot};
use crate::effect::{File, Parcel, Task};
use crate::event::Attachment;
use crate::notices::{Notice, Notices, Tone};
use crate::words::Language;
use inlay_core::limits::{DOWNLOAD_BYTES, clip};
use inlay_core::wire::{Picture, ToFrame};

const NAME_BYTES: usize = 120;

#[derive(Default)]
pub struct Files {
    offered: Option<(String, Parcel)>,
    last_request: u32,
    /// Pictures that the user has asked for.
    awaited: Vec<(u32, Picture)>,
}

impl Files {
    pub fn request_picture(&mut self, format: Picture) -> ToFrame<'static> {
        self.last_request = self.last_request.wrapping_add(1);
        self.awaited.push((self.last_request, format));
        ToFrame::Capture { request: self.last_request, format }
    }

    /// `None` if nobody asked: a frame cannot start a download by itself.
    pub fn take_request(&mut self, request: u32) -> Option<Picture> {
        let index = self.awaited.iter().position(|(awaited, _)| *awaited == request)?;
        Some(self.awaited.swap_remove(index).1)
    }

    pub fn offer(&mut self, name: &str, file: Attachment, notices: &mut Notices, words: Language) {
        let Attachment::Blob { content, bytes } = file else { return };
        let name = file_name(name);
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

/// `None` if the frame could not make the picture.
pub fn save_picture(title: &str, format: Picture, picture: Attachment) -> Option<Task> {
    let (extension, media_type, file) = match (format, picture) {
        (Picture::Png, Attachment::Blob { content, .. }) => {
            (".png", "image/png", File::Bytes(content))
        }
        (Picture::Svg, Attachment::Text(text)) => (".svg", "image/svg+xml", File::Drawing(text)),
        _ => return None,
    };
    Some(Task::Save { name: file_name(title) + extension, media_type, file })
}

pub fn save_page(title: &str, file: File) -> Task {
    Task::Save { name: file_name(title) + ".html", media_type: "text/html", file }
}

/// Untrusted text as one file name: no path, no control or direction marks, not hidden.
fn file_name(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || "/\\:*?\"<>|".contains(c)
            || matches!(c, '\u{200e}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let safe: String = text.chars().map(|c| if is_unsafe(c) { '-' } else { c }).collect();
    match clip(&safe, NAME_BYTES).trim_matches(['.', ' ', '-']) {
        "" => "widget".to_owned(),
        name => name.to_owned(),
    }
}
