//! One Agent's log, read into a conversation as it grows.

use crate::log::{Data, LogEvent, result_of};
use inlay_host::{
    Config, Conversation, Event, StoredCall, StoredOutcome, ToolState, is_drawing_tool, is_own_tool,
};
use std::collections::{BTreeMap, HashMap};

#[derive(Debug)]
pub struct Agent {
    pub conversation: Conversation,
    /// The seq of the first event that has not been read.
    pub first_unread: u64,
    /// The last receipt went out with no report, and no page has been heard from since.
    pub is_unwatched: bool,
    /// By call id, the `result_seq` of the latest widget that was accepted with it.
    pub accepted: HashMap<String, u64>,
    /// The calls that have no result yet, by seq.
    open: BTreeMap<u64, Data>,
    turn: u64,
}

impl Agent {
    pub fn new(config: Config) -> Self {
        Self {
            conversation: Conversation::new(config),
            first_unread: 0,
            is_unwatched: false,
            accepted: HashMap::new(),
            open: BTreeMap::new(),
            turn: 0,
        }
    }

    /// It passes over an event that it has had.
    pub fn read(&mut self, event: LogEvent) {
        if event.seq < self.first_unread {
            return;
        }
        self.first_unread = event.seq.saturating_add(1);
        if let Some(note) = event.note() {
            self.conversation.apply(Event::Note { note });
        } else if let Some((call_seq, call)) =
            event.answers().and_then(|seq| self.open.remove_entry(&seq))
        {
            self.read_result(call_seq, call, &event);
        } else if event.is_call() {
            self.read_call(event.seq, event.data);
        }
    }

    /// The seq of the latest call with this id that has no result.
    pub fn open_call(&self, id: &str) -> Option<u64> {
        self.open.iter().rfind(|(_, call)| call.call_id == id).map(|(seq, _)| *seq)
    }

    fn read_call(&mut self, seq: u64, call: Data) {
        if std::mem::replace(&mut self.turn, call.turn) != call.turn {
            self.conversation.begin_turn();
        }
        // An earlier call's acceptance says nothing of a new one with its id.
        self.accepted.remove(&call.call_id);
        let (id, name) = (call.call_id.clone(), call.name.clone());
        self.conversation.apply(Event::OtherTool { id, name, state: ToolState::Running });
        self.open.insert(seq, call);
    }

    fn read_result(&mut self, call_seq: u64, call: Data, result: &LogEvent) {
        let Data { call_id: id, name, arguments, .. } = call;
        let result_seq = result_of(call_seq);
        let stored = |outcome| {
            let mut call = StoredCall::new(&id, &name, &arguments, outcome);
            call.has_data = result.data.meta.has_data;
            Event::Call(call)
        };
        let event = match result.failure() {
            failure if !is_own_tool(&name) => {
                let returned = ToolState::Returned { place: result.seq };
                let state = failure.map_or(returned, |reason| ToolState::Failed { reason });
                Event::OtherTool { id, name, state }
            }
            // dsh may stop a call after we have accepted it.
            Some(_) => Event::Dropped { result_seq },
            None if !is_drawing_tool(&name) => stored(StoredOutcome::Answered),
            // This process ran the call, and applied it then.
            None if self.conversation.has_widget(result_seq) => return,
            None => {
                self.accepted.insert(id.clone(), result_seq);
                stored(StoredOutcome::Drawn(result.data.meta.drawn(call_seq)))
            }
        };
        self.conversation.apply(event);
    }
}
