//! Everything that the view shows, as plain data.

use super::{Action, Card, Notice, Slot, Tone};
use crate::text::Text;
use inlay_core::arguments::Fault;
use inlay_core::call::{Failure, State};
use inlay_core::decoder::DecodeError;
use inlay_core::fill;
use inlay_core::inert::Writing;
use inlay_core::limits::{JSON_DEPTH, Limit};
use inlay_core::wire::Picture;

#[derive(Clone, Copy, PartialEq)]
pub struct Button {
    pub action: Action,
    /// For a button that shows or hides something.
    pub open: Option<bool>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Face {
    pub text: &'static Text,
    pub title: String,
    pub status: String,
    pub collapsed: bool,
    pub tools: Vec<Button>,
    pub menu: Vec<Button>,
    pub notices: Vec<Notice>,
    /// For the stylesheet.
    pub classes: String,
}

impl Card {
    pub(super) fn sync_face(&mut self) {
        let arguments = self.call.arguments();
        let is_starting = self.stage.as_ref().is_some_and(|stage| !stage.drawn);
        let state = match &self.state {
            _ if self.broken.is_some() => "failed",
            // Whoever waits for `ready` expects to find the widget there.
            State::Ready
                if self.parts.state() != "ready" && (is_starting || self.awaits_frames()) =>
            {
                "streaming"
            }
            state => state.name(),
        };
        let busy = matches!(state, "waiting" | "streaming");
        let is_empty = self.broken.is_some() || (self.source().is_empty() && !busy);
        let flags = [
            ("card", true),
            ("busy", busy),
            ("settled", !matches!(self.state, State::Waiting | State::Streaming)),
            ("empty", is_empty),
            ("collapsed", self.is_collapsed()),
            ("replaced", self.options.replaced),
            ("frameless", self.options.frameless),
            ("backdrop", self.look.needs_backdrop),
            ("with-source", self.source_open),
            ("with-menu", self.menu_open),
        ];
        let classes: Vec<&str> =
            flags.iter().filter(|(_, on)| *on).map(|(name, _)| *name).collect();
        let state_notice = self.state_notice().or_else(|| self.scripts_notice());
        let face = Face {
            text: self.options.text,
            title: self.title().to_owned(),
            status: self.status(busy),
            collapsed: self.is_collapsed(),
            tools: self.tools(),
            menu: if self.menu_open { self.menu() } else { Vec::new() },
            notices: state_notice.into_iter().chain(self.notices.iter().cloned()).collect(),
            classes: classes.join(" "),
        };
        self.parts.show(face);
        self.parts.set_height(arguments.fixed_height().unwrap_or(self.height));
        if self.source_open {
            self.parts.show_source(arguments.revision(), arguments.source().text());
        }
        self.parts.set_state(&self.element, state);
    }

    fn awaits_frames(&self) -> bool {
        self.stage.is_none() && crate::page::roster::is_rebalancing()
    }

    fn status(&self, busy: bool) -> String {
        let text = self.options.text;
        let progress = |template| fill(template, &[&text.size(self.source().len())]);
        match (&self.state, self.stage.as_ref().and_then(|stage| stage.writing())) {
            _ if self.options.replaced => text.replaced.to_owned(),
            (State::Cut, _) => text.cut.to_owned(),
            (State::Failed(_), _) => text.failed.to_owned(),
            (State::Streaming, Some(Writing::Script)) => progress(text.writing_script),
            (State::Streaming, Some(Writing::Style)) => progress(text.writing_style),
            _ if busy => text.drawing.to_owned(),
            _ => String::new(),
        }
    }

    fn tools(&self) -> Vec<Button> {
        // Buttons are most of a card's nodes, and a long conversation has hundreds of cards far away.
        let is_in_reach = self.near || self.stage.is_some();
        let has_source = is_in_reach && !self.source().is_empty() && !self.is_collapsed();
        let has_frame = has_source && self.broken.is_none();
        offered(&[
            (Action::ZoomOut, None, has_frame && self.is_svg()),
            (Action::ZoomIn, None, has_frame && self.is_svg()),
            (Action::Source, Some(self.source_open), has_source),
            (Action::Fullscreen, Some(self.fullscreen.is_some()), has_frame),
            (Action::Menu, Some(self.menu_open), has_source),
        ])
    }

    fn menu(&self) -> Vec<Button> {
        let has_frame = self.stage.is_some();
        offered(&[
            (Action::Copy, None, true),
            (Action::Download(Picture::Svg), None, has_frame && self.is_svg()),
            (Action::DownloadPage, None, true),
            (Action::Download(Picture::Png), None, has_frame),
            (Action::Reset, None, has_frame && self.state == State::Ready),
        ])
    }

    fn state_notice(&self) -> Option<Notice> {
        let text = self.options.text;
        let danger = |message: &str| Notice::new(Slot::State, Tone::Danger, message);
        Some(match &self.state {
            _ if self.broken.is_some() => danger(self.broken.as_deref()?),
            State::Cut if self.source().is_empty() => {
                Notice::new(Slot::State, Tone::Warning, text.cut_early)
            }
            State::Cut => Notice::new(Slot::State, Tone::Warning, text.cut_notice),
            State::Failed(Failure::Rejected(reason)) => danger(text.rejected).quoting(reason),
            State::Failed(Failure::Arguments(fault)) => danger(&describe(fault, text)),
            _ => return None,
        })
    }
}

fn offered(buttons: &[(Action, Option<bool>, bool)]) -> Vec<Button> {
    buttons
        .iter()
        .filter(|(.., shown)| *shown)
        .map(|&(action, open, _)| Button { action, open })
        .collect()
}

fn describe(fault: &Fault, text: &Text) -> String {
    match *fault {
        Fault::TooLarge { limit, actual } => {
            let what = match limit {
                Limit::ShowSource | Limit::RenderSource => text.the_source,
                Limit::Title => text.the_title,
                Limit::RawArguments => text.the_arguments,
            };
            let bytes = limit.bytes();
            let round = match bytes >> 10 {
                0 => String::new(),
                kib @ ..1024 => format!(" ({kib} KiB)"),
                kib => format!(" ({} MiB)", kib >> 10),
            };
            fill(text.too_large, &[what, &actual.to_string(), &bytes.to_string(), &round])
        }
        Fault::Blank { key } => fill(text.missing, &[key]),
        Fault::NotText { key, .. } => fill(text.not_text, &[key]),
        Fault::Malformed(DecodeError::TooDeep { .. }) => {
            fill(text.too_deep, &[&(JSON_DEPTH + 1).to_string(), &JSON_DEPTH.to_string()])
        }
        Fault::Malformed(DecodeError::UnescapedQuote { position, .. }) => {
            fill(text.unescaped_quote, &[&position.to_string()])
        }
        Fault::Malformed(
            DecodeError::Unexpected { position, .. } | DecodeError::NotAnObject { position, .. },
        ) => fill(text.malformed, &[&position.to_string()]),
    }
}
