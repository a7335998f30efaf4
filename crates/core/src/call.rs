//! The state of one widget call, from its first byte to the host's verdict. Time is passed in.

use crate::arguments::{Arguments, Fault, Tool};
use crate::decoder::{Entries, Value};
use crate::limits::STALL_MS;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Waiting,
    Streaming,
    Ready,
    Cut,
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// The card's own check, which holds whatever the host accepted.
    Arguments(Fault),
    Rejected(String),
}

impl State {
    /// The element's `data-state`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Streaming => "streaming",
            Self::Ready => "ready",
            Self::Cut => "cut",
            Self::Failed(_) => "failed",
        }
    }
}

/// How a snapshot's source relates to the one before. The caller compares them, because it can do
/// so without copying the whole text for each snapshot.
#[derive(Clone, Copy, Debug, Default)]
pub enum SourceChange<'a> {
    #[default]
    None,
    /// Only while [`Call::can_extend`].
    Extend(&'a str),
    Replace(&'a str),
}

/// Arguments that something else has decoded.
#[derive(Clone, Copy, Debug, Default)]
pub struct Snapshot<'a> {
    pub title: Option<&'a str>,
    pub source: SourceChange<'a>,
    pub height: Option<f64>,
    pub allow_scripts: bool,
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Pending,
    Accepted,
    Rejected(String),
}

#[derive(Debug)]
pub struct Call {
    arguments: Arguments,
    verdict: Verdict,
    result_seq: Option<u64>,
    from_snapshots: bool,
    cut: bool,
    last_input_ms: Option<u64>,
    stall_ms: u64,
}

impl Call {
    pub fn new(tool: Tool) -> Self {
        Self {
            arguments: Arguments::new(tool),
            verdict: Verdict::Pending,
            result_seq: None,
            from_snapshots: false,
            cut: false,
            last_input_ms: None,
            stall_ms: STALL_MS,
        }
    }

    /// Zero turns the stall rule off, for a host that always says when a stream has ended.
    pub fn set_stall_ms(&mut self, stall_ms: u64) {
        self.stall_ms = stall_ms;
    }

    pub fn push(&mut self, delta: &str, now_ms: u64) {
        if !delta.is_empty() {
            let (had_source, edition) = (self.has_source(), self.arguments.edition());
            let starts_over = std::mem::take(&mut self.from_snapshots);
            self.arguments.push(delta);
            if had_source && (starts_over || edition != self.arguments.edition()) {
                self.withdraw_verdict();
            }
            self.note_input(now_ms);
        }
    }

    pub fn update(&mut self, snapshot: Snapshot<'_>, now_ms: u64) {
        let had_source = self.has_source();
        let mut changed = self.last_input_ms.is_none();
        changed |= snapshot.title.is_some_and(|title| title.trim() != self.arguments.title());
        self.from_snapshots = true;
        self.arguments.forget_text();

        let source_key = self.arguments.tool().source_key();
        let fields = &mut self.arguments.fields;
        if let Some(title) = snapshot.title {
            fields.open_string("title");
            fields.text(title);
        }
        fields.value("height", snapshot.height.map_or(Value::Null, Value::Number));
        fields.value("allowScripts", Value::Bool(snapshot.allow_scripts));
        if let SourceChange::Replace(_) = snapshot.source {
            fields.open_string(source_key);
        }
        if let SourceChange::Extend(text) | SourceChange::Replace(text) = snapshot.source {
            fields.source_mut().push(text);
            changed = true;
            if had_source {
                self.withdraw_verdict();
            }
        }
        // A framework repeats the same snapshot on each render, which is no sign of life.
        if changed {
            self.note_input(now_ms);
        }
        self.finish_accepted_snapshot();
    }

    pub fn can_extend(&self) -> bool {
        self.from_snapshots && !self.arguments.source().is_finished()
    }

    pub fn accept(&mut self, result_seq: Option<u64>) {
        self.verdict = Verdict::Accepted;
        self.result_seq = result_seq.or(self.result_seq);
        self.finish_accepted_snapshot();
    }

    pub fn reject(&mut self, message: &str) {
        self.verdict = Verdict::Rejected(message.to_owned());
        self.result_seq = None;
    }

    pub fn cut(&mut self) {
        self.cut = true;
    }

    pub fn arguments(&self) -> &Arguments {
        &self.arguments
    }

    pub fn result_seq(&self) -> Option<u64> {
        self.result_seq
    }

    /// When silence would make this call count as cut. Whole arguments that await a verdict never
    /// stall: the host may be asking the user for approval.
    pub fn stalls_at_ms(&self) -> Option<u64> {
        let unfinished = self.verdict == Verdict::Pending && !self.arguments.is_complete();
        let last = self.last_input_ms.filter(|_| unfinished && self.stall_ms > 0)?;
        Some(last.saturating_add(self.stall_ms))
    }

    pub fn state(&self, now_ms: u64) -> State {
        let whole = self.arguments.is_complete() || self.arguments.source().is_finished();
        let accepted = self.verdict == Verdict::Accepted;
        let fault =
            if accepted && whole { self.arguments.final_fault() } else { self.arguments.fault() };
        match (&self.verdict, fault) {
            (_, Some(fault @ Fault::TooLarge { .. })) => State::Failed(Failure::Arguments(fault)),
            (Verdict::Rejected(message), _) => State::Failed(Failure::Rejected(message.clone())),
            (_, Some(fault)) => State::Failed(Failure::Arguments(fault)),
            _ if accepted && whole => State::Ready,
            _ if self.cut || self.stalls_at_ms().is_some_and(|at| now_ms >= at) => State::Cut,
            _ if self.last_input_ms.is_none() => State::Waiting,
            // Some servers report success for a call that their token limit cut.
            _ if accepted => State::Cut,
            _ => State::Streaming,
        }
    }

    fn has_source(&self) -> bool {
        self.arguments.source().bytes() > 0
    }

    /// A verdict is about the source that the host saw; other code must not run on it.
    fn withdraw_verdict(&mut self) {
        self.verdict = Verdict::Pending;
        self.result_seq = None;
    }

    fn note_input(&mut self, now_ms: u64) {
        self.last_input_ms = Some(now_ms);
        self.cut = false;
    }

    /// A snapshot has no closing quote, so the verdict is what ends its source.
    fn finish_accepted_snapshot(&mut self) {
        if self.can_extend() && self.verdict == Verdict::Accepted {
            self.arguments.fields.source_mut().finish();
        }
    }
}
