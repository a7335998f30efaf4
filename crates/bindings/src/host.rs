//! One conversation's host.

use crate::{json, parse};
use inlay_host::{
    Admission, Authority, Config, Conversation, Features, FieldValue, Reading, Remark, Tool,
    exact_seq,
};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    /// For hosts that have an id. It forgets each a minute after its last follow-up.
    static AUTHORITY: RefCell<Authority> = RefCell::default();
}

#[wasm_bindgen]
pub struct HostBinding {
    tool: Tool,
    features: Features,
    id: Option<String>,
    conversation: Conversation,
}

#[wasm_bindgen]
impl HostBinding {
    #[wasm_bindgen(constructor)]
    pub fn new(
        config: &str,
        id: Option<String>,
        edits: bool,
        data: bool,
    ) -> Result<HostBinding, JsError> {
        let (config, features): (Config, _) = (parse(config)?, Features::new(edits, data));
        Ok(Self {
            tool: config.tool,
            features,
            id,
            conversation: Conversation::with_features(config, features),
        })
    }

    pub fn prompt(&self) -> String {
        inlay_host::prompt_with(self.tool, self.features)
    }

    pub fn tools(&self, provider: &str) -> Result<String, JsError> {
        json(inlay_host::request_tools_with(self.tool, parse(provider)?, self.features))
    }

    #[wasm_bindgen(js_name = beginTurn)]
    pub fn begin_turn(&mut self) {
        self.conversation.begin_turn();
    }

    pub fn call(
        &mut self,
        id: &str,
        name: &str,
        arguments: &str,
        readings: &str,
        result: &str,
    ) -> Result<String, JsError> {
        let readings: Option<Vec<Reading>> = parse(readings)?;
        json(self.conversation.call_with(id, name, arguments, readings.as_deref(), result))
    }

    #[wasm_bindgen(js_name = restoreNote)]
    pub fn restore_note(&mut self, message: &str) {
        self.conversation.restore_note(message);
    }

    pub fn values(&mut self, result_seq: f64, values: &str) -> Result<Option<String>, JsError> {
        let values: Vec<FieldValue> = parse(values)?;
        Ok(exact_seq(result_seq).and_then(|seq| self.conversation.values(seq, &values)))
    }

    pub fn ask(&self, request: &str) -> Result<String, JsError> {
        json(
            self.conversation
                .ask(&parse(request)?)
                .map_err(|refusal| (refusal.code(), refusal.to_string())),
        )
    }

    pub fn receipt(
        &mut self,
        result_seq: f64,
        findings: &str,
        seen: &str,
    ) -> Result<Option<String>, JsError> {
        let (report, seen): (Vec<Remark>, _) = (parse(findings)?, parse(seen)?);
        Ok(exact_seq(result_seq).and_then(|seq| {
            self.conversation.set_seen(seq, seen);
            self.conversation.receipt_with_remarks(seq, &report)
        }))
    }

    #[wasm_bindgen(js_name = laterReport)]
    pub fn later_report(
        &mut self,
        result_seq: f64,
        findings: &str,
    ) -> Result<Option<String>, JsError> {
        let report: Vec<Remark> = parse(findings)?;
        Ok(exact_seq(result_seq).and_then(|seq| self.conversation.later_with_remarks(seq, &report)))
    }

    #[wasm_bindgen(js_name = followUp)]
    pub fn follow_up(&mut self, request: &str, now_ms: f64) -> Result<String, JsError> {
        let (request, now_ms) = (parse(request)?, now_ms as u64);
        json(Admission::from(match &self.id {
            Some(id) => AUTHORITY.with_borrow_mut(|shared| {
                self.conversation.follow_up_under(shared, id, &request, now_ms)
            }),
            None => self.conversation.follow_up(&request, now_ms),
        }))
    }

    pub fn fix(&mut self, request: &str, now_ms: f64) -> Result<String, JsError> {
        let (request, now_ms) = (parse(request)?, now_ms as u64);
        json(Admission::from(match &self.id {
            Some(id) => AUTHORITY.with_borrow_mut(|shared| {
                self.conversation.repair_under(shared, id, &request, now_ms)
            }),
            None => self.conversation.repair(&request, now_ms),
        }))
    }
}

#[wasm_bindgen(js_name = isWidgetTool)]
pub fn is_widget_tool(name: &str) -> bool {
    inlay_host::is_drawing_tool(name)
}

#[wasm_bindgen(js_name = isInlayTool)]
pub fn is_inlay_tool(name: &str) -> bool {
    inlay_host::is_own_tool(name)
}

#[wasm_bindgen(js_name = strictJson)]
pub fn strict_json(arguments: &str) -> Option<String> {
    inlay_core::decoder::strict_json(arguments)
}

/// Empty if `data` is malformed, which the call itself then says.
#[wasm_bindgen]
pub fn references(name: &str, arguments: &str) -> Result<String, JsError> {
    let references =
        (name == Tool::ShowWidget.name()).then(|| inlay_host::references(arguments).ok());
    json(references.flatten().unwrap_or_default())
}
