//! A conversation's accepted widgets, by `result_seq`.

use crate::edit::StateChange;
use crate::error::UnknownWidget;
use crate::id::{result_seq_of, widget_id};
use crate::lineage::Version;
use crate::notes::Told;
use crate::receipt::Receipt;
use inlay_core::arguments::Tool;
use inlay_core::limits::{KEPT_SOURCE_BYTES, clip};
use inlay_core::source::Kind;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// How many ids an error lists.
const LISTED: usize = 20;
const ID_BYTES: usize = 60;

#[derive(Debug)]
pub struct Accepted {
    pub call_id: String,
    pub tool: Tool,
    pub title: String,
    pub kind: Kind,
    pub turn: u64,
    pub replaces: Option<u64>,
    /// Kept with each widget, since the host may drop the earlier ones.
    pub earlier: Vec<Version>,
    pub state: Option<StateChange>,
    pub data_from: Option<u64>,
    /// That call was missing when this one was applied.
    pub lacks_data: bool,
    /// It counts towards its turn's repairs.
    pub is_repair: bool,
    pub told: Told,
    pub receipt: Receipt,
}

#[derive(Debug, Default)]
pub struct Widgets {
    all: BTreeMap<u64, Accepted>,
    /// The latest sources, oldest first.
    sources: VecDeque<(u64, String)>,
    source_bytes: usize,
}

impl Widgets {
    pub fn get(&self, result_seq: u64) -> Option<&Accepted> {
        self.all.get(&result_seq)
    }

    pub fn get_mut(&mut self, result_seq: u64) -> Option<&mut Accepted> {
        self.all.get_mut(&result_seq)
    }

    pub fn add(&mut self, result_seq: u64, widget: Accepted, source: Option<&str>) {
        self.all.insert(result_seq, widget);
        source.into_iter().for_each(|source| self.keep_source(result_seq, source.to_owned()));
    }

    /// To make room, versions that have been replaced go first: edits to one widget must not cost
    /// another its source.
    pub fn keep_source(&mut self, result_seq: u64, source: String) {
        self.remove_source(result_seq);
        while self.source_bytes + source.len() > KEPT_SOURCE_BYTES
            && let Some(oldest) = self.oldest_source()
        {
            self.remove_source(oldest);
        }
        self.source_bytes += source.len();
        self.sources.push_back((result_seq, source));
    }

    fn oldest_source(&self) -> Option<u64> {
        let replaced: BTreeSet<u64> = self.all.values().filter_map(|it| it.replaces).collect();
        let kept = self.sources.iter().map(|(seq, _)| *seq);
        kept.min_by_key(|seq| !replaced.contains(seq))
    }

    fn remove_source(&mut self, result_seq: u64) {
        self.source_bytes -= self.source(result_seq).map_or(0, str::len);
        self.sources.retain(|(seq, _)| *seq != result_seq);
    }

    pub fn remove(&mut self, result_seq: u64) {
        self.all.remove(&result_seq);
        self.remove_source(result_seq);
    }

    pub fn remove_turn(&mut self, turn: u64) {
        let of_turn = self.all.iter().filter(|(_, widget)| widget.turn == turn);
        for result_seq in of_turn.map(|(seq, _)| *seq).collect::<Vec<_>>() {
            self.remove(result_seq);
        }
    }

    pub fn source(&self, result_seq: u64) -> Option<&str> {
        let (_, source) = self.sources.iter().rfind(|(seq, _)| *seq == result_seq)?;
        Some(source)
    }

    /// The widget that a model's id names. `render_widget` gives none an id.
    pub fn find(&self, id: &str, is_history_partial: bool) -> Result<u64, UnknownWidget> {
        let has_id = |seq: &u64| self.get(*seq).is_some_and(|it| it.tool == Tool::ShowWidget);
        result_seq_of(id).filter(has_id).ok_or_else(|| {
            let latest = self.all.keys().copied().rev().filter(has_id).take(LISTED);
            let mut valid: Vec<String> = latest.map(widget_id).collect();
            valid.reverse();
            UnknownWidget { id: clip(id, ID_BYTES).to_owned(), valid, is_history_partial }
        })
    }

    /// The earlier versions of a widget that replaces this one.
    pub fn lineage_from(&self, result_seq: u64) -> Vec<Version> {
        match self.get(result_seq) {
            Some(Accepted { call_id, state, earlier, .. }) => {
                Version::new(result_seq, call_id, state.clone()).followed_by(earlier)
            }
            None => vec![Version::new(result_seq, "", None)],
        }
    }

    /// The user has moved to this version. If they move to another, all of that one's values are news.
    pub fn forget_values_of_other_versions(&mut self, result_seq: u64) {
        let first =
            |seq: u64, widget: &Accepted| widget.earlier.last().map_or(seq, |it| it.result_seq);
        let family = self.get(result_seq).map(|widget| first(result_seq, widget));
        for (seq, widget) in &mut self.all {
            if *seq != result_seq && Some(first(*seq, widget)) == family {
                widget.told = Told::default();
            }
        }
    }

    /// The latest widget that replaced this one.
    pub fn successor(&self, result_seq: u64) -> Option<u64> {
        let (seq, _) = self.all.iter().rfind(|(_, later)| later.replaces == Some(result_seq))?;
        Some(*seq)
    }

    pub fn repairs_in(&self, turn: u64) -> usize {
        self.all.values().filter(|widget| widget.turn == turn && widget.is_repair).count()
    }
}
