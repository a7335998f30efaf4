//! A conversation's accepted widgets by id: what a repair may replace, and their sources.

use crate::error::ToolError;
use crate::events::Event;
use crate::id::{call_seq_of, widget_id};
use inlay_core::arguments::{Arguments, Tool};
use inlay_core::limits::KEPT_SOURCE_BYTES;
use std::collections::{BTreeMap, VecDeque};

/// How many ids an error lists.
const LISTED: usize = 20;

#[derive(Debug)]
struct Past {
    call_seq: u64,
    turn: u64,
    is_repair: bool,
}

#[derive(Debug, Default)]
pub struct History {
    /// Calls that have no result yet, by seq.
    open: BTreeMap<u64, Event>,
    widgets: Vec<Past>,
    /// The latest sources and the seqs of their calls, oldest first.
    sources: VecDeque<(u64, String)>,
    source_bytes: usize,
}

impl History {
    /// Reads events and their seqs, in order. Only widget calls and their results matter.
    pub fn new<'a>(events: impl IntoIterator<Item = (u64, &'a Event)>) -> Self {
        let mut history = Self::default();
        events.into_iter().for_each(|(seq, event)| history.read(seq, event));
        history
    }

    /// Reads the next event, for a host that keeps this value as its log grows.
    pub fn read(&mut self, seq: u64, event: &Event) {
        match event {
            Event::Call { name, .. } if Tool::from_name(name).is_some() => {
                self.open.insert(seq, event.clone());
            }
            Event::Result { turn, appended: true, is_error, source_seqs, .. } => {
                let call = source_seqs.first().and_then(|seq| self.open.remove_entry(seq));
                if let Some((call_seq, Event::Call { name, arguments, .. })) = call
                    && !is_error
                    && name == Tool::ShowWidget.name()
                {
                    self.add(call_seq, *turn, &Arguments::parse(Tool::ShowWidget, &arguments));
                }
            }
            _ => {}
        }
    }

    /// The seq and turn of the latest call with this id that has no result.
    pub fn open_call(&self, id: &str) -> Option<(u64, u64)> {
        self.open.iter().rev().find_map(|(seq, event)| match event {
            Event::Call { call_id, turn, .. } if call_id == id => Some((*seq, *turn)),
            _ => None,
        })
    }

    pub(crate) fn add(&mut self, call_seq: u64, turn: u64, arguments: &Arguments) {
        self.widgets.push(Past { call_seq, turn, is_repair: arguments.replaces().is_some() });
        let source = arguments.source().text();
        self.sources.push_back((call_seq, source.to_owned()));
        self.source_bytes += source.len();
        while self.source_bytes > KEPT_SOURCE_BYTES
            && let Some((_, oldest)) = self.sources.pop_front()
        {
            self.source_bytes -= oldest.len();
        }
    }

    /// A widget's source as its card draws it, with no fence. The oldest are dropped past
    /// [`KEPT_SOURCE_BYTES`], and their ids stay valid.
    pub fn source(&self, id: &str) -> Option<&str> {
        let call_seq = call_seq_of(id)?;
        self.sources.iter().find(|(seq, _)| *seq == call_seq).map(|(_, source)| source.as_str())
    }

    /// The call seq behind an id.
    pub(crate) fn find(&self, id: &str) -> Result<u64, ToolError> {
        let seqs = || self.widgets.iter().map(|past| past.call_seq);
        call_seq_of(id).filter(|named| seqs().any(|seq| seq == *named)).ok_or_else(|| {
            let valid =
                seqs().skip(self.widgets.len().saturating_sub(LISTED)).map(widget_id).collect();
            ToolError::UnknownWidget { id: id.to_owned(), valid }
        })
    }

    pub(crate) fn repairs_in(&self, turn: u64) -> usize {
        self.widgets.iter().filter(|past| past.turn == turn && past.is_repair).count()
    }
}
