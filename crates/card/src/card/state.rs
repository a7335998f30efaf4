//! A card's parts, and the phase that they put it in.

use super::carrying::Carrying;
use super::controls::Controls;
use super::files::Files;
use super::follow_up::Consent;
use super::frame_error::FrameError;
use super::libraries::Download;
use super::pointing::Pointing;
use super::preview_styles::PreviewStyles;
use super::replacing::Closing;
use super::report::Report;
use super::saving::Saving;
use super::scripts::{Libraries, Scripts};
use super::sharing::Sharing;
use super::shell::{Run, Shell};
use super::versions::Versions;
use crate::browser::{Browser, CardId};
use crate::effect::Effect;
use crate::frame_priority::{FramePriority, FrameRequest};
use crate::notices::Notices;
use crate::options::Options;
use crate::origins::Origins;
use crate::phase::{Hold, Phase};
use crate::record::Record;
use crate::storage::records::Unwritten;
use crate::theme::ResolvedTheme;
use inlay_core::arguments::Tool;
use inlay_core::call::{Call, State};
use inlay_core::source::Kind;
use inlay_core::theme::Scheme;
use inlay_core::wire::{Saved, Start, View};
use std::cell::RefCell;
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
    /// It was written while the user watched, so it has no earlier work to miss.
    pub arrived_live: bool,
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
    pub download: Download,
    pub report: Report,
    /// As its frame says. An SVG is a drawing from its first tag.
    pub has_drawing: bool,
    pub needed_scheme: Option<Scheme>,
    pub notices: Notices,
    pub files: Files,
    pub question: Option<Question>,
    /// How its next live document starts.
    pub start: Start,
    pub pointing: Option<Pointing>,
    /// The question about a part that was last sent.
    pub asked: Option<String>,
    /// Its moving parts started again when it was opened.
    pub has_moved: bool,
    /// The keys of declared state whose type no longer fits.
    pub dropped_keys: Vec<String>,
    pub is_restoring_dismissed: bool,
    /// A copy of what it showed when it was left, once it has failed to come back.
    pub still: Option<String>,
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
    /// Its element's number, which names the record of a card with no `widget-id`.
    pub(super) element: u32,
    pub(super) unwritten: Rc<RefCell<Unwritten>>,
    /// As it was opened, with this card's changes. Another tab may have written more since.
    pub(super) record: Rc<Record>,
    pub(super) before_reset: Option<Rc<Record>>,
    pub(super) saving: Saving,
    pub(super) carrying: Carrying,
    pub(super) sharing: Sharing,
    pub(super) origins: Arc<Origins>,
    pub priority_factors: PriorityFactors,
    pub consent: Consent,
    pub(super) controls: Controls,
    /// The host refused it, and a later card is the same widget.
    pub is_retried: bool,
    pub versions: Versions,
    pub(super) closing: Closing,
    /// Zero until it is measured or remembered.
    pub(super) height: u32,
    pub effects: Vec<Effect>,
}

