//! What the playground adds to each card: its findings, its receipt, and an honest answer with no model.

use crate::chat::{Playground, Speaker};
use crate::package::{call, define, error, from_js, get, set};
use gloo_events::EventListener;
use inlay_core::report::Finding;
use js_sys::{Object, Promise};
use leptos::mount::mount_to;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CustomEvent, HtmlElement};

/// `drawn` is the card's call, which has its result by the next change of the conversation.
pub fn equip(playground: Playground, host: &JsValue, card: HtmlElement, drawn: JsValue) {
    // `./x run` serves it with a header that stops a widget's connections.
    _ = card.set_attribute("frame-url", "./element/frame.html");
    _ = card.set_attribute("external", &playground.external.get_untracked());
    guard_remote(playground, host, &card);
    // By then it is in the page.
    spawn_local(async move {
        let Ok(holder) = document().create_element("div") else { return };
        holder.set_class_name("notes");
        _ = card.after_with_node_1(&holder);
        mount_to(holder.unchecked_into(), move || notes(playground, &card, drawn)).forget();
    });
}

/// With no model, shows what one would get with this message.
pub fn preview(playground: Playground, message: String) {
    spawn_local(async move {
        let Ok(cards) = document().query_selector_all("inlay-widget") else {
            return;
        };
        let mut lines = Vec::new();
        for card in (0..cards.length()).filter_map(|index| cards.item(index)) {
            let Ok(asking) = call(&card, "sharedValues", &JsValue::UNDEFINED) else { continue };
            let values = JsFuture::from(Promise::from(asking)).await.ok();
            let values: Vec<Value> = values.as_ref().and_then(from_js).unwrap_or_default();
            lines.extend(values.iter().map(|set| format!("{}: {}", set["label"], set["value"])));
        }
        if !lines.is_empty() {
            playground.say(Speaker::Unsent, &format!("{}\n\n{message}", lines.join("\n")));
        }
    });
}

fn guard_remote(playground: Playground, host: &JsValue, card: &HtmlElement) {
    let guarded = JsValue::from(Object::new());
    for (method, admit) in [("sendPrompt", "followUp"), ("requestFix", "fix"), ("ask", "ask")] {
        let (remote, host) = (get(card, "remote"), host.clone());
        let answer = move |request: &JsValue| {
            if untrack(|| playground.live.is_set_up()) {
                return call(&remote, method, request);
            }
            let admitted = call(&host, admit, request)?;
            let messages =
                ["note", "text"].iter().filter_map(|key| get(&admitted, key).as_string());
            playground.say(Speaker::Unsent, &messages.collect::<Vec<_>>().join("\n\n"));
            Err(error("No model is connected."))
        };
        define(&guarded, method, move |request, _| {
            answer(&request).unwrap_or_else(|refusal| Promise::reject(&refusal).into())
        });
    }
    set(card, "remote", &guarded);
}

fn notes(playground: Playground, card: &HtmlElement, drawn: JsValue) -> impl IntoView + use<> {
    let findings = RwSignal::new(None::<Vec<Finding>>);
    let on_report = move |event: &web_sys::Event| {
        findings.set(from_js(&get(&event.unchecked_ref::<CustomEvent>().detail(), "findings")))
    };
    EventListener::new(card, "inlay-report", on_report).forget();
    let element = card.clone();
    Effect::new(move || _ = element.set_attribute("external", &playground.external.read()));
    let drawn = StoredValue::new_local(drawn);
    let receipt = Memo::new(move |_| {
        playground.changes.track();
        get(&get(&drawn.read_value(), "result"), "text").as_string().unwrap_or_default()
    });
    let item = |finding: Finding| {
        view! { <li class:note=!finding.is_fault()><code>{finding.code.to_string()}</code> " " {finding.message.clone()}</li> }
    };
    let summary = move || match findings.read().as_deref() {
        Some([]) => "Receipt: measured, no faults",
        _ => "Receipt",
    };
    view! {
        <ul class="findings" aria-label="Findings">
            {move || findings.get().unwrap_or_default().into_iter().map(item).collect_view()}
        </ul>
        <details class="receipt" hidden=move || receipt.read().is_empty()>
            <summary>{summary}</summary>
            <p>{receipt}</p>
        </details>
    }
}
