//! A conversation's accepted widgets by id: their sources, and what the model knows of their values.

use crate::config::Config;
use crate::drawing::edited;
use crate::edit::EDIT_TOOL;
use crate::events::Event;
use crate::id::{call_seq_of, widget_id};
use crate::question::{self, AskRequest, Question};
use crate::tools::is_drawing_tool;
use crate::values::{self, FieldValue, Told};
use inlay_core::arguments::{Arguments, Tool};
use inlay_core::limits::{KEPT_SOURCE_BYTES, clip};
use inlay_core::refusal::Refusal;
use std::collections::{BTreeMap, VecDeque};

/// How many ids an error lists.
const LISTED: usize = 20;
const ID_BYTES: usize = 60;

#[derive(Debug)]
struct Past {
    turn: u64,
    title: String,
    is_repair: bool,
    /// The call seq of the latest widget that replaced it.
    successor: Option<u64>,
    told: Told,
}

#[derive(Debug, Default)]
pub struct History {
    /// Calls that have no result yet, by seq.
    open: BTreeMap<u64, Event>,
    /// By call seq.
    widgets: BTreeMap<u64, Past>,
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
            Event::Call { name, .. } if is_drawing_tool(name) => {
                self.open.insert(seq, event.clone());
            }
            Event::Result { turn, appended: true, is_error, source_seqs, .. } => {
                let call = source_seqs.first().and_then(|seq| self.open.remove_entry(seq));
                let Some((call_seq, Event::Call { name, arguments, .. })) =
                    call.filter(|_| !is_error)
                else {
                    return;
                };
                if name == Tool::ShowWidget.name() {
                    self.add(
                        call_seq,
                        *turn,
                        &Arguments::parse(Tool::ShowWidget, &arguments),
                        false,
                    );
                } else if name == EDIT_TOOL
                    && let Ok((widget, _)) = edited(&arguments, self, &Config::default())
                {
                    self.add(call_seq, *turn, &widget.arguments, true);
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

    /// Takes in a stored message, if it is a note from [`values`](Self::values).
    pub fn read_note(&mut self, message: &str) {
        if let Some(past) = values::subject_of(message).and_then(|seq| self.widgets.get_mut(&seq)) {
            past.told.read(message);
        }
    }

    /// A note to send before the user's next message, if any of these values is new to the model.
    pub fn values(&mut self, call_seq: u64, values: &[FieldValue]) -> Option<String> {
        let past = self.widgets.get_mut(&call_seq).filter(|past| past.successor.is_none())?;
        past.told.note(call_seq, &past.title, values)
    }

    pub(crate) fn all_values(&self, call_seq: u64, values: &[FieldValue]) -> Option<String> {
        let past = self.widgets.get(&call_seq).filter(|past| past.successor.is_none())?;
        Told::default().note(call_seq, &past.title, values)
    }

    /// Its source goes in its turn.
    pub(crate) fn forget(&mut self, call_seq: u64) {
        self.widgets.remove(&call_seq);
    }

    /// Words the user's question about a part of this widget.
    pub fn question(&self, call_seq: u64, request: &AskRequest) -> Result<Question, Refusal> {
        let title = self.title(call_seq).ok_or(Refusal::NotAWidgetResult)?;
        question::word(
            call_seq,
            title,
            self.source(&widget_id(call_seq)).unwrap_or_default(),
            request,
        )
    }

    pub(crate) fn add(&mut self, call_seq: u64, turn: u64, arguments: &Arguments, is_edit: bool) {
        let replaced =
            arguments.replaces().and_then(call_seq_of).and_then(|seq| self.widgets.get_mut(&seq));
        // An edit to an earlier turn's widget is the user's wish, and no repair.
        let is_repair = replaced.as_ref().is_some_and(|past| !is_edit || past.turn == turn);
        // Entries carry over, and so does what the model knows of them.
        let told = replaced.map(|past| {
            past.successor = Some(call_seq);
            past.told.clone()
        });
        let (title, told) = (arguments.title().to_owned(), told.unwrap_or_default());
        self.widgets.insert(call_seq, Past { turn, title, is_repair, successor: None, told });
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

    /// The call seq behind an id, or else the id as given and the latest valid ones.
    pub(crate) fn find(&self, id: &str) -> Result<u64, (String, Vec<String>)> {
        call_seq_of(id).filter(|named| self.widgets.contains_key(named)).ok_or_else(|| {
            let latest = self.widgets.keys().skip(self.widgets.len().saturating_sub(LISTED));
            (clip(id, ID_BYTES).to_owned(), latest.copied().map(widget_id).collect())
        })
    }

    pub(crate) fn title(&self, call_seq: u64) -> Option<&str> {
        Some(&self.widgets.get(&call_seq)?.title)
    }

    pub(crate) fn successor(&self, call_seq: u64) -> Option<u64> {
        self.widgets.get(&call_seq)?.successor
    }

    pub(crate) fn is_from(&self, call_seq: u64, turn: u64) -> bool {
        self.widgets.get(&call_seq).is_some_and(|past| past.turn == turn)
    }

    pub(crate) fn repairs_in(&self, turn: u64) -> usize {
        self.widgets.values().filter(|past| past.turn == turn && past.is_repair).count()
    }
}
