//! Makes the files of a card's Download buttons.

use super::files::file_name;
use super::state::Card;
use crate::action::Slot;
use crate::effect::{Effect, File, Task, to_json};
use crate::event::Attachment;
use crate::notices::{Notice, Tone};
use crate::phase::{Hold, Phase};
use inlay_core::live::mentions::needs_linker;
use inlay_core::wire::{Picture, ToFrame, View};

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
            None if self.shell.is_drawn() => {
                self.capture(Picture::Html);
                return None;
            }
            None => File::StaticPage { view, source: self.source().to_owned() },
        };
        Some(self.save(Picture::Html, file))
    }

    pub(super) fn capture(&mut self, format: Picture) {
        let request = self.widget.files.new_request(format);
        self.shell.send(&ToFrame::Capture { request, format });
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
