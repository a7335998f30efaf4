//! Gets a widget's libraries from the linker, and tells the user when they do not come.

use super::outside::Outside;
use super::preview_styles::PreviewStyles;
use super::scripts::Libraries;
use super::state::Card;
use crate::effect::{Effect, JsHandle, Lacking, Task};
use crate::options::ScriptPolicy;
use crate::phase::{Hold, Phase};
use inlay_core::limits::{PREVIEW_STYLE_REQUESTS, SLOW_DOWNLOAD_MS};
use inlay_core::live::mentions::may_name_files;
use inlay_core::wire::{LinkerRequest, ToFrame};

/// How the download that a widget is waiting for is going.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Download {
    #[default]
    None,
    Begun {
        slow_at_ms: u64,
    },
    Slow,
}

impl Download {
    pub fn deadline_ms(self) -> Option<u64> {
        if let Self::Begun { slow_at_ms } = self { Some(slow_at_ms) } else { None }
    }
}

impl Card {
    pub(super) fn time_download(&mut self, now_ms: u64) {
        self.widget.download = match self.widget.download {
            _ if self.phase != Phase::Fetching => Download::None,
            Download::None => Download::Begun { slow_at_ms: now_ms + SLOW_DOWNLOAD_MS },
            Download::Begun { slow_at_ms } if now_ms >= slow_at_ms => Download::Slow,
            unchanged => unchanged,
        };
    }

    /// Returns whether the inert document has all that it is going to get.
    pub(super) fn request_preview_styles(&mut self) -> bool {
        let (asker, is_whole) = (self.shell.asker(0), self.phase != Phase::Streaming);
        let (styles, source) =
            (&mut self.widget.preview_styles, self.call.arguments().source().text());
        if styles.document != asker.document {
            *styles = PreviewStyles::for_document(asker.document);
        }
        if self.widget.unloaded.is_some() {
            return true;
        }
        styles.read(source, is_whole);
        // A try that failed during the stream was passed over.
        if self.phase.is_accepted() && !std::mem::replace(&mut styles.is_final, true) {
            styles.is_due |= styles.requests > 0;
        }
        if styles.is_due
            && !styles.is_waiting
            && (is_whole || styles.requests < PREVIEW_STYLE_REQUESTS)
        {
            (styles.is_due, styles.is_waiting) = (false, true);
            styles.requests += 1;
            let text = if is_whole { source } else { source.get(..styles.searched).unwrap_or("") };
            let text = text.to_owned();
            // Mermaid is slow to start, and would hold up the live document that is about to draw it.
            let kind = match self.phase {
                Phase::Fetching => LinkerRequest::PreviewStyles,
                _ => LinkerRequest::PreviewDiagrams,
            };
            self.ask_linker(kind, text.clone(), 0);
            if !is_whole && self.options.scripts == ScriptPolicy::Auto {
                self.ask_linker(LinkerRequest::Precompile, text, 0);
            }
        }
        !self.widget.preview_styles.is_waiting
    }

    pub(super) fn ask_linker(&mut self, kind: LinkerRequest, text: String, request: u32) {
        let (revision, asker) = (self.widget.revision, self.shell.asker(request));
        self.effects.push(Effect::Start(Task::Link { kind, text, revision, asker }));
    }

    pub(super) fn linked(&mut self, task: Task, outcome: Result<JsHandle, String>) {
        let Task::Link { kind, revision, asker, .. } = task else { return };
        let is_current = kind.is_for_page() || asker == self.shell.asker(asker.request);
        if revision != self.widget.revision || !is_current {
            return;
        }
        let is_preview =
            matches!(kind, LinkerRequest::PreviewStyles | LinkerRequest::PreviewDiagrams);
        self.widget.preview_styles.is_waiting &= !is_preview;
        let scripts = self.widget.scripts.as_mut().filter(|_| kind.is_for_page());
        match (outcome, scripts) {
            (Ok(loaded), Some(scripts)) => {
                let lacking = loaded.downcast_ref::<Lacking>().cloned();
                let Lacking { linkage, missing } =
                    lacking.unwrap_or(Lacking { linkage: loaded, missing: Vec::new() });
                scripts.libraries = Libraries::Ready(Some(linkage));
                scripts.outside = Outside::lacking(missing);
            }
            (Ok(loaded), None) => {
                let message = match kind {
                    LinkerRequest::Precompile => ToFrame::Compile,
                    _ => ToFrame::Libraries { request: asker.request },
                };
                self.shell.send_with(&message, Some(loaded));
            }
            (Err(_), _) if kind == LinkerRequest::Precompile => {}
            (Err(_), Some(scripts)) if !may_name_files(&scripts.page) => {
                scripts.libraries = Libraries::Ready(None);
            }
            (Err(reason), scripts) => {
                if let Some(scripts) = scripts {
                    scripts.libraries = Libraries::Wanted(LinkerRequest::Link);
                }
                // A preview can do without, and its widget will ask again.
                let is_final = matches!(self.phase, Phase::Still | Phase::Held(_));
                if !is_preview || is_final {
                    self.widget.unloaded = Some(reason);
                }
            }
        }
    }

    /// Without its library a script would only fail, and the failure would look like its own.
    pub(super) fn hold_for_libraries(&self) -> Option<Hold> {
        self.widget.unloaded.as_ref().map(|_| Hold::Unloaded)
    }
}
