//! Every decision of the DeepSeek Harness plugin. In `web/dsh/`, `node/` registers things and looks
//! up events, and `browser/` wraps the element. Values cross as JSON.

mod config;
mod events;
mod reports;
mod unrun;

pub use config::{CardSettings, FollowUpPolicy, PluginConfig, ScriptPolicy};
use events::Stored;
use inlay_core::arguments::Tool;
use inlay_core::wire::CallReport;
use inlay_host::{Admission, Authority, Event, EventLog, History, Widget, WidgetResult};
pub use reports::Delivery;
use reports::Reports;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, HashMap};
use wasm_bindgen::prelude::*;

/// The Remote's namespace, and the name of the root service.
pub const SERVICE: &str = "visualizer";

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, JsError> {
    Ok(serde_json::from_str(json)?)
}

fn json(value: impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(&value)?)
}

/// The events that matter to widgets, by seq.
fn log(events_json: &str) -> Result<BTreeMap<u64, Event>, JsError> {
    Ok(parse::<Vec<Stored>>(events_json)?
        .iter()
        .filter_map(|stored| Some((stored.seq, stored.event()?)))
        .collect())
}

/// An accepted call, before its receipt is final.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Accepted {
    pub result: WidgetResult,
    /// How long to wait for the card's report. It may be zero.
    pub wait_ms: u32,
}

/// The Remote's answer to a follow-up. dsh turns a throw into a bare internal error, so a refusal
/// travels as a value.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Queued {
    pub queued: bool,
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub code: Option<String>,
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub message: Option<String>,
}

/// Fills in the defaults, or fails with what is wrong.
#[wasm_bindgen(js_name = validateConfig)]
pub fn validate_config(config: &str) -> Result<String, JsError> {
    json(PluginConfig::parse(config).map_err(|message| JsError::new(&message))?)
}

/// `is_repeat` says that this Agent has had the guidelines before.
#[wasm_bindgen]
pub fn guidelines(
    arguments: &str,
    sees_show_widget: bool,
    is_repeat: bool,
) -> Result<String, JsError> {
    let answer = if is_repeat { inlay_host::guidelines_again } else { inlay_host::guidelines };
    Ok(answer(arguments, sees_show_widget)?)
}

/// A note for the model about a call that dsh never ran.
#[wasm_bindgen(js_name = cutNote)]
pub fn cut_note(tool: &str, arguments: &str) -> String {
    unrun::note(Tool::from_name(tool).unwrap_or_default(), arguments)
}

/// For the card of such a call: why it was refused, unless it was cut.
#[wasm_bindgen(js_name = refusalOf)]
pub fn refusal_of(tool: &str, arguments: &str) -> Option<String> {
    unrun::refusal(Tool::from_name(tool).unwrap_or_default(), arguments)
}

#[wasm_bindgen(js_name = callSeqOf)]
pub fn call_seq_of(widget_id: &str) -> Option<f64> {
    inlay_host::call_seq_of(widget_id).map(|seq| seq as f64)
}

#[wasm_bindgen]
pub struct Plugin {
    config: PluginConfig,
    authority: Authority,
    /// By Agent: the first seq that has not been read, and the widgets before it.
    histories: HashMap<String, (u64, History)>,
    reports: Reports,
}

#[wasm_bindgen]
impl Plugin {
    #[wasm_bindgen(constructor)]
    pub fn new(config: &str) -> Result<Plugin, JsError> {
        let config = PluginConfig::parse(config).map_err(|message| JsError::new(&message))?;
        Ok(Self {
            config,
            authority: Authority::default(),
            histories: HashMap::new(),
            reports: Reports::default(),
        })
    }

    pub fn tools(&self) -> Result<String, JsError> {
        json(inlay_host::tools(self.config.tool))
    }

    pub fn prompt(&self) -> String {
        inlay_host::prompt(self.config.tool)
    }

