//! Matches the browser's reports to the calls that this process accepted.
//!
//! A report for any other call is ignored. That covers another Agent's call, and history.

use inlay_core::wire::CallReport;
use inlay_host::Receipt;
use serde::Serialize;
use std::collections::{HashMap, VecDeque};

/// An Agent's older widgets can no longer report.
const CALLS_KEPT: usize = 64;

/// What to do about a report.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Delivery {
    Ignored,
    /// The call's receipt can be written now.
    Receipt,
    /// Add this to the Agent's next step, without starting a turn.
    Note(String),
}

struct Open {
    call_id: String,
    call_seq: u64,
    receipt: Receipt,
    /// The receipt's text, once a report has come for it.
    reported: Option<String>,
    is_written: bool,
    has_reported: bool,
}

#[derive(Default)]
struct Watch {
    calls: VecDeque<Open>,
    /// The last receipt went out with no report, and no page has been heard from since.
    is_unwatched: bool,
}

impl Watch {
    fn call(&mut self, call_id: &str) -> Option<&mut Open> {
        self.calls.iter_mut().find(|call| call.call_id == call_id)
    }
}

#[derive(Default)]
pub struct Reports(HashMap<String, Watch>);

impl Reports {
    /// Returns whether a report is worth waiting for.
    pub fn open(&mut self, agent: &str, call_id: &str, call_seq: u64, receipt: Receipt) -> bool {
        let watch = self.0.entry(agent.to_owned()).or_default();
        watch.calls.truncate(CALLS_KEPT - 1);
        watch.calls.push_front(Open {
            call_id: call_id.to_owned(),
            call_seq,
            receipt,
            reported: None,
            is_written: false,
            has_reported: false,
        });
        !watch.is_unwatched
    }

    pub fn watch(&mut self, agent: &str) -> Vec<u64> {
        let Some(watch) = self.0.get_mut(agent) else { return Vec::new() };
        watch.is_unwatched = false;
        watch.calls.iter().filter(|call| !call.has_reported).map(|call| call.call_seq).collect()
    }

    pub fn knows(&self, agent: &str, call_id: &str) -> bool {
        self.0
            .get(agent)
            .is_some_and(|watch| watch.calls.iter().any(|call| call.call_id == call_id))
    }

    pub fn receipt(&mut self, agent: &str, call_id: &str) -> String {
        let watch = self.0.entry(agent.to_owned()).or_default();
        let Some(call) = watch.call(call_id) else { return String::new() };
        call.is_written = true;
        let is_unwatched = call.reported.is_none();
        let text = call.reported.take().unwrap_or_else(|| call.receipt.text(None));
        watch.is_unwatched = is_unwatched;
        text
    }

    pub fn receive(&mut self, agent: &str, request: &CallReport) -> Delivery {
        let Some(watch) = self.0.get_mut(agent) else { return Delivery::Ignored };
        let Some(call) = watch.call(&request.call_id) else { return Delivery::Ignored };
        call.has_reported = true;
        let delivery = if call.is_written {
            call.receipt
                .later_with_remarks(&request.findings)
                .map_or(Delivery::Ignored, Delivery::Note)
        } else {
            call.receipt.set_seen(request.seen.clone());
            call.reported = Some(call.receipt.text_with_remarks(Some(&request.findings)));
            Delivery::Receipt
        };
        watch.is_unwatched = false;
        delivery
    }

    pub fn forget(&mut self, agent: &str) {
        self.0.remove(agent);
    }
}
