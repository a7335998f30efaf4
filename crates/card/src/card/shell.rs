//! A card's connection to its shell frame, and the document that is being shown in it.

use crate::effect::{Asker, Effect, JsHandle, to_json};
use inlay_core::inert::{InertFilter, Writing};
use inlay_core::limits::{FRAME_BYTES_PER_SECOND, FRAME_MESSAGES_PER_SECOND, HANG_CHECKS};
use inlay_core::wire::{Envelope, FromFrame, Saved, Start, ToFrame, View};

/// How long a loaded shell may stay silent before the card looks for a reason.
const HELLO_MS: u64 = 2000;

#[derive(Clone, Copy, Default, PartialEq)]
enum Connection {
    #[default]
    Unmounted,
    Loading,
    /// The shell has loaded, and has not said hello.
    Greeting {
        until_ms: u64,
    },
    Diagnosing,
    /// Nothing was found to be wrong, so it may yet start.
    Slow,
    Open,
}

#[derive(Default)]
enum Document {
    #[default]
    Nothing,
    Inert {
        revision: u32,
        written: usize,
        filter: InertFilter,
        finished: bool,
    },
    Live {
        revision: u32,
    },
}

/// Pings that a live document has not answered.
#[derive(Clone, Copy, Default)]
pub struct Silence {
    checks: u32,
}

impl Silence {
    pub const fn is_overdue(self) -> bool {
        self.checks > 1
    }

    pub const fn is_hang(self) -> bool {
        self.checks > HANG_CHECKS
    }
}

/// What came from the frame in one second of the clock.
#[derive(Clone, Copy, Default)]
struct Traffic {
    second: u64,
    messages: usize,
    bytes: usize,
    /// A message that was dropped, in any second, may have held the user's work.
    has_dropped: bool,
}

impl Traffic {
    fn admits(&mut self, bytes: usize, now_ms: u64) -> bool {
        if self.second != now_ms / 1000 {
            *self = Self { second: now_ms / 1000, messages: 0, bytes: 0, ..*self };
        }
        (self.messages, self.bytes) = (self.messages + 1, self.bytes.saturating_add(bytes));
        let fits =
            self.messages <= FRAME_MESSAGES_PER_SECOND && self.bytes <= FRAME_BYTES_PER_SECOND;
        self.has_dropped |= !fits;
        fits
    }
}

#[derive(Default)]
pub struct Shell {
    connection: Connection,
    shown: Document,
    document: u32,
    view: Option<View>,
    /// The current document is whole and on screen.
    drawn: bool,
    is_detached: bool,
    silence: Silence,
    traffic: Traffic,
    pub effects: Vec<Effect>,
}

impl Shell {
    pub fn mount(&mut self, url: Option<&str>) {
        self.connection = Connection::Loading;
        self.effects.push(Effect::Mount { url: url.map(str::to_owned) });
    }

    pub fn unmount(&mut self) {
        if self.is_mounted() {
            self.connection = Connection::Unmounted;
            self.clear();
            self.effects.push(Effect::Unmount);
        }
    }

    pub fn loaded(&mut self, now_ms: u64) {
        if self.is_mounted() {
            self.connection = Connection::Greeting { until_ms: now_ms + HELLO_MS };
            (self.view, self.is_detached) = (None, false);
            self.clear();
        }
    }

    /// Its widget still has work to save. But it sees its document end, and takes that for a reload.
    pub fn detached(&mut self) {
        self.is_detached = true;
    }

    pub fn deadline_ms(&self) -> Option<u64> {
        if let Connection::Greeting { until_ms } = self.connection { Some(until_ms) } else { None }
    }

    /// Silence alone is no evidence: a shell is as silent when another widget keeps it busy.
    pub fn diagnose_if_due(&mut self, url: Option<&str>, now_ms: u64) {
        if self.deadline_ms().is_some_and(|until_ms| now_ms >= until_ms) {
            self.connection = Connection::Diagnosing;
            self.effects.push(Effect::Diagnose { url: url.map(str::to_owned) });
        }
    }

    /// Returns whether the shell is still silent.
    pub fn diagnosed(&mut self) -> bool {
        let is_silent = self.connection == Connection::Diagnosing;
        if is_silent {
            self.connection = Connection::Slow;
        }
        is_silent
    }

