//! What a card does with each message from its frames.

use super::export::file_name;
use super::scripts::Hold;
use super::{Action, Card, Notice, Slot, Tone};
use crate::page::hang;
use inlay_core::call::State;
use inlay_core::fill;
use inlay_core::limits::{
    DOWNLOAD_BYTES, FRAME_HEIGHT_MAX, FRAME_HEIGHT_MIN, WIDGET_STATE_UNITS, clip,
};
use inlay_core::wire::{Dialog, FromFrame};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, Url};

const DIRECTIVE_BYTES: usize = 40;

impl Card {
    pub fn shell_loaded(&mut self) {
        if let Some(stage) = &mut self.stage {
            stage.connect(&self.me);
        }
    }

    /// A `srcdoc` frame inherits its page's policy, which then stops the shell's inline script.
    pub fn shell_is_silent(&mut self) {
        match &self.options.frame_url {
            Some(url) => self.broken = Some(fill(self.options.text.frame_url_failed, &[url])),
            None => self.policy_blocks("script-src 'unsafe-inline'"),
        }
    }

    pub(super) fn policy_blocks(&mut self, directive: &str) {
        self.broken = Some(fill(self.options.text.policy, &[directive]));
    }

    pub fn receive(&mut self, message: FromFrame, attachment: JsValue) {
        let text = self.options.text;
        let Some(stage) = &mut self.stage else { return };
        let dialog =
            |label, message: &str| Notice::new(Slot::Dialog, Tone::Plain, label).quoting(message);
        match message {
            FromFrame::Hello => self.broken = None,
            FromFrame::Pong => {
                stage.answered();
                hang::answered(&self.me);
            }
            FromFrame::Drawn => {
                stage.drawn = true;
                stage.answered();
                hang::end_turn(&self.me);
            }
            FromFrame::Height { pixels } => {
                // A reopened widget holds its remembered height until it has drawn itself.
                if stage.drawn || self.state != State::Ready || self.height == 0 {
                    self.set_height(pixels);
                }
            }
            FromFrame::FollowUp { request, text, gesture } => {
                self.follow_up(request, text, gesture)
            }
            // Restarting without a gesture could loop for ever.
            FromFrame::Navigated { by_user } => {
                stage.clear();
                if !by_user {
                    self.hold_scripts(Hold::Navigated);
                }
            }
            FromFrame::Engaged { gesture } => self.engaged(gesture),
            FromFrame::Focused => self.focused(),
            FromFrame::Escape => self.set_fullscreen(false),
            FromFrame::Zoom { inwards } => {
                self.perform(if inwards { Action::ZoomIn } else { Action::ZoomOut })
            }
            FromFrame::Fault { observation } => self.fault(observation),
            FromFrame::Measured { width, tallies } => self.measured(width, tallies),
            FromFrame::HostPolicy { directive } => {
                let message = fill(text.policy, &[clip(&directive, DIRECTIVE_BYTES)]);
                self.notify(Notice::new(Slot::Policy, Tone::Danger, &message));
            }
            FromFrame::Dialog { kind: Dialog::Alert, text: message } => {
                self.notify(dialog(text.alert, &message))
            }
            FromFrame::Dialog { kind: Dialog::Confirm, text: message } => {
                self.notify(dialog(text.confirm, &message))
            }
            FromFrame::Dialog { kind: Dialog::Prompt, text: message } => {
                self.notify(dialog(text.prompt, &message))
            }
            FromFrame::Link { url } => self.offer_link(&url),
            FromFrame::Download { name } => self.offer_file(&name, attachment),
            // A document that is being replaced must not undo a Reset.
            FromFrame::Save { state } => {
                let is_settled = stage.drawn || stage.writing().is_some();
                if is_settled && state.encode_utf16().count() <= WIDGET_STATE_UNITS {
                    self.saved.widget = state;
                    self.store();
                }
            }
            FromFrame::Captured { .. } => self.captured(attachment),
        }
    }

    fn set_height(&mut self, pixels: u32) {
        if self.fullscreen.is_none() {
            self.height = pixels.clamp(FRAME_HEIGHT_MIN, FRAME_HEIGHT_MAX);
            if self.state != State::Streaming && self.saved.height != self.height {
                self.saved.height = self.height;
                self.store();
            }
        }
    }

    fn offer_link(&mut self, url: &str) {
        let text = self.options.text;
        let web =
            Url::new(url).ok().filter(|url| matches!(url.protocol().as_str(), "http:" | "https:"));
        self.offer(match web {
            Some(url) => {
                // `https://bank.example@evil.example` must not read as the bank.
                url.set_username("");
                url.set_password("");
                let notice = Notice::new(Slot::Link, Tone::Plain, &fill(text.link, &[&url.host()]));
                Notice { link: Some(url.href()), ..notice }
            }
            None => Notice::new(Slot::Link, Tone::Warning, text.link_refused).quoting(url),
        });
    }

    fn offer_file(&mut self, name: &str, content: JsValue) {
        let text = self.options.text;
        let Ok(blob) = content.dyn_into::<Blob>() else { return };
        let (name, bytes) = (file_name(name), blob.size() as usize);
        if bytes > DOWNLOAD_BYTES {
            let message =
                fill(text.too_large, &[&name, &bytes.to_string(), &DOWNLOAD_BYTES.to_string()]);
            self.offer(Notice::new(Slot::File, Tone::Warning, &message));
        } else {
            let notice =
                Notice::new(Slot::File, Tone::Plain, &fill(text.file, &[&text.size(bytes)]));
            if self.offer(notice.quoting(&name).with(Action::SaveFile)) {
                self.offered_file = Some((name, blob));
            }
        }
    }
}
