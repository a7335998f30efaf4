//! What the package's command needs: an MCP client's session, and the call in a file.

use crate::{json, parse};
use inlay_core::pasted::{call_in, is_binary};
use inlay_host::{Reading, Report, released};
use inlay_mcp::{Framing, Session};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct McpBinding {
    session: Session,
    folders: Vec<String>,
}

#[wasm_bindgen]
impl McpBinding {
    #[wasm_bindgen(constructor)]
    pub fn new(first_seq: u32, folders: &str) -> Result<McpBinding, JsError> {
        let folders: Vec<String> = parse(folders)?;
        Ok(Self { session: Session::new(first_seq, !folders.is_empty()), folders })
    }

    pub fn instructions(&self) -> String {
        inlay_mcp::instructions(&self.folders)
    }

    pub fn tools(&self) -> Result<String, JsError> {
        json(inlay_mcp::tools(!self.folders.is_empty()))
    }

    #[wasm_bindgen(js_name = descriptionNotes)]
    pub fn description_notes(&self) -> String {
        inlay_mcp::description_notes(&self.folders)
    }

    pub fn guidelines(&mut self, arguments: &str, now_ms: f64) -> Result<String, JsError> {
        Ok(self.session.guidelines(arguments, now_ms as u64)?)
    }

    pub fn call(&mut self, name: &str, arguments: &str, readings: &str) -> Result<String, JsError> {
        json(self.session.call(name, arguments, &parse::<Vec<Reading>>(readings)?))
    }

    pub fn references(&self, name: &str, arguments: &str) -> Result<String, JsError> {
        json(self.session.references(name, arguments))
    }

    pub fn adopt(&mut self, drawn: &str, has_data: bool) -> Result<String, JsError> {
        json(self.session.adopt(parse(drawn)?, has_data))
    }

    pub fn receipt(
        &mut self,
        result_seq: u32,
        measurement: &str,
    ) -> Result<Option<String>, JsError> {
        Ok(self.session.receipt(result_seq.into(), parse(measurement)?))
    }

    pub fn word(&mut self, result_seq: u32, request: &str, now_ms: f64) -> Result<String, JsError> {
        let texts = self.session.word(result_seq.into(), parse(request)?, now_ms as u64);
        json(texts.map_err(|refusal| JsError::new(&refusal.to_string()))?)
    }

    #[wasm_bindgen(js_name = noteViews)]
    pub fn note_views(&mut self) {
        self.session.mounting.note_views();
    }

    #[wasm_bindgen(js_name = noteWait)]
    pub fn note_wait(&mut self, is_in_time: bool) {
        self.session.mounting.note_wait(is_in_time);
    }

    #[wasm_bindgen(js_name = hasViews)]
    pub fn has_views(&self) -> bool {
        self.session.mounting.has_views()
    }

    #[wasm_bindgen(js_name = isWorthWaiting)]
    pub fn is_worth_waiting(&self) -> bool {
        self.session.mounting.is_worth_waiting()
    }
}

#[wasm_bindgen(js_name = isOfADrawing)]
pub fn is_of_a_drawing(report: &str) -> Result<bool, JsError> {
    Ok(parse::<Report>(report)?.is_of_a_drawing())
}

#[wasm_bindgen(js_name = framingNotes)]
pub fn framing_notes(framing: &str) -> Result<String, JsError> {
    json(parse::<Framing>(framing)?.notes())
}

#[wasm_bindgen(js_name = resultSeqIn)]
pub fn result_seq_of(receipt: &str) -> Option<f64> {
    released::result_seq(receipt).map(|seq| seq as f64)
}

/// `id` is the JSON of whatever a model gave for one.
#[wasm_bindgen(js_name = resultSeqOfId)]
pub fn result_seq_of_id(id: &str) -> Option<f64> {
    inlay_host::result_seq_of(&parse::<String>(id).ok()?).map(|seq| seq as f64)
}

#[wasm_bindgen(js_name = causeOf)]
pub fn cause_of(refusal: &str) -> String {
    inlay_core::rejection::cause(refusal).to_owned()
}

/// The tool and its argument JSON.
#[wasm_bindgen(js_name = callInFile)]
pub fn call_in_file(name: &str, text: &str) -> Result<String, JsError> {
    if is_binary(text) {
        return Err(JsError::new(&format!("{name} is not SVG, HTML or JSON.")));
    }
    let (tool, arguments) = call_in(name, text);
    json((tool.name(), arguments))
}
