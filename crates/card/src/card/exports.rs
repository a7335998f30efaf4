//! Makes the files of a card's Download buttons.

use super::files::file_name;
use super::state::Card;
use crate::action::Slot;
use crate::effect::{Effect, File, JsHandle, Task, to_json};
use crate::event::Attachment;
use crate::notices::{Notice, Tone};
use crate::phase::{Hold, Phase};
use inlay_core::live::mentions::needs_linker;
use inlay_core::wire::{Picture, Start, ToFrame, View};

impl Card {
    pub(super) fn download_page(&mut self) {
        let runs = self.runnable_page(None);
        // A file has no journal, so what only a replay could bring back must be in a copy.
        let needs_copy = runs.is_none() || (self.record.has_presses() && self.phase.is_live());
        if needs_copy && self.shell.is_drawn() && !self.is_silent() {
            return self.capture(Picture::Html);
        }
        let still =
            || File::StaticPage { view: self.file_view(), source: self.source().to_owned() };
        self.effects.push(Effect::Start(self.save(Picture::Html, runs.unwrap_or_else(still))));
    }

    fn runnable_page(&self, still: Option<JsHandle>) -> Option<File> {
        let is_still = matches!(self.phase, Phase::Still | Phase::Held(Hold::Forbidden));
        let runs = self.phase.is_accepted() && !is_still && self.has_scripts();
        let page = &self.widget.scripts.as_ref().filter(|_| runs)?.page;
        let start = if self.phase == Phase::Held(Hold::Hung) { Start::Bare } else { Start::Afresh };
        let run = to_json(&ToFrame::Run { page, saved: &self.record.for_file(), start });
        let links = needs_linker(self.source());
        Some(File::InteractivePage { view: self.file_view(), run, links, still })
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
                let page = self.runnable_page(Some(markup.clone()));
                page.unwrap_or_else(|| File::CapturedPage { view: self.file_view(), markup })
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
