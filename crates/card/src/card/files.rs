//! Files that leave a card: those that it makes, and those that its widget offers.

use super::state::Card;
use crate::action::{Action, Slot};
use crate::effect::{Effect, File, Parcel, Task, to_json};
use crate::event::Attachment;
use crate::notices::{Notice, Notices, Tone};
use crate::phase::{Hold, Phase};
use crate::words::Language;
use inlay_core::limits::{DOWNLOAD_BYTES, clip};
use inlay_core::live::mentions::needs_linker;
use inlay_core::wire::{Picture, ToFrame, View};

const NAME_BYTES: usize = 120;

#[derive(Default)]
pub struct Files {
    offered: Option<(String, Parcel)>,
    last_request: u32,
    /// Pictures that the user has asked for.
    awaited: Vec<(u32, Picture)>,
}

impl Files {
    fn new_request(&mut self, format: Picture) -> u32 {
        self.last_request = self.last_request.wrapping_add(1);
        self.awaited.push((self.last_request, format));
        self.last_request
    }

    /// `None` if nobody asked: a frame cannot start a download by itself.
    fn take_request(&mut self, request: u32) -> Option<Picture> {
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

impl Card {
    pub(super) fn download_page(&mut self) -> Option<Task> {
        let view = self.file_view();
        let is_still = matches!(self.phase, Phase::Still | Phase::Held(Hold::Forbidden));
        let runs = self.phase.is_accepted() && !is_still && self.has_scripts();
        let file = match self.widget.scripts.as_ref().filter(|_| runs) {
            Some(scripts) => {
                let start = self.next_start();
                let run = ToFrame::Run { page: &scripts.page, saved: self.record.saved(), start };
                File::InteractivePage {
                    view,
                    run: to_json(&run),
                    links: needs_linker(self.source()),
                }
            }
            // With no script to replay them, the entries must be in the markup.
            None if self.stage.is_drawn() => {
                self.capture(Picture::Html);
                return None;
            }
            None => File::StaticPage { view, source: self.source().to_owned() },
        };
        Some(self.save(Picture::Html, file))
    }

    pub(super) fn capture(&mut self, format: Picture) {
        let request = self.widget.files.new_request(format);
        self.stage.send(&ToFrame::Capture { request, format });
    }

    pub(super) fn captured(&mut self, request: u32, picture: Attachment) {
        let Some(format) = self.widget.files.take_request(request) else { return };
        let file = match (format, picture) {
            (Picture::Png, Attachment::Blob { content, .. }) => File::Bytes(content),
            (Picture::Svg, Attachment::Text(markup)) => File::Drawing(markup),
            (Picture::Html, Attachment::Text(markup)) => {
                File::CapturedPage { view: self.file_view(), markup }
            }
            _ => {
                let text = self.options.language.no_picture();
                return self.widget.notices.show(Notice::new(Slot::Task, Tone::Danger, text));
            }
        };
        self.effects.push(Effect::Start(self.save(format, file)));
    }

    fn file_view(&self) -> String {
        let view =
            View { fixed: true, fullscreen: false, paused: false, zoom: None, ..self.view() };
        to_json(&ToFrame::View { view: &view })
    }

    fn save(&self, format: Picture, file: File) -> Task {
        let (extension, media_type) = match format {
            Picture::Png => (".png", "image/png"),
            Picture::Svg => (".svg", "image/svg+xml"),
            Picture::Html => (".html", "text/html"),
        };
        let name = file_name(self.title(), self.options.language) + extension;
        Task::Save { name, media_type, file }
    }
}

/// Untrusted text as one file name: no path, no control or direction marks, not hidden.
fn file_name(text: &str, words: Language) -> String {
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
