//! One conversation.

use crate::{json, parse};
use inlay_core::file_names;
use inlay_host::{
    Admission, Authority, Call, CardValues, Conversation, EditedArguments, Event, FieldValue,
    Finding, Reading, Sender, Sizes, exact_seq, released,
};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    /// For conversations that have an id.
    static AUTHORITY: RefCell<Authority> = RefCell::default();
}

#[wasm_bindgen]
pub struct ConversationBinding {
    id: Option<String>,
    conversation: Conversation,
}

#[wasm_bindgen]
impl ConversationBinding {
    #[wasm_bindgen(constructor)]
    pub fn new(config: &str, id: Option<String>) -> Result<ConversationBinding, JsError> {
        Ok(Self { id, conversation: Conversation::new(parse(config)?) })
    }

    pub fn prompt(&self) -> String {
        inlay_host::prompt(self.conversation.config())
    }

    pub fn tools(&self, provider: &str) -> Result<String, JsError> {
        json(inlay_host::request_tools(self.conversation.config(), parse(provider)?))
    }

    #[wasm_bindgen(js_name = offersEdits)]
    pub fn offers_edits(&self) -> bool {
        self.conversation.config().offers_edits()
    }

    #[wasm_bindgen(js_name = dataBytes)]
    pub fn data_bytes(&self) -> usize {
        self.conversation.config().data_bytes()
    }

    pub fn apply(&mut self, event: &str) -> Result<String, JsError> {
        json(self.conversation.apply(parse(event)?))
    }

    pub fn references(&self, name: &str, arguments: &str) -> Result<String, JsError> {
        json(self.conversation.references(name, arguments))
    }

    /// With a stored `result`, the call is restored.
    pub fn call(
        &mut self,
        id: &str,
        name: &str,
        arguments: &str,
        readings: Option<String>,
        result: Option<String>,
    ) -> Result<String, JsError> {
        let readings: Option<Vec<Reading>> = readings.as_deref().map(parse).transpose()?;
        let call = Call::new(id, name, arguments).with_readings(readings.as_deref());
        json(match result {
            Some(result) => self.conversation.restore(call, &result),
            None => self.conversation.run(call),
        })
    }

    #[wasm_bindgen(js_name = restoreNote)]
    pub fn restore_note(&mut self, message: &str) {
        if let Some(note) = released::note(message) {
            self.conversation.apply(Event::Note { note });
        }
    }

    pub fn values(&mut self, result_seq: f64, values: &str) -> Result<Option<String>, JsError> {
        let values: Vec<FieldValue> = parse(values)?;
        Ok(exact_seq(result_seq).and_then(|seq| Some(self.conversation.values(seq, &values)?.text)))
    }

    #[wasm_bindgen(js_name = valuesDue)]
    pub fn values_due(&mut self, sender: &str, cards: &str) -> Result<String, JsError> {
        json(self.conversation.values_due(parse(sender)?, &parse::<Vec<CardValues>>(cards)?))
    }

    #[wasm_bindgen(js_name = widthDue)]
    pub fn width_due(&mut self, width: f64) -> Result<String, JsError> {
        json(self.conversation.width_due(width as u32).as_slice())
    }

    #[wasm_bindgen(js_name = takeReport)]
    pub fn take_report(&mut self, result_seq: f64, report: &str) -> Result<String, JsError> {
        json(self.conversation.take_report(result_seq as u64, parse(report)?))
    }

    #[wasm_bindgen(js_name = endWait)]
    pub fn end_wait(&mut self, result_seq: f64) -> Result<String, JsError> {
        json(self.conversation.end_wait(result_seq as u64))
    }

    pub fn receipt(&mut self, result_seq: f64, report: &str) -> Result<Option<String>, JsError> {
        let report = parse(report)?;
        Ok(exact_seq(result_seq).and_then(|seq| self.conversation.receipt(seq, &report)))
    }

    #[wasm_bindgen(js_name = laterReport)]
    pub fn later_report(
        &mut self,
        result_seq: f64,
        findings: &str,
    ) -> Result<Option<String>, JsError> {
        let findings: Vec<Finding> = parse(findings)?;
        Ok(exact_seq(result_seq)
            .and_then(|seq| Some(self.conversation.later_report(seq, &findings)?.text)))
    }

    pub fn ask(&self, request: &str) -> Result<String, JsError> {
        json(Admission::from(self.conversation.ask(&parse(request)?)))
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
                self.conversation.fix_under(shared, id, &request, now_ms)
            }),
            None => self.conversation.fix(&request, now_ms),
        }))
    }
}

#[wasm_bindgen(js_name = carriesValues)]
pub fn carries_values(sender: &str) -> Result<bool, JsError> {
    Ok(parse::<Sender>(sender)?.carries_values())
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

#[wasm_bindgen(js_name = whyUnreadable)]
pub fn why_unreadable(arguments: &str) -> String {
    inlay_host::why_unreadable(arguments)
}

#[wasm_bindgen(js_name = refusalBySize)]
pub fn refusal_by_size(name: &str, sizes: &str) -> Result<Option<String>, JsError> {
    Ok(parse::<Sizes>(sizes)?.refusal(name))
}

/// `before` is the argument JSON of a `show_widget` call, and `edit` that of an edit to it.
#[wasm_bindgen(js_name = afterEdit)]
pub fn after_edit(before: &str, edit: &str) -> Result<String, JsError> {
    json(EditedArguments::read(before).after_edit(edit))
}

#[wasm_bindgen(js_name = nearestNames)]
pub fn nearest_names(reference: &str, paths: Vec<String>) -> Vec<String> {
    file_names::nearest(reference, paths)
}

#[wasm_bindgen(js_name = noSuchFile)]
pub fn no_such_file(nearest: Vec<String>) -> String {
    file_names::no_such_file(&nearest)
}