impl Card {
    pub fn new(
        id: CardId,
        element: u32,
        tool: Tool,
        browser: Rc<dyn Browser>,
        unwritten: Rc<RefCell<Unwritten>>,
    ) -> Self {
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
            element,
            unwritten,
            record: Rc::default(),
            before_reset: None,
            saving: Saving::default(),
            carrying: Carrying::default(),
            sharing: Sharing::default(),
            origins: Arc::default(),
            priority_factors: PriorityFactors::default(),
            consent: Consent::default(),
            controls: Controls::default(),
            is_retried: false,
            versions: Versions::default(),
            closing: Closing::default(),
            height: 0,
            effects: Vec::new(),
        }
    }

    pub fn configure(&mut self, options: Options, theme: Arc<ResolvedTheme>) {
        self.call.set_stall_ms(options.stall_ms);
        let (has_new_id, shared) =
            (options.widget_id != self.options.widget_id, self.shows_sharing());
        let has_new_words = options.language != self.options.language;
        if has_new_id {
            self.leave_record();
        }
        if options.external != self.options.external {
            self.note_new_external();
        }
        if options.frame_url != self.options.frame_url {
            self.shell.unmount();
            self.frame_error = None;
        }
        (self.options, self.theme) = (options, theme);
        if has_new_words {
            self.note_values();
        }
        if has_new_id {
            self.read_switch_again();
        } else if shared != self.shows_sharing() {
            self.announce_values();
        }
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
        self.priority_factors.arrived_live |= self.phase == Phase::Streaming;
        self.read_and_write_if_due(now_ms);
        self.carry_if_due(now_ms);
        let awaits_report = self.phase.is_accepted() && !self.widget.report.is_sent();
        self.priority_factors.fresh =
            self.phase.is_arriving() || (self.priority_factors.fresh && awaits_report);
        if !self.phase.is_live() {
            self.withdraw_question();
        }
        if self.shell.is_connected() {
            self.draw();
        }
        self.time_download(now_ms);
        self.close_if_replaced();
        self.flush_if_due(now_ms);
        self.give_up_on_switch_if_due(now_ms);
    }

    fn scripted_phase(&mut self) -> Phase {
        let (source, revision) = (self.call.arguments().source().text(), self.widget.revision);
        let unloaded = self.hold_for_libraries();
        let scripts = self.widget.scripts.get_or_insert_with(|| Scripts::new(source));
        if let Some(hold) =
            scripts.hold(self.options.scripts).or(unloaded).or(scripts.outside.hold())
        {
            return Phase::Held(hold);
        }
        match scripts.libraries {
            _ if !self.shell.is_mounted() => Phase::Parked,
            Libraries::Wanted(request) => {
                scripts.libraries = Libraries::Fetching;
                let page = scripts.page.clone();
                self.ask_linker(request, page, 0);
                Phase::Fetching
            }
            Libraries::Fetching => Phase::Fetching,
            _ if self.shell.live_revision() != Some(revision) => {
                if self.browser.has_width(self.id) {
                    Phase::Queued
                } else {
                    Phase::Held(Hold::Hidden)
                }
            }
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
        let (arguments, revision) = (self.call.arguments(), self.widget.revision);
        if let (Phase::Held(Hold::AsLeft), Some(still)) = (&self.phase, &self.widget.still) {
            return self.shell.preview(still, revision, Some(&Saved::default()));
        }
        self.shell.preview(arguments.source().text(), revision, None);
        let is_about_to_run = matches!(self.phase, Phase::Fetching | Phase::Queued);
        let is_whole =
            !is_about_to_run && self.request_preview_styles() && self.phase.is_accepted();
        if is_whole && self.has_record() && !self.shell.is_final() {
            let saved = Saved { journal: String::new(), ..self.record.saved() };
            self.shell.preview(self.call.arguments().source().text(), revision, Some(&saved));
        }
    }

    /// Its widget is about to run, and nothing but the browser holds it up.
    pub fn is_opening(&self) -> bool {
        let is_due = matches!(self.phase, Phase::Parked | Phase::Queued | Phase::Starting);
        is_due && self.frame_error.is_none() && !self.is_silent() && !self.shell.is_slow()
    }

    pub fn is_waiting_to_start(&self) -> bool {
        self.phase == Phase::Queued && self.shell.is_open() && self.has_record()
    }

    /// Runs the widget's scripts.
    pub fn start(&mut self) {
        if let Some(Scripts { page, libraries, .. }) = &self.widget.scripts {
            let libraries =
                if let Libraries::Ready(loaded) = libraries { loaded.clone() } else { None };
            let (Widget { revision, start, .. }, saved) = (&self.widget, &self.record.saved());
            let run = Run { revision: *revision, page, libraries, saved, start: *start };
            self.shell.run(run);
        }
    }

    /// Starts the widget again from its source and its saved state.
    pub(super) fn restart(&mut self, start: Start) {
        let (mut scripts, revision) = (self.widget.scripts.take(), self.widget.revision);
        scripts.iter_mut().for_each(|scripts| scripts.release(Hold::AsLeft));
        let needed_scheme = self.widget.needed_scheme;
        self.widget = Widget { revision, scripts, start, needed_scheme, ..Widget::default() };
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
            _ if self.closing == Closing::Done => FramePriority::None,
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
        let store =
            [self.saving.deadline_ms(), self.carrying.deadline_ms(), self.sharing.deadline_ms()];
        [stall, self.shell.deadline_ms(), self.widget.download.deadline_ms()]
            .into_iter()
            .chain(store)
            .flatten()
            .min()
    }

    pub(super) fn view(&self) -> View {
        let own = self.own_scheme();
        View {
            scheme: own.unwrap_or(self.theme.scheme),
            variables: if own.is_some() {
                &self.theme.other_variables
            } else {
                &self.theme.variables
            }
            .clone(),
            enlarged: self.controls.is_enlarged,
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

    /// A widget whose fixed colours suit only the other scheme keeps them, and gets a background of its own.
    pub(super) fn own_scheme(&self) -> Option<Scheme> {
        self.widget.needed_scheme.filter(|scheme| *scheme != self.theme.scheme)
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
        if self.is_replaced() { !self.controls.reopened } else { self.record.is_collapsed() }
    }

    pub fn is_in_reach(&self) -> bool {
        self.priority_factors.near || self.shell.is_mounted()
    }

    pub fn is_seen(&self) -> bool {
        self.controls.fullscreen || (self.priority_factors.visible && !self.is_collapsed())
    }
}
