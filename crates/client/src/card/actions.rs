//! What the user can ask a card to do.

use super::{Card, NO_ZOOM, Slot};
use crate::glue::property;
use crate::page::hang;
use inlay_core::wire::Picture;
use leptos::prelude::document;
use web_sys::Event;

const ZOOMS: [u32; 6] = [NO_ZOOM, 150, 200, 300, 450, 800];

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Collapse,
    Fullscreen,
    ZoomIn,
    ZoomOut,
    Source,
    Menu,
    Copy,
    DownloadPage,
    Download(Picture),
    Reset,
    Run,
    Stop,
    Send,
    SaveFile,
    Fix,
    Dismiss(Slot),
}

impl Card {
    pub fn perform(&mut self, action: Action) {
        let was_in_menu = std::mem::take(&mut self.menu_open);
        match action {
            Action::Collapse => self.toggle_collapsed(),
            Action::Fullscreen => self.set_fullscreen(self.fullscreen.is_none()),
            Action::ZoomIn => {
                self.zoom = ZOOMS.into_iter().find(|zoom| *zoom > self.zoom).unwrap_or(self.zoom)
            }
            Action::ZoomOut => {
                self.zoom = ZOOMS.into_iter().rfind(|zoom| *zoom < self.zoom).unwrap_or(self.zoom)
            }
            Action::Source => self.source_open = !self.source_open,
            Action::Menu => self.menu_open = !was_in_menu,
            // The rest remove the button that was pressed, which would drop the keyboard's place.
            _ => {
                self.parts.focus_header();
                self.perform_once(action);
            }
        }
    }

    fn perform_once(&mut self, action: Action) {
        match action {
            Action::Copy => self.copy_source(),
            Action::DownloadPage => self.download_page(),
            Action::Download(format) => self.download_picture(format),
            Action::Reset => {
                self.saved.widget.clear();
                self.store();
                self.zoom = NO_ZOOM;
                self.restart();
            }
            Action::Run => {
                self.allow_scripts();
                self.restart();
            }
            Action::Stop => {
                self.stop_hung();
                hang::free_frames();
            }
            Action::Send => self.send_offered(),
            Action::SaveFile => self.save_offered_file(),
            Action::Fix => self.request_fix(),
            Action::Dismiss(slot) => self.dismiss(slot),
            _ => {}
        }
    }

    pub(super) fn key_pressed(&mut self, event: &Event) {
        if property(event, "key") == "Escape" && (self.menu_open || self.fullscreen.is_some()) {
            event.stop_propagation();
            if std::mem::take(&mut self.menu_open) {
                self.parts.focus_header();
            } else {
                self.set_fullscreen(false);
            }
        }
    }

    fn toggle_collapsed(&mut self) {
        self.set_fullscreen(false);
        if self.options.replaced {
            self.reopened = !self.reopened;
        } else {
            self.saved.collapsed = !self.saved.collapsed;
            self.store();
        }
    }

    pub(super) fn set_fullscreen(&mut self, on: bool) {
        if on != self.fullscreen.is_some() {
            self.parts.set_fullscreen(on);
            self.fullscreen = on.then(|| {
                self.me.listen(&document(), "focusin", |card, event| {
                    card.set_fullscreen(event.composed_path().includes(&card.element, 0));
                })
            });
        }
    }
}
