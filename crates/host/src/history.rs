//! A conversation's accepted widgets, which a repair may replace.

use crate::authority::Event;
use crate::error::ToolError;
use crate::id::{call_seq_of, widget_id};
use inlay_core::arguments::{Arguments, Tool};
use std::collections::BTreeMap;

/// How many ids an error lists.
const LISTED: usize = 20;

#[derive(Debug)]
struct Past {
    call_seq: u64,
    turn: u64,
    is_repair: bool,
}

#[derive(Debug, Default)]
pub struct History(Vec<Past>);

impl History {
    /// Reads events and their seqs, in order. Only `show_widget` calls and their results matter.
    pub fn new<'a>(events: impl IntoIterator<Item = (u64, &'a Event)>) -> Self {
        let mut calls = BTreeMap::new();
        let mut history = Self::default();
        for (seq, event) in events {
            match event {
                Event::Call { name, arguments, .. } if name == Tool::ShowWidget.name() => {
                    calls.insert(seq, arguments);
                }
                Event::Result { turn, appended: true, is_error: false, source_seqs, .. } => {
                    if let Some((call_seq, json)) =
                        source_seqs.first().and_then(|seq| calls.remove_entry(seq))
                    {
                        history.add(
                            call_seq,
                            *turn,
                            Arguments::parse(Tool::ShowWidget, json).replaces().is_some(),
                        );
                    }
                }
                _ => {}
            }
        }
        history
    }

    pub(crate) fn add(&mut self, call_seq: u64, turn: u64, is_repair: bool) {
        self.0.push(Past { call_seq, turn, is_repair });
    }

    /// The call seq behind an id.
    pub(crate) fn find(&self, id: &str) -> Result<u64, ToolError> {
        let seqs = || self.0.iter().map(|past| past.call_seq);
        call_seq_of(id).filter(|named| seqs().any(|seq| seq == *named)).ok_or_else(|| {
            let valid = seqs().skip(self.0.len().saturating_sub(LISTED)).map(widget_id).collect();
            ToolError::UnknownWidget { id: id.to_owned(), valid }
        })
    }

    pub(crate) fn repairs_in(&self, turn: u64) -> usize {
        self.0.iter().filter(|past| past.turn == turn && past.is_repair).count()
    }
}
