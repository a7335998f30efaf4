//! What a card does with each message from its frames.

use super::scripts::Scripts;
use super::state::Card;
use crate::action::Slot;
use crate::event::Attachment;
use crate::notices::{Notice, Tone};
use crate::phase::{Hold, Phase};
use inlay_core::limits::{FRAME_HEIGHT_MAX, FRAME_HEIGHT_MIN, clip};
use inlay_core::report::{Observation, ObservationKind};
use inlay_core::wire::{FromFrame, Gesture, LinkerRequest, Start};

const DIRECTIVE_BYTES: usize = 40;

impl Card {
    pub fn receive(&mut self, message: FromFrame, attachment: Attachment) {
        let (words, notices) = (self.options.language, &mut self.widget.notices);
        match message {
            // `Shell` and `Page` have handled these.
            FromFrame::Hello
            | FromFrame::Pong
            | FromFrame::Starting
            | FromFrame::Repeated
            | FromFrame::Engaged { .. }
            | FromFrame::Focused => {}
            FromFrame::Drawn => self.drawn(),
            FromFrame::HostPolicy { directive } => {
                let directive = clip(&directive, DIRECTIVE_BYTES);
                // Every MCP host allows inline code, and its user could not follow this advice.
                let advice =
                    if directive.ends_with("inline'") { words.set_frame_url() } else { "" };
                let text = words.policy(directive) + advice;
                notices.show(Notice::new(Slot::Policy, Tone::Danger, &text));
                self.happened(Observation::of(ObservationKind::HostPolicy, directive));
            }
            FromFrame::Height { pixels } => self.measured_height(pixels),
            FromFrame::FollowUp { request, text, gesture } => {
                self.follow_up(request, text, gesture);
            }
            FromFrame::Navigated { by_user } => {
                self.shell.clear();
                self.widget.start = if by_user { Start::Reload } else { Start::Afresh };
                // Restarting without a gesture could loop for ever.
                if !by_user {
                    self.widget.scripts.iter_mut().for_each(Scripts::hold_for_navigating);
                }
            }
            FromFrame::Escape => self.controls.fullscreen = false,
            FromFrame::Fullscreen { gesture } if self.consent.is_given_by(gesture) => {
                self.controls.fullscreen = true;
            }
            FromFrame::Fullscreen { .. } => {
                notices.show(Notice::new(Slot::Denied, Tone::Plain, words.no_fullscreen()));
            }
            FromFrame::Denied { feature } => {
                let (text, quote) = match feature.as_str() {
                    "print" => (words.no_print(), ""),
                    "requestPointerLock" => (words.no_pointer_lock(), ""),
                    "srcdoc" => (words.no_nested_scripts(), ""),
                    other => (words.denied(), words.feature(other)),
                };
                notices.show(Notice::new(Slot::Denied, Tone::Plain, text).quoting(quote));
                self.happened(Observation::of(ObservationKind::Denied, &feature));
            }
            FromFrame::Zoom { inwards } => self.controls.step_zoom(inwards),
            FromFrame::Fault { observation } => self.happened(observation),
            FromFrame::Measured { width, shown, observations, may_be_late } => {
                if !(may_be_late && self.is_only_late(width)) {
                    self.measured(width, shown.as_deref(), observations);
                }
            }
            FromFrame::Stepped { step, observations } => self.stepped(&step, observations),
            FromFrame::Drawing { exists, can_enlarge } => {
                (self.widget.has_drawing, self.controls.can_enlarge) = (exists, can_enlarge);
            }
            FromFrame::NeedsScheme { scheme } => {
                _ = self.widget.needed_scheme.get_or_insert(scheme)
            }
            FromFrame::Load { request, text } if self.phase.is_live() => {
                self.ask_linker(LinkerRequest::Load, text, request);
            }
            FromFrame::Load { .. } => {}
            FromFrame::Alert { text } => {
                notices.show(Notice::new(Slot::Dialog, Tone::Plain, words.alert()).quoting(&text));
            }
            FromFrame::Question { request, text, initial } => {
                self.ask_user(request, &text, initial)
            }
            FromFrame::Withdrawn => self.withdraw_question(),
            FromFrame::Link { url } => self.offer_link(&url),
            FromFrame::Download { name } => {
                self.widget.files.offer(&name, attachment, notices, words);
            }
            // A still copy knows nothing of the record.
            FromFrame::Save { .. } if self.phase == Phase::Held(Hold::AsLeft) => {}
            FromFrame::Save { changes } => self.keep(changes),
            FromFrame::Flushed => self.flushed(),
            FromFrame::Still { markup } if self.phase.is_live() => {
                self.keep_still(Some(markup).filter(|markup| !markup.is_empty()));
            }
            FromFrame::Still { .. } => {}
            FromFrame::Opened { restart } => self.opened(restart),
            FromFrame::Dropped { key } => self.note_dropped(&key),
            FromFrame::Picked { picked } => self.picked(picked),
            FromFrame::Captured { request } => self.captured(request, attachment),
        }
    }

    /// Returns whether the user meant this input for the widget.
    pub fn engage(&mut self, gesture: Gesture) -> bool {
        let is_meant = self.consent.engage(gesture);
        if is_meant {
            self.priority_factors.worked_in = true;
            self.widget.notices.unpin();
            self.accept_restart();
        }
        is_meant
    }

    fn drawn(&mut self) {
        self.show_restoring();
        self.point_in_new_document();
    }

    fn measured_height(&mut self, pixels: u32) {
        // A reopened widget holds its remembered height until it has drawn itself.
        let is_remembered = self.phase.is_accepted() && !self.shell.is_drawn() && self.height > 0;
        // With none, the height from before its script would only make the chat move twice.
        let is_about_to_change = self.phase == Phase::Queued
            && self.has_scripts()
            && !self.priority_factors.arrived_live;
        let is_held = is_remembered || is_about_to_change;
        if !is_held && !self.controls.fullscreen {
            self.height = pixels.clamp(FRAME_HEIGHT_MIN, FRAME_HEIGHT_MAX);
            if self.phase != Phase::Streaming && self.record.height != self.height {
                let height = self.height;
                self.change_record(|record, _| record.height = height);
            }
        }
    }

    fn offer_link(&mut self, url: &str) {
        let words = self.options.language;
        let address = self.browser.address(url);
        let web = address.filter(|address| matches!(&*address.protocol, "http:" | "https:"));
        self.widget.notices.offer(match web {
            Some(web) => {
                Notice::new(Slot::Link, Tone::Plain, &words.link(&web.host)).linking(web.href)
            }
            None => Notice::new(Slot::Link, Tone::Warning, words.link_refused()).quoting(url),
        });
    }
}
