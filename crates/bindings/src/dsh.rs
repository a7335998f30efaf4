//! The DeepSeek Harness plugin.

use crate::{json, parse};
use inlay_dsh::{LogEvent, Plugin, PluginConfig, Sees, unrun};
use inlay_host::{Admission, Tool};
use wasm_bindgen::prelude::*;

fn error(message: String) -> JsError {
    JsError::new(&message)
}

fn events(json: Option<String>) -> Result<Option<Vec<LogEvent>>, JsError> {
    json.as_deref().map(parse).transpose()
}

/// Fills in the defaults, or fails with what is wrong.
#[wasm_bindgen(js_name = validateConfig)]
pub fn validate_config(config: &str) -> Result<String, JsError> {
    json(PluginConfig::parse(config).map_err(error)?)
}

#[wasm_bindgen(js_name = cautiousConfig)]
pub fn cautious_config(config: &str) -> Result<String, JsError> {
    json(PluginConfig::parse_cautiously(config))
}

/// A note for the model about a call that dsh never ran.
#[wasm_bindgen(js_name = unrunNote)]
pub fn unrun_note(tool: &str, arguments: &str) -> Result<String, JsError> {
    json(unrun::note(Tool::from_name(tool), arguments))
}

/// For the card of such a call: why it was refused, unless it was cut.
#[wasm_bindgen(js_name = refusalOf)]
pub fn refusal_of(tool: &str, arguments: &str) -> Option<String> {
    unrun::refusal(Tool::from_name(tool).unwrap_or_default(), arguments)
}

#[wasm_bindgen]
pub struct PluginBinding(Plugin);

#[wasm_bindgen]
impl PluginBinding {
    #[wasm_bindgen(constructor)]
    pub fn new(config: &str) -> Result<PluginBinding, JsError> {
        Ok(Self(Plugin::new(PluginConfig::parse(config).map_err(error)?)))
    }

    pub fn tools(&self) -> Result<String, JsError> {
        json(inlay_host::tools(&self.0.config.host(Sees::ALL)))
    }

    pub fn prompt(&self, edit: bool) -> String {
        inlay_host::prompt(&self.0.config.host(Sees { edit, ..Sees::ALL }))
    }

    #[wasm_bindgen(js_name = cardSettings)]
    pub fn card_settings(&self) -> Result<String, JsError> {
        json(self.0.config.card_settings())
    }

    /// A profile with no presets gives every Agent the tools.
    #[wasm_bindgen(js_name = servesPreset)]
    pub fn serves_preset(&self, preset: Option<String>) -> bool {
        preset.is_none_or(|preset| self.0.config.serves_preset(&preset))
    }

    #[wasm_bindgen(js_name = presetWarnings)]
    pub fn preset_warnings(&self, known: &str) -> Result<String, JsError> {
        json(self.0.config.preset_warnings(&parse::<Vec<String>>(known)?))
    }

    #[wasm_bindgen(js_name = firstUnread)]
    pub fn first_unread(&self, agent: &str) -> f64 {
        self.0.first_unread(agent) as f64
    }

    pub fn read(&mut self, agent: &str, events: &str) -> Result<(), JsError> {
        self.0.read(agent, parse(events)?);
        Ok(())
    }

    pub fn forget(&mut self, agent: &str) {
        self.0.forget(agent);
    }

    pub fn guidelines(
        &mut self,
        agent: &str,
        arguments: &str,
        sees: &str,
    ) -> Result<String, JsError> {
        self.0.guidelines(agent, arguments, parse(sees)?).map_err(error)
    }

    pub fn references(
        &mut self,
        agent: &str,
        name: &str,
        arguments: &str,
    ) -> Result<String, JsError> {
        json(self.0.references(agent, name, arguments))
    }

    pub fn accept(&mut self, agent: &str, call: &str) -> Result<String, JsError> {
        json(self.0.accept(agent, parse(call)?).map_err(error)?)
    }

    #[wasm_bindgen(js_name = isAccepted)]
    pub fn is_accepted(&self, agent: &str, call_id: &str) -> bool {
        self.0.is_accepted(agent, call_id)
    }

    pub fn origins(&self, agent: &str, call_seq: f64) -> Result<String, JsError> {
        json(self.0.origins(agent, call_seq as u64))
    }

    pub fn watch(&mut self, agent: &str) {
        self.0.watch(agent);
    }

    pub fn report(&mut self, agent: &str, request: &str) -> Result<String, JsError> {
        json(self.0.report(agent, parse(request)?))
    }

    pub fn receipt(&mut self, agent: &str, call_seq: f64) -> Option<String> {
        self.0.receipt(agent, call_seq as u64)
    }

    #[wasm_bindgen(js_name = valuesDue)]
    pub fn values_due(
        &mut self,
        agent: &str,
        sender: &str,
        cards: &str,
    ) -> Result<String, JsError> {
        json(self.0.values_due(agent, parse(sender)?, parse(cards)?))
    }

    #[wasm_bindgen(js_name = widthDue)]
    pub fn width_due(&mut self, agent: &str, width: f64) -> Result<String, JsError> {
        json(self.0.width_due(agent, width as u32).as_slice())
    }

    #[wasm_bindgen(js_name = followUp)]
    pub fn follow_up(
        &mut self,
        agent: &str,
        named: Option<String>,
        request: &str,
        now_ms: f64,
    ) -> Result<String, JsError> {
        json(Admission::from(self.0.follow_up(
            agent,
            events(named)?.as_deref(),
            parse(request)?,
            now_ms as u64,
        )))
    }

    pub fn fix(
        &mut self,
        agent: &str,
        named: Option<String>,
        request: &str,
        now_ms: f64,
    ) -> Result<String, JsError> {
        json(Admission::from(self.0.fix(
            agent,
            events(named)?.as_deref(),
            parse(request)?,
            now_ms as u64,
        )))
    }

    pub fn ask(
        &mut self,
        agent: &str,
        named: Option<String>,
        request: &str,
    ) -> Result<String, JsError> {
        json(Admission::from(self.0.ask(agent, events(named)?.as_deref(), parse(request)?)))
    }
}
