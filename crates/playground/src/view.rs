//! The page: a sidebar of samples and settings, the transcript and the composer.

use crate::chat::{Card, Chat, Entry, Speaker};
use crate::replay::{INSTANT, play};
use crate::samples::SAMPLES;
use crate::{live, paste};
use leptos::ev::{DragEvent, KeyboardEvent};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

const SPEEDS: [(&str, u32); 4] =
    [("Slow", 250), ("Typical", 1200), ("Fast", 6000), ("Instant", INSTANT)];

pub fn app() -> impl IntoView {
    let chat = Chat::new(live::send);
    let on_drop = move |event: DragEvent| {
        if let Some(files) =
            event.data_transfer().and_then(|data| data.files()).filter(|files| files.length() > 0)
        {
            event.prevent_default();
            paste::draw_file(chat, Some(files));
        }
    };
    view! {
        <div class="page" on:dragover=|event| event.prevent_default() on:drop=on_drop>
            {sidebar(chat)}
            <main>
                <div class="scroller" tabindex="0">
                    <div class="transcript">
                        <p class="welcome">
                            "Pick a sample to watch it stream. You can also paste or drop SVG, HTML or a call’s argument JSON, or connect a model of your own."
                        </p>
                        <For
                            each=move || 0..chat.entries.read().len()
                            key=|index| *index
                            children=move |index| chat.entries.read_untracked().get(index).cloned().map(entry)
                        />
                    </div>
                </div>
                {composer(chat)}
            </main>
        </div>
    }
}

fn sidebar(chat: Chat) -> impl IntoView {
    let prefers_dark = window()
        .match_media("(prefers-color-scheme: dark)")
        .ok()
        .flatten()
        .is_some_and(|query| query.matches());
    let dark = RwSignal::new(prefers_dark);
    Effect::new(move || {
        let theme = if dark.get() { "dark" } else { "light" };
        _ = document().document_element().map(|root| root.set_attribute("data-theme", theme));
    });
    let samples = SAMPLES.iter().map(|sample| {
        view! { <button disabled=chat.busy on:click=move |_| play(chat, sample.script())>{sample.name}</button> }
    });
    let speeds = SPEEDS.map(|(name, speed)| {
        view! { <option value=speed prop:selected=move || chat.speed.get() == speed>{name}</option> }
    });
    let set_speed =
        move |event| chat.speed.set(event_target_value(&event).parse().unwrap_or(INSTANT));
    view! {
        <aside>
            <h1>"Inlay " <small>"playground"</small></h1>
            <nav aria-label="Samples">{samples.collect_view()}</nav>
            <div class="settings">
                <label>"Speed" <select on:change=set_speed>{speeds}</select></label>
                <label>"Dark theme" <input type="checkbox" role="switch" bind:checked=dark /></label>
            </div>
            <details>
                <summary>"Connect a model"</summary>
                <label>"Endpoint" <input type="url" placeholder="https://api.example.com/v1" bind:value=chat.live.endpoint /></label>
                <label>"Model" <input bind:value=chat.live.model /></label>
                <label>"Key" <input type="password" autocomplete="off" bind:value=chat.live.key /></label>
                <p>"Any OpenAI-compatible API. The key stays in this tab’s memory."</p>
            </details>
        </aside>
    }
}

fn composer(chat: Chat) -> impl IntoView {
    let text = RwSignal::new(String::new());
    let cannot_submit = move || chat.busy.get() || text.read().trim().is_empty();
    let take_text = move || std::mem::take(&mut *text.write());
    let draw = move || paste::draw(chat, "Pasted widget", &take_text());
    let send = move || {
        let text = take_text();
        chat.say(Speaker::User, &text);
        live::send(chat, text);
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.shift_key() && !event.is_composing() && !cannot_submit()
        {
            event.prevent_default();
            if chat.live.is_set_up() { send() } else { draw() }
        }
    };
    let open_file = move |event| {
        let input: HtmlInputElement = event_target(&event);
        paste::draw_file(chat, input.files());
        input.set_value("");
    };
    let stop = move |_| {
        chat.stopping.set(true);
        chat.live.abort();
    };
    let hint = move || {
        if chat.live.is_set_up() {
            "Ask the model for a diagram, a chart or a small app"
        } else {
            "Paste SVG, HTML or argument JSON"
        }
    };
    view! {
        <div class="composer">
            <textarea rows="2" aria-label="Message or source" placeholder=hint bind:value=text on:keydown=on_key></textarea>
            <label class="file">"Open a file" <input type="file" on:change=open_file /></label>
            <button disabled=move || !chat.busy.get() on:click=stop>{move || if chat.live.is_set_up() { "Stop" } else { "Cut" }}</button>
            <button class:primary=move || !chat.live.is_set_up() disabled=cannot_submit on:click=move |_| draw()>"Draw"</button>
            <button class="primary" hidden=move || !chat.live.is_set_up() disabled=cannot_submit on:click=move |_| send()>"Send"</button>
        </div>
    }
}

fn entry(entry: Entry) -> AnyView {
    let class = |speaker| match speaker {
        Speaker::User => "message user",
        Speaker::Widget => "message follow-up",
        Speaker::Model => "message model",
        Speaker::Error => "message error",
    };
    match entry {
        Entry::Text(speaker, text) => {
            view! { <p class=class(speaker) role=(speaker == Speaker::Error).then_some("alert")>{text}</p> }.into_any()
        }
        Entry::Card(shown) => card(shown).into_any(),
    }
}

fn card(Card { element, findings, receipt }: Card) -> impl IntoView {
    let holder = NodeRef::<Div>::new();
    holder.on_load(move |holder| _ = holder.append_child(&element));
    let list = move || {
        let item = |remark: inlay_host::Remark| {
            view! { <li class:note=!remark.is_fault()><code>{remark.code.clone()}</code> " " {remark.message.clone()}</li> }
        };
        findings.get().unwrap_or_default().into_iter().map(item).collect_view()
    };
    let summary = move || match findings.read().as_deref() {
        Some([]) => "Receipt: measured, no faults",
        _ => "Receipt",
    };
    view! {
        <div>
            <div node_ref=holder></div>
            <ul class="findings" aria-label="Findings">{list}</ul>
            <details class="receipt" hidden=move || receipt.read().is_empty()>
                <summary>{summary}</summary>
                <p>{receipt}</p>
            </details>
        </div>
    }
}
