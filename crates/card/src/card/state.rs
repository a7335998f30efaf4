//! A card's parts, and the phase that they put it in.

use super::controls::Controls;
use super::files::Files;
use super::follow_up::Consent;
use super::frame_error::FrameError;
use super::preview_styles::PreviewStyles;
use super::report::Report;
use super::scripts::{Libraries, Scripts};
use super::shell::{Run, Shell};
use crate::browser::{Browser, CardId};
use crate::effect::Effect;
use crate::frame_priority::{FramePriority, FrameRequest};
use crate::notices::Notices;
use crate::options::Options;
use crate::phase::Phase;
use crate::storage::records::Record;
use crate::theme::ResolvedTheme;
use inlay_core::arguments::Tool;
use inlay_core::call::{Call, State};
use inlay_core::source::Kind;
use inlay_core::theme::Scheme;
use inlay_core::wire::{LinkerRequest, Start, View};
use std::rc::Rc;
use std::sync::Arc;

/// What a card's frame priority depends on.
#[derive(Default)]
pub struct PriorityFactors {
    pub visible: bool,
    pub near: bool,
    /// It arrived while the user watched, and has not reported yet.
    pub fresh: bool,
    pub worked_in: bool,
}

/// A widget's open `confirm` or `prompt`, and the answer so far.
pub struct Question {
    pub request: u32,
    pub draft: String,
}

/// All that is known about one source. It is forgotten when the source starts over.
#[derive(Default)]
pub struct Widget {
    pub revision: u32,
    /// Once it has been accepted, if it is of a kind that runs.
    pub scripts: Option<Scripts>,
    pub preview_styles: PreviewStyles,
    /// Why its libraries did not come.
    pub unloaded: Option<String>,
    pub report: Report,
    /// As its frame says. An SVG is a drawing from its first tag.
    pub has_drawing: bool,
    pub has_dark_ink: bool,
    pub notices: Notices,
    pub files: Files,
    pub question: Option<Question>,
    /// How its next live document starts.
    pub start: Start,
}

pub struct Card {
    pub id: CardId,
    pub(super) browser: Rc<dyn Browser>,
    pub(super) options: Options,
    pub(super) theme: Arc<ResolvedTheme>,
    pub call: Call,
    pub phase: Phase,
    pub(super) widget: Widget,
    pub shell: Shell,
    pub(super) frame_error: Option<FrameError>,
    pub record: Record,
    pub priority_factors: PriorityFactors,
    pub consent: Consent,
    pub(super) controls: Controls,
    /// Zero until it is measured or remembered.
    pub(super) height: u32,
    pub effects: Vec<Effect>,
}

impl Card {
    pub fn new(id: CardId, tool: Tool, browser: Rc<dyn Browser>) -> Self {
        Self {
            id,
            browser,
            options: Options::default(),
            theme: Arc::default(),
            call: Call::new(tool),
            phase: Phase::Waiting,
            widget: Widget::default(),
            shell: Shell::default(),
            frame_error: None,
            record: Record::default(),
            priority_factors: PriorityFactors::default(),
            consent: Consent::default(),
            controls: Controls::default(),
            height: 0,
            effects: Vec::new(),
        }
    }

    pub fn configure(&mut self, options: Options, theme: Arc<ResolvedTheme>) {
        self.call.set_stall_ms(options.stall_ms);
        if options.widget_id != self.options.widget_id {
            self.open_record(options.widget_id.as_deref());
        }
        if options.frame_url != self.options.frame_url {
            self.shell.unmount();
            self.frame_error = None;
        }
        (self.options, self.theme) = (options, theme);
    }

    /// Brings the phase up to date with all that has happened, and the frames up to date with it.
    pub fn advance(&mut self, now_ms: u64) {
        let revision = self.call.arguments().revision();
        if self.widget.revision != revision {
            // With no id, nothing says that the new source is the same widget.
            if self.phase.is_accepted() && self.options.widget_id.is_none() {
                self.forget_work();
            }
            self.widget = Widget { revision, ..Widget::default() };
        }
        self.shell.diagnose_if_due(self.options.frame_url.as_deref(), now_ms);
        self.phase = match self.call.state(now_ms) {
            State::Waiting => Phase::Waiting,
            State::Streaming => Phase::Streaming,
            State::Cut => Phase::Cut,
            State::Failed(failure) => Phase::Failed(failure),
            State::Ready if self.call.arguments().is_scripted() => self.scripted_phase(),
            State::Ready => Phase::Still,
        };
        let awaits_report = self.phase.is_accepted() && !self.widget.report.is_sent();
        self.priority_factors.fresh =
            self.phase.is_arriving() || (self.priority_factors.fresh && awaits_report);
        if !self.phase.is_live() {
            self.withdraw_question();
        }
        if self.shell.is_connected() {
            self.draw();
        }
    }

    fn scripted_phase(&mut self) -> Phase {
        let (source, revision) = (self.call.arguments().source().text(), self.widget.revision);
        let unloaded = self.hold_for_libraries();
        let scripts = self.widget.scripts.get_or_insert_with(|| Scripts::new(source));
        if let Some(hold) = scripts.hold(self.options.scripts).or(unloaded) {
            return Phase::Held(hold);
        }
        match scripts.libraries {
            _ if !self.shell.is_mounted() => Phase::Parked,
            Libraries::Wanted => {
                scripts.libraries = Libraries::Fetching;
                let page = scripts.page.clone();
                self.ask_linker(LinkerRequest::Link, page, 0);
                Phase::Fetching
            }
            Libraries::Fetching => Phase::Fetching,
            _ if self.shell.live_revision() != Some(revision) => Phase::Queued,
            _ if self.shell.is_drawn() => Phase::Running,
            _ => Phase::Starting,
        }
    }

