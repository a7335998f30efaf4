//! Gets a widget's libraries from the linker, and owns up when they do not come.

use super::scripts::Libraries;
use super::state::Card;
use crate::effect::{Effect, Parcel, Task};
use crate::options::ScriptPolicy;
use crate::phase::{Hold, Phase};
use inlay_core::limits::DRESSINGS;
use inlay_core::live::mentions::may_name_files;
use inlay_core::wire::{Errand, ToFrame};

/// How far the inert document has been given the styles that its source names.
#[derive(Default)]
pub struct Dressing {
    document: u32,
    /// The source has been looked at up to `seen`, and searched for cues up to `searched`.
    seen: usize,
    searched: usize,
    requests: u32,
    is_due: bool,
    is_waiting: bool,
    is_final: bool,
}

impl Dressing {
    /// Notes what is new, as far as the end of a tag or a line, where no address is half written.
    fn read(&mut self, source: &str, is_whole: bool) {
        let new = source.as_bytes().get(self.seen..).unwrap_or_default();
        let last = new.iter().rposition(|byte| matches!(byte, b'>' | b'\n'));
        let end = last.map_or(self.searched, |at| self.seen + at + 1);
        let end = if is_whole { source.len() } else { end };
        let text = source.get(self.searched..end).unwrap_or_default();
        // A script that has ended may be Tailwind's configuration.
        self.is_due |= may_name_files(text) || (self.requests > 0 && text.contains("</script"));
        (self.seen, self.searched) = (source.len(), end);
    }
}

impl Card {
    /// Returns whether the inert document has all that it is going to get.
    pub(super) fn dress(&mut self) -> bool {
        let (asker, is_whole) = (self.stage.asker(0), self.phase != Phase::Streaming);
        let (dressing, source) = (&mut self.widget.dressing, self.call.arguments().source().text());
        if dressing.document != asker.document {
            *dressing = Dressing { document: asker.document, ..Dressing::default() };
        }
        if self.widget.unloaded.is_some() {
            return true;
        }
        dressing.read(source, is_whole);
        // A try that failed during the stream was passed over.
        if self.phase.is_accepted() && !std::mem::replace(&mut dressing.is_final, true) {
            dressing.is_due |= dressing.requests > 0;
        }
        if dressing.is_due && !dressing.is_waiting && (is_whole || dressing.requests < DRESSINGS) {
            (dressing.is_due, dressing.is_waiting) = (false, true);
            dressing.requests += 1;
            let text =
                if is_whole { source } else { source.get(..dressing.searched).unwrap_or("") };
            let text = text.to_owned();
            self.ask_linker(Errand::Dress, text.clone(), 0);
            if !is_whole && self.options.scripts == ScriptPolicy::Auto {
                self.ask_linker(Errand::Prepare, text, 0);
            }
        }
        !self.widget.dressing.is_waiting
    }

    pub(super) fn ask_linker(&mut self, errand: Errand, text: String, request: u32) {
        let (revision, asker) = (self.widget.revision, self.stage.asker(request));
        self.effects.push(Effect::Start(Task::Link { errand, text, revision, asker }));
    }

    pub(super) fn linked(&mut self, task: Task, outcome: Result<Parcel, String>) {
        let Task::Link { errand, revision, asker, .. } = task else { return };
        let is_current = errand == Errand::Link || asker == self.stage.asker(asker.request);
        if revision != self.widget.revision || !is_current {
            return;
        }
        self.widget.dressing.is_waiting &= errand != Errand::Dress;
        let scripts = self.widget.scripts.as_mut().filter(|_| errand == Errand::Link);
        match (outcome, scripts) {
            (Ok(supply), Some(scripts)) => scripts.libraries = Libraries::Ready(Some(supply)),
            (Ok(supply), None) => {
                let message = match errand {
                    Errand::Prepare => ToFrame::Compile,
                    _ => ToFrame::Supply { request: asker.request },
                };
                self.stage.send_with(&message, Some(supply));
            }
            (Err(_), _) if errand == Errand::Prepare => {}
            (Err(_), Some(scripts)) if !may_name_files(&scripts.page) => {
                scripts.libraries = Libraries::Ready(None);
            }
            (Err(reason), scripts) => {
                scripts.into_iter().for_each(|scripts| scripts.libraries = Libraries::Wanted);
                // A preview can do without, and its widget will ask again.
                let is_final = matches!(self.phase, Phase::Still | Phase::Held(_));
                if errand != Errand::Dress || is_final {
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