    #[wasm_bindgen(js_name = cardSettings)]
    pub fn card_settings(&self) -> Result<String, JsError> {
        json(self.config.card_settings())
    }

    /// A profile with no presets gives every Agent the tools.
    #[wasm_bindgen(js_name = servesPreset)]
    pub fn serves_preset(&self, preset: Option<String>) -> bool {
        preset.is_none_or(|preset| self.config.serves_preset(&preset))
    }

    #[wasm_bindgen(js_name = presetWarnings)]
    pub fn preset_warnings(&self, known: &str) -> Result<String, JsError> {
        json(self.config.preset_warnings(&parse::<Vec<String>>(known)?))
    }

    /// The seq from which [`accept`](Self::accept) needs the Agent's events.
    #[wasm_bindgen(js_name = firstUnread)]
    pub fn first_unread(&self, agent: &str) -> f64 {
        self.histories.get(agent).map_or(0.0, |(unread, _)| *unread as f64)
    }

    /// Checks a call. `events` are the Agent's widget calls, this one included, and their results.
    /// Those that it has had before may be left out.
    pub fn accept(
        &mut self,
        agent: &str,
        call_id: &str,
        arguments: &str,
        events: &str,
    ) -> Result<String, JsError> {
        let widget = Widget::accept(self.config.tool, arguments, &self.config.host())?;
        let (unread, history) = self.histories.entry(agent.to_owned()).or_default();
        for (seq, event) in log(events)?.split_off(unread) {
            history.read(seq, &event);
            *unread = seq + 1;
        }
        let own = history.open_call(call_id);
        let (seq, turn) = own.unwrap_or_default();
        let receipt = widget.receipt(seq, turn, history)?;
        let is_watched = self.reports.open(agent, call_id, seq, receipt);
        let waits = is_watched && self.config.report && own.is_some();
        json(Accepted {
            result: widget.result(),
            wait_ms: if waits { self.config.report_wait_ms } else { 0 },
        })
    }

    #[wasm_bindgen(js_name = isAccepted)]
    pub fn is_accepted(&self, agent: &str, call_id: &str) -> bool {
        self.reports.knows(agent, call_id)
    }

    /// A page is showing the Agent's cards. Gives the seqs of the calls that it has yet to report on.
    pub fn watch(&mut self, agent: &str) -> Result<String, JsError> {
        json(self.reports.watch(agent))
    }

    /// Ends the wait for a report.
    pub fn receipt(&mut self, agent: &str, call_id: &str) -> String {
        self.reports.receipt(agent, call_id)
    }

    pub fn report(&mut self, agent: &str, request: &str) -> Result<String, JsError> {
        let request: CallReport = parse(request)?;
        json(if self.config.report {
            self.reports.receive(agent, &request)
        } else {
            Delivery::Ignored
        })
    }

    pub fn forget(&mut self, agent: &str) {
        self.reports.forget(agent);
        self.histories.remove(agent);
    }

    /// `events` are the result that the request names and its sources, or absent for a cold Agent.
    #[wasm_bindgen(js_name = followUp)]
    pub fn follow_up(
        &mut self,
        agent: &str,
        events: Option<String>,
        request: &str,
        now_ms: f64,
    ) -> Result<String, JsError> {
        let log = events.as_deref().map(log).transpose()?;
        let log = log.as_ref().map(|log| log as &dyn EventLog);
        json(Admission::from(self.authority.admit(agent, log, &parse(request)?, now_ms as u64)))
    }

    pub fn fix(
        &mut self,
        agent: &str,
        events: Option<String>,
        request: &str,
        now_ms: f64,
    ) -> Result<String, JsError> {
        let log = events.as_deref().map(log).transpose()?;
        let log = log.as_ref().map(|log| log as &dyn EventLog);
        json(Admission::from(self.authority.admit_repair(
            agent,
            log,
            &parse(request)?,
            now_ms as u64,
        )))
    }
}
