//! The host and streams crates for JavaScript. Values cross as JSON; `web/chat/` checks their types.

use inlay_host::{Config, Conversation, Remark, Tool, exact_seq};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, JsError> {
    Ok(serde_json::from_str(json)?)
}

fn json(value: impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(&value)?)
}

#[wasm_bindgen]
pub struct HostBinding {
    tool: Tool,
    conversation: Conversation,
}

#[wasm_bindgen]
impl HostBinding {
    #[wasm_bindgen(constructor)]
    pub fn new(config: &str) -> Result<HostBinding, JsError> {
        let config: Config = parse(config)?;
        Ok(Self { tool: config.tool, conversation: Conversation::new(config) })
    }

    pub fn prompt(&self) -> String {
        inlay_host::prompt(self.tool)
    }

    pub fn tools(&self, provider: &str) -> Result<String, JsError> {
        Ok(inlay_host::tools_json(self.tool, parse(provider)?))
    }

    #[wasm_bindgen(js_name = beginTurn)]
    pub fn begin_turn(&mut self) {
        self.conversation.begin_turn();
    }

    pub fn call(&mut self, id: &str, name: &str, arguments: &str) -> Result<String, JsError> {
        json(self.conversation.call(id, name, arguments))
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
        json(inlay_host::Admission::from(
            self.conversation.follow_up(&parse(request)?, now_ms as u64),
        ))
    }

    pub fn fix(&mut self, request: &str, now_ms: f64) -> Result<String, JsError> {
        json(inlay_host::Admission::from(self.conversation.repair(&parse(request)?, now_ms as u64)))
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct ReaderBinding(inlay_streams::Reader);

#[wasm_bindgen]
impl ReaderBinding {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, data: &str) -> Result<String, JsError> {
        json(self.0.push(data))
    }

    pub fn end(&mut self) -> Result<String, JsError> {
        json(self.0.end())
    }

    #[wasm_bindgen(js_name = chatMessage)]
    pub fn chat_message(&self) -> String {
        self.0.chat_message().to_string()
    }
}

#[wasm_bindgen(js_name = isWidgetTool)]
pub fn is_widget_tool(name: &str) -> bool {
    Tool::from_name(name).is_some()
}

#[wasm_bindgen(js_name = isInlayTool)]
pub fn is_inlay_tool(name: &str) -> bool {
    is_widget_tool(name) || name == inlay_host::GUIDELINES_TOOL
}
