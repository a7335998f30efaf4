//! Every decision of the DeepSeek Harness plugin. In `web/hosts/dsh/`, `node/` registers things and looks
//! up events, and `browser/` wraps the element. Values cross as JSON.

mod config;
mod events;
mod reports;
mod unrun;

pub use config::{CardSettings, FollowUpPolicy, PluginConfig, ScriptPolicy};
use events::Stored;
use inlay_core::arguments::Tool;
use inlay_core::wire::CallReport;
use inlay_host::{
    Admission, Authority, Call, Drawing, EDIT_TOOL, Edit, EditedArguments, Event, EventLog,
    FieldValue, History, Reading, Refusal, Source, WidgetResult, exact_seq,
};
pub use reports::Delivery;
use reports::Reports;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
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
    pub drawing: StoredDrawing,
}

/// What a result's metadata holds besides the kind. Stored conversations have it, so it cannot change.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct StoredDrawing {
    /// These three are an edit's. `replaces` is a call's seq.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<EditedArguments>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edits: Option<Vec<Edit>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sources: Option<Vec<Source>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    name: String,
    call_id: String,
    arguments: String,
    readings: Vec<Reading>,
    may_edit: bool,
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

/// A note for the model about a call that dsh never ran.
#[wasm_bindgen(js_name = cutNote)]
pub fn cut_note(tool: &str, arguments: &str) -> String {
    unrun::note(Tool::from_name(tool), arguments)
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
        json(inlay_host::tools_with(self.config.tool, self.config.features(true)))
    }

    pub fn prompt(&self, may_edit: bool) -> String {
        inlay_host::prompt_with(self.config.tool, self.config.features(may_edit))
    }

    /// `is_repeat` says that this Agent has had the guidelines before.
    pub fn guidelines(
        &self,
        arguments: &str,
        may_show: bool,
        may_edit: bool,
        is_repeat: bool,
    ) -> Result<String, JsError> {
        let offered = may_show.then(|| self.config.features(may_edit));
        Ok(inlay_host::guidelines_with(arguments, offered, is_repeat)?)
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

    /// The seq from which [`read`](Self::read) needs the Agent's events.
    #[wasm_bindgen(js_name = firstUnread)]
    pub fn first_unread(&self, agent: &str) -> f64 {
        self.histories.get(agent).map_or(0.0, |(unread, _)| *unread as f64)
    }

    /// Takes the Agent's widget calls, their results, and our notes. It passes over any that it has had.
    pub fn read(&mut self, agent: &str, events: &str) -> Result<(), JsError> {
        let (unread, history) = self.histories.entry(agent.to_owned()).or_default();
        for stored in parse::<Vec<Stored>>(events)? {
            if stored.seq >= *unread {
                stored.event().into_iter().for_each(|event| history.read(stored.seq, &event));
                stored.message().into_iter().for_each(|message| history.read_note(message));
                *unread = stored.seq + 1;
            }
        }
        Ok(())
    }

    /// What a call's `data` asks to have read.
    pub fn references(&self, name: &str, arguments: &str) -> Result<String, JsError> {
        let reads = name == Tool::ShowWidget.name() && self.config.features(false).data;
        json(if reads { inlay_host::references(arguments)? } else { Vec::new() })
    }

    /// Checks a call, once the log has been [`read`](Self::read) as far as it.
    pub fn accept(&mut self, agent: &str, call: &str) -> Result<String, JsError> {
        let Asked { name, call_id, arguments, readings, may_edit } = parse(call)?;
        let (_, history) = self.histories.entry(agent.to_owned()).or_default();
        let (own, features) = (history.open_call(&call_id), self.config.features(may_edit));
        let (seq, turn) = own.unwrap_or_default();
        let mut call = Call::new(
            if name == EDIT_TOOL { EDIT_TOOL } else { self.config.tool.name() },
            &arguments,
            seq,
            turn,
        );
        call.readings = features.data.then_some(&readings);
        let Drawing { widget, receipt, edited, .. } =
            Drawing::accept(call, history, &self.config.host(), features)
                .map_err(|error| JsError::new(&error.to_string()))?;
        let replaces = receipt.replaces().filter(|_| edited.is_some());
        let (args, edits) = edited.unzip();
        let is_watched = self.reports.open(agent, &call_id, seq, receipt);
        let waits = is_watched && self.config.report && own.is_some();
        json(Accepted {
            result: widget.result(),
            wait_ms: if waits { self.config.report_wait_ms } else { 0 },
            drawing: StoredDrawing { args, edits, replaces, sources: None },
        })
    }

    /// A note for the model, if any of a card's values is new to it.
    pub fn values(
        &mut self,
        agent: &str,
        call_seq: f64,
        values: &str,
    ) -> Result<Option<String>, JsError> {
        let (values, known): (Vec<FieldValue>, _) = (parse(values)?, self.histories.get_mut(agent));
        let card = known.zip(exact_seq(call_seq)).filter(|_| self.config.values);
        Ok(card.and_then(|((_, history), call_seq)| history.values(call_seq, &values)))
    }

    /// `call_seq` is that of the result's source, and absent if there is none or the Agent is cold.
    pub fn ask(
        &self,
        agent: &str,
        call_seq: Option<f64>,
        request: &str,
    ) -> Result<String, JsError> {
        let (request, card) =
            (parse(request)?, self.histories.get(agent).zip(call_seq.and_then(exact_seq)));
        let question = card
            .ok_or(Refusal::NoSuchResult)
            .and_then(|((_, history), seq)| history.question(seq, &request));
        json(question.map_err(|refusal| (refusal.code(), refusal.to_string())))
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

/// Without this, a panic is a bare trap with no message.
#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}