    /// Drops a message that is malformed, one too many, or from a document that has been replaced.
    pub fn read(&mut self, json: &str, now_ms: u64) -> Option<FromFrame> {
        if !self.traffic.admits(json.len(), now_ms) || !self.is_connected() {
            return None;
        }
        let Envelope { document, message } = Envelope::read(json)?;
        match message {
            FromFrame::Hello => self.connection = Connection::Open,
            FromFrame::HostPolicy { .. } => {}
            _ if document != self.document => return None,
            FromFrame::Navigated { .. } if self.is_detached => return None,
            FromFrame::Drawn => (self.drawn, self.silence) = (self.is_final(), Silence::default()),
            FromFrame::Pong => self.silence = Silence::default(),
            _ => {}
        }
        Some(message)
    }

    pub fn send(&mut self, message: &ToFrame<'_>) {
        self.send_with(message, None);
    }

    pub fn send_with(&mut self, message: &ToFrame<'_>, attachment: Option<JsHandle>) {
        if self.is_connected() {
            let json = to_json(&Envelope { document: self.document, message });
            self.effects.push(Effect::Post { json, attachment });
        }
    }

    pub fn asker(&self, request: u32) -> Asker {
        Asker { document: self.document, request }
    }

    /// Settles the promise that `sendPrompt` returned, if its document is still there.
    pub fn answer(&mut self, Asker { document, request }: Asker, refusal: Option<&str>) {
        if document == self.document {
            let queued = refusal.is_none();
            self.send(&ToFrame::FollowUpResult { request, queued, reason: refusal });
        }
    }

    pub fn set_view(&mut self, view: View) {
        if self.view.as_ref() != Some(&view) {
            self.send(&ToFrame::View { view: &view });
            self.view = Some(view);
        }
    }

    /// Writes what is new into the inert document. `saved` is given once the source is whole.
    pub fn preview(&mut self, text: &str, current: u32, saved: Option<&Saved>) {
        let continues = matches!(self.shown, Document::Inert { revision, written, finished, .. }
            if revision == current && (!finished || written == text.len()));
        if !continues {
            let filter = InertFilter::default();
            self.begin(Document::Inert { revision: current, written: 0, filter, finished: false });
            self.send(&ToFrame::Preview);
        }
        let Document::Inert { written, filter, finished: finished @ false, .. } = &mut self.shown
        else {
            return;
        };
        let mut piece = filter.push(text.get(*written..).unwrap_or_default());
        *written = text.len();
        if saved.is_some() {
            *finished = true;
            piece += &filter.finish();
        }
        if !piece.is_empty() {
            self.send(&ToFrame::Write { text: &piece });
        }
        if let Some(saved) = saved {
            self.send(&ToFrame::Finish { saved });
        }
    }

    pub fn run(&mut self, run: Run<'_>) {
        self.begin(Document::Live { revision: run.revision });
        let Run { page, saved, start, libraries, .. } = run;
        self.send_with(&ToFrame::Run { page, saved, start }, libraries);
    }

    pub fn ping(&mut self) {
        self.silence.checks += 1;
        self.send(&ToFrame::Ping);
        if std::mem::take(&mut self.traffic.has_dropped) {
            self.send(&ToFrame::Flush);
        }
    }

    /// The next `preview` or `run` starts a new document.
    pub fn clear(&mut self) {
        self.begin(Document::Nothing);
    }

    fn begin(&mut self, shown: Document) {
        self.shown = shown;
        self.document = self.document.wrapping_add(1);
        self.drawn = false;
        self.silence = Silence::default();
    }

    pub fn is_mounted(&self) -> bool {
        self.connection != Connection::Unmounted
    }

    /// Whether the shell has a port, on which messages wait until it reads them.
    pub fn is_connected(&self) -> bool {
        !matches!(self.connection, Connection::Unmounted | Connection::Loading)
    }

    pub fn is_open(&self) -> bool {
        self.connection == Connection::Open
    }

    pub fn is_slow(&self) -> bool {
        self.connection == Connection::Slow
    }

    pub fn is_drawn(&self) -> bool {
        self.drawn
    }

    pub fn silence(&self) -> Silence {
        self.silence
    }

    pub fn live_revision(&self) -> Option<u32> {
        if let Document::Live { revision } = self.shown { Some(revision) } else { None }
    }

    /// Whether the document is the one that the user is left with, and not a preview of it.
    pub fn is_final(&self) -> bool {
        matches!(self.shown, Document::Live { .. } | Document::Inert { finished: true, .. })
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.shown, Document::Nothing)
    }

    /// What the inert document is in the middle of, if that is the one on show.
    pub fn writing(&self) -> Option<Writing> {
        if let Document::Inert { filter, .. } = &self.shown { Some(filter.writing()) } else { None }
    }
}

/// All that a live document starts from.
pub struct Run<'a> {
    pub revision: u32,
    pub page: &'a str,
    pub libraries: Option<JsHandle>,
    pub saved: &'a Saved,
    pub start: Start,
}
