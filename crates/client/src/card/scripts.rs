//! Whether a widget's scripts may run, and starting them when they may.

use super::options::ScriptPolicy;
use super::{Action, Card, Notice, Slot, Tone};
use crate::glue::settled;
use crate::page::hang;
use crate::to_json;
use inlay_core::call::State;
use inlay_core::fill;
use inlay_core::limits::HANG_CHECKS;
use inlay_core::live::LivePage;
use inlay_core::tags::has_scripts;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

/// Why a widget that could run waits for the user.
#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    Asking,
    Hung,
    Navigated,
}

/// What is known once the source is whole.
struct Prepared {
    page: LivePage,
    has_scripts: bool,
    mark: String,
}

#[derive(Default)]
pub struct Scripts {
    pub revision: u32,
    prepared: Option<Prepared>,
    fetching: bool,
    libraries: Option<JsValue>,
    hold: Option<Hold>,
    allowed: bool,
}

impl Scripts {
    pub fn for_revision(revision: u32) -> Self {
        Self { revision, ..Self::default() }
    }

    pub fn page(&self) -> Option<&LivePage> {
        self.prepared
            .as_ref()
            .filter(|prepared| prepared.has_scripts)
            .map(|prepared| &prepared.page)
    }
}

impl Card {
    fn could_run(&self) -> bool {
        self.state == State::Ready && self.call.arguments().is_scripted()
    }

    pub(super) fn forbids_scripts(&self) -> bool {
        self.options.scripts == ScriptPolicy::Never
    }

    fn hold(&self) -> Option<Hold> {
        let asks = self.options.scripts == ScriptPolicy::Ask && !self.scripts.allowed;
        self.scripts.hold.or(asks.then_some(Hold::Asking))
    }

    pub(super) fn runs_scripts(&mut self) -> bool {
        if self.could_run() && self.scripts.prepared.is_none() {
            let source = self.source();
            let mark = hang::mark_of(source);
            let hung = hang::is_marked(&mark);
            self.scripts.prepared = Some(Prepared {
                page: LivePage::new(source),
                has_scripts: has_scripts(source),
                mark,
            });
            self.scripts.hold = hung.then_some(Hold::Hung);
        }
        self.could_run() && !self.forbids_scripts() && self.hold().is_none()
    }

    /// Returns false while the inert document should show, because libraries are still loading.
    pub(super) fn start_scripts(&mut self) -> bool {
        let (Some(stage), Some(prepared)) = (&mut self.stage, &self.scripts.prepared) else {
            return false;
        };
        let revision = self.scripts.revision;
        if stage.live_revision() == Some(revision) {
            return true;
        }
        if prepared.page.libraries.is_empty() {
            self.scripts.libraries = Some(JsValue::UNDEFINED);
        }
        let Some(libraries) = &self.scripts.libraries else {
            self.fetch_libraries();
            return false;
        };
        let may_start = stage.has_answered() && hang::take_turn(&self.me, &prepared.mark);
        if may_start {
            stage.run(revision, &prepared.page, libraries, &self.saved.widget);
        }
        may_start || stage.writing().is_none()
    }

    fn fetch_libraries(&mut self) {
        let Some(prepared) = self.scripts.prepared.as_ref().filter(|_| !self.scripts.fetching)
        else {
            return;
        };
        self.scripts.fetching = true;
        let fetch = self.glue.libraries(&to_json(&prepared.page.libraries));
        let (me, revision) = (self.me.clone(), self.scripts.revision);
        spawn_local(async move {
            let result = settled(fetch).await;
            me.act(move |card| {
                if let Err(reason) = &result {
                    let text = fill(card.options.text.library_failed, &[reason]);
                    card.notify(Notice::new(Slot::Task, Tone::Danger, &text));
                }
                if card.scripts.revision == revision {
                    card.scripts.libraries = Some(result.unwrap_or(JsValue::UNDEFINED));
                }
            });
        });
    }

    pub fn hang_mark(&self) -> Option<&str> {
        self.scripts.prepared.as_ref().map(|prepared| prepared.mark.as_str())
    }

    pub(super) fn hold_scripts(&mut self, hold: Hold) {
        self.scripts.hold = Some(hold);
    }

    pub fn stop_hung(&mut self) {
        self.hold_scripts(Hold::Hung);
        self.hang_mark().into_iter().for_each(|mark| hang::set_marked(mark, true));
    }

    pub(super) fn allow_scripts(&mut self) {
        (self.scripts.hold, self.scripts.allowed) = (None, true);
        self.hang_mark().into_iter().for_each(|mark| hang::set_marked(mark, false));
    }

    /// Starts the widget again from its source and its saved state.
    pub(super) fn restart(&mut self) {
        self.report = Default::default();
        self.notices.clear();
        if self.scripts.libraries.as_ref().is_some_and(JsValue::is_undefined) {
            (self.scripts.libraries, self.scripts.fetching) = (None, false);
        }
        if let Some(stage) = &mut self.stage {
            stage.clear();
        }
    }

    /// Says why scripts are not running, where the source has any.
    pub(super) fn scripts_notice(&self) -> Option<Notice> {
        let text = self.options.text;
        let notice = |tone, message| Notice::new(Slot::State, tone, message);
        self.scripts.page().filter(|_| self.could_run())?;
        if self.forbids_scripts() {
            return Some(notice(Tone::Plain, text.scripts_off));
        }
        if self.stage.as_ref().is_some_and(|stage| stage.unanswered_checks > HANG_CHECKS) {
            return Some(notice(Tone::Danger, text.not_responding).with(Action::Stop));
        }
        let held = match self.hold()? {
            Hold::Asking => notice(Tone::Plain, text.scripts_ask),
            Hold::Hung => notice(Tone::Warning, text.stopped),
            Hold::Navigated => notice(Tone::Warning, text.navigated),
        };
        Some(held.with(Action::Run))
    }
}