    fn draw(&mut self) {
        self.shell.set_view(self.view());
        // A preview that would soon be replaced is not worth a document.
        if self.phase.is_live() || (self.phase == Phase::Queued && self.shell.is_blank()) {
            return;
        }
        self.shell.preview(self.call.arguments(), None);
        let is_about_to_run = matches!(self.phase, Phase::Fetching | Phase::Queued);
        if !is_about_to_run && self.request_preview_styles() && self.phase.is_accepted() {
            self.shell.preview(self.call.arguments(), Some(self.record.saved()));
        }
    }

    pub fn is_waiting_to_start(&self) -> bool {
        self.phase == Phase::Queued && self.shell.is_open()
    }

    /// Runs the widget's scripts.
    pub fn start(&mut self) {
        if let Some(Scripts { page, libraries, .. }) = &self.widget.scripts {
            let libraries =
                if let Libraries::Ready(loaded) = libraries { loaded.clone() } else { None };
            let (Widget { revision, start, .. }, saved) = (&self.widget, self.record.saved());
            let run = Run { revision: *revision, page, libraries, saved, start: *start };
            self.shell.run(run);
        }
    }

    /// Starts the widget again from its source and its saved state.
    pub(super) fn restart(&mut self, start: Start) {
        let (scripts, revision) = (self.widget.scripts.take(), self.widget.revision);
        let has_dark_ink = self.widget.has_dark_ink;
        self.widget = Widget { revision, scripts, start, has_dark_ink, ..Widget::default() };
        self.shell.clear();
    }

    pub fn set_mounted(&mut self, mounted: bool) {
        if !mounted {
            self.shell.unmount();
        } else if !self.shell.is_mounted() {
            self.shell.mount(self.options.frame_url.as_deref());
        }
    }

    pub fn frame_request(&self) -> FrameRequest {
        let PriorityFactors { near, fresh, worked_in, .. } = self.priority_factors;
        let has_frames = self.shell.is_mounted();
        let is_blank = self.call.arguments().source().bytes() == 0;
        let priority = match () {
            _ if self.frame_error.is_some() || (is_blank && !fresh) => FramePriority::None,
            _ if self.is_seen() => FramePriority::Visible,
            _ if fresh => FramePriority::Fresh,
            _ if worked_in && has_frames => FramePriority::WorkedIn,
            _ if self.is_collapsed() && !has_frames => FramePriority::None,
            _ if near && !self.is_collapsed() => FramePriority::Near,
            _ => FramePriority::Idle,
        };
        FrameRequest { priority, has_frames }
    }

    /// When time alone next changes something.
    pub fn deadline_ms(&self) -> Option<u64> {
        let stall = self.call.stalls_at_ms().filter(|_| self.phase == Phase::Streaming);
        stall.into_iter().chain(self.shell.deadline_ms()).min()
    }

    pub(super) fn view(&self) -> View {
        let light = self.light_variables();
        View {
            scheme: if light.is_some() { Scheme::Light } else { self.theme.scheme },
            variables: light.unwrap_or(&self.theme.variables).clone(),
            overview: self.controls.overview,
            lang: self.options.tag.clone(),
            // A drawing is placed by its coordinates, and zooms from the left.
            rtl: self.options.rtl && !self.is_svg(),
            title: self.title().to_owned(),
            fixed: self.call.arguments().fixed_height().is_some() || self.controls.fullscreen,
            fullscreen: self.controls.fullscreen,
            zoom: self.has_drawing().then(|| self.controls.zoom()),
            paused: self.widget.report.is_sent() && !self.is_seen(),
        }
    }

    /// A widget with hard-coded dark text keeps its colours in a dark chat, and gets a light background.
    pub(super) fn light_variables(&self) -> Option<&String> {
        self.theme.light_variables.as_ref().filter(|_| self.widget.has_dark_ink)
    }

    pub(super) fn has_drawing(&self) -> bool {
        self.is_svg() || self.widget.has_drawing
    }

    pub fn title(&self) -> &str {
        match self.call.arguments().title() {
            "" => self.options.language.untitled(),
            title => title,
        }
    }

    pub(super) fn source(&self) -> &str {
        self.call.arguments().source().text()
    }

    pub(super) fn is_svg(&self) -> bool {
        self.call.arguments().source().kind() == Some(Kind::Svg)
    }

    pub fn has_scripts(&self) -> bool {
        self.widget.scripts.as_ref().is_some_and(|scripts| scripts.exist)
    }

    pub(super) fn is_collapsed(&self) -> bool {
        if self.options.replaced { !self.controls.reopened } else { self.record.saved().collapsed }
    }

    pub fn is_in_reach(&self) -> bool {
        self.priority_factors.near || self.shell.is_mounted()
    }

    fn is_seen(&self) -> bool {
        self.controls.fullscreen || (self.priority_factors.visible && !self.is_collapsed())
    }
}
