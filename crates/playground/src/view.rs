//! The page: a sidebar of samples and settings, the transcript and the composer.

use crate::chat::{Playground, Speaker};
use crate::connection::APIS;
use crate::replay::INSTANT;
use crate::samples::SAMPLES;
use crate::{cards, paste};
use js_sys::Date;
use leptos::ev::{self, DragEvent, KeyboardEvent};
use leptos::html::Details;
use leptos::prelude::*;
use std::time::Duration;
use web_sys::HtmlInputElement;

const SPEEDS: [(&str, u32); 4] =
    [("Slow", 250), ("Typical", 1200), ("Fast", 6000), ("Instant", INSTANT)];
const EXTERNAL: [(&str, &str); 3] = [("Ask", "ask"), ("Allow", "allow"), ("Never", "never")];
/// The style sheet stacks the page at this width.
const NARROW_PX: f64 = 720.0;
/// Silence after which the user is told that the server may have hung.
const SILENCE_SECONDS: u32 = 15;

pub fn app() -> impl IntoView {
    let chat = Playground::new();
    chat.transcript.on_load(move |_| chat.open());
    Effect::new(move || {
        if !chat.is_busy() && chat.live.provider() != chat.provider.get_value() {
            chat.open();
        }
    });
    // This stores what had arrived.
    window_event_listener(ev::pagehide, move |_| chat.stop());

    // A frame would take the drop, so cards let the pointer through while a file may be on its way:
    // during a drag, and while the user is in another window.
    let may_drop = RwSignal::new(false);
    window_event_listener(ev::blur, move |_| may_drop.set(document().has_focus() == Ok(false)));
    window_event_listener(ev::focus, move |_| may_drop.set(false));
    window_event_listener(ev::pointermove, move |_| may_drop.set(false));
    let on_drag = move |event: DragEvent| {
        event.prevent_default();
        may_drop.set(true);
    };
    let on_drop = move |event: DragEvent| {
        may_drop.set(false);
        if let Some(files) =
            event.data_transfer().and_then(|data| data.files()).filter(|files| files.length() > 0)
        {
            event.prevent_default();
            paste::open_files(chat, Some(files));
        }
    };
    view! {
        <div class="page" class:may-drop=may_drop on:dragenter=on_drag on:dragover=on_drag on:drop=on_drop>
            {sidebar(chat)}
            <main>
                <div class="scroller" tabindex="0">
                    <div class="conversation">
                        <div class="transcript" node_ref=chat.transcript></div>
                        <p class="welcome">
                            "Pick a sample to watch a recorded reply stream. You can also paste or drop SVG, HTML or a saved tool call, and attach tables or pictures."
                            {move || if chat.live.is_set_up() { " Or ask your model below." } else { " Or connect a model of your own." }}
                        </p>
                        {progress(chat)}
                    </div>
                </div>
                {attached(chat)}
                {composer(chat)}
            </main>
        </div>
    }
}

fn progress(chat: Playground) -> impl IntoView {
    let now_ms = RwSignal::new(Date::now());
    set_interval(move || now_ms.set(Date::now()), Duration::from_secs(1));
    let is_silent = move || {
        chat.heard_ms
            .get()
            .is_some_and(|heard_ms| now_ms.get() - heard_ms > f64::from(SILENCE_SECONDS * 1000))
    };
    let text = Memo::new(move |_| match chat.status.read().as_str() {
        _ if is_silent() => format!(
            "The server has sent nothing for {SILENCE_SECONDS} s or more. It may have hung: keep waiting, or press Stop."
        ),
        "waiting" if chat.heard_ms.read().is_some() => "Waiting for the model…".to_owned(),
        "reasoning" => "Reasoning…".to_owned(),
        "working" => "Measuring the widget…".to_owned(),
        "idle" if !chat.is_saved.get() || chat.is_data_unsaved.get() => {
            "The browser’s storage is full or blocked, so a reload would lose this conversation."
                .to_owned()
        }
        _ => String::new(),
    });
    view! { <p class="progress" class:busy=move || chat.is_busy() role="status">{text}</p> }
}

fn sidebar(chat: Playground) -> impl IntoView {
    let prefers_dark = window()
        .match_media("(prefers-color-scheme: dark)")
        .ok()
        .flatten()
        .is_some_and(|query| query.matches());
    let is_dark = move || chat.is_dark.get().unwrap_or(prefers_dark);
    let set_dark = move |event| {
        chat.is_dark.set(Some(event_target_checked(&event)));
        chat.save();
    };
    Effect::new(move || {
        let theme = if is_dark() { "dark" } else { "light" };
        _ = document().document_element().map(|root| root.set_attribute("data-theme", theme));
    });
    // On a phone the open form would take most of the screen from the reply.
    let settings = NodeRef::<Details>::new();
    Effect::new(move || {
        let is_narrow =
            window().inner_width().ok().and_then(|width| width.as_f64()) <= Some(NARROW_PX);
        if *chat.status.read() == "waiting" && is_narrow {
            settings.get_untracked().into_iter().for_each(|settings| settings.set_open(false));
        }
    });
    let samples = SAMPLES.iter().map(|sample| {
        view! { <button disabled=move || chat.is_busy() on:click=move |_| chat.play(sample.script())>{sample.name}</button> }
    });
    let speeds = SPEEDS.map(|(name, speed)| {
        view! { <option value=speed prop:selected=move || chat.speed.get() == speed>{name}</option> }
    });
    let apis = APIS.map(|(_, name, ..)| {
        view! { <option prop:selected=move || *chat.live.api.read() == name>{name}</option> }
    });
    let policies = EXTERNAL.map(|(name, policy)| {
        view! { <option value=policy prop:selected=move || *chat.external.read() == policy>{name}</option> }
    });
    let set_external = move |event| {
        chat.external.set(event_target_value(&event));
        chat.save();
    };
    let set_api = move |event| chat.live.api.set(event_target_value(&event));
    let set_speed =
        move |event| chat.speed.set(event_target_value(&event).parse().unwrap_or(INSTANT));
    view! {
        <aside>
            <header>
                <h1>"Inlay " <small>"playground"</small></h1>
                <button disabled=move || chat.is_busy() on:click=move |_| chat.start_anew()>"New chat"</button>
            </header>
            <nav aria-label="Samples">{samples.collect_view()}</nav>
            <div class="settings">
                <label>"Speed" <select on:change=set_speed>{speeds}</select></label>
                <label>"Outside files" <select on:change=set_external>{policies}</select></label>
                <label>"Dark theme" <input type="checkbox" role="switch" prop:checked=is_dark on:change=set_dark /></label>
            </div>
            <details node_ref=settings on:change=move |_| chat.save()>
                <summary>"Connect a model"</summary>
                <label>"Endpoint" <input type="url" placeholder="https://api.example.com/v1" bind:value=chat.live.endpoint /></label>
                <label>"Model" <input bind:value=chat.live.model /></label>
                <label>"Key" <input type="password" autocomplete="off" bind:value=chat.live.key /></label>
                <label>"API" <select on:change=set_api><option>"Automatic"</option>{apis}</select></label>
                <p>"OpenAI, Anthropic, or any API like theirs. The key stays in this tab’s memory."</p>
            </details>
        </aside>
    }
}

fn attached(chat: Playground) -> impl IntoView {
    let names = move || {
        chat.attachments.get().into_iter().map(|file| view! { <li>{file.name}</li> }).collect_view()
    };
    view! {
        <div class="attached" hidden=move || chat.attachments.read().is_empty()>
            "Attached to this chat:"
            <ul aria-label="Attached files" aria-live="polite">{names}</ul>
        </div>
    }
}

fn composer(chat: Playground) -> impl IntoView {
    let text = RwSignal::new(String::new());
    let cannot_submit = move || chat.is_busy() || text.read().trim().is_empty();
    let take_text = move || std::mem::take(&mut *text.write());
    let draw = move || paste::draw(chat, "Pasted widget", &take_text());
    let send = move || chat.ask(&take_text());
    let on_key = move |event: KeyboardEvent| {
        // Safari ends a composition before its Enter, and leaves only the code.
        let is_composing = event.is_composing() || event.key_code() == 229;
        if event.key() == "Enter" && !event.shift_key() && !is_composing && !cannot_submit() {
            event.prevent_default();
            if chat.live.is_set_up() {
                send();
            } else if text.read().contains(['<', '{']) {
                draw();
            } else {
                chat.say(Speaker::Error, "Not sent: no model is connected. Open “Connect a model”, or paste SVG or HTML to draw.");
                cards::preview(chat, text.get());
            }
        }
    };
    let open_file = move |event| {
        let input: HtmlInputElement = event_target(&event);
        paste::open_files(chat, input.files());
        input.set_value("");
    };
    let hint = move || {
        if chat.live.is_set_up() {
            "Ask the model for a diagram, a chart or a small app"
        } else {
            "Paste SVG, HTML or a tool call"
        }
    };
    view! {
        <div class="composer">
            <textarea rows="2" aria-label="Message or source" placeholder=hint bind:value=text on:keydown=on_key></textarea>
            <label class="file">"Open a file" <input type="file" multiple on:change=open_file /></label>
            <button disabled=move || !chat.is_busy() on:click=move |_| chat.stop()>{move || if chat.live.is_set_up() { "Stop" } else { "Cut" }}</button>
            <button class:primary=move || !chat.live.is_set_up() disabled=cannot_submit on:click=move |_| draw()>"Draw"</button>
            <button class="primary" hidden=move || !chat.live.is_set_up() disabled=cannot_submit on:click=move |_| send()>"Send"</button>
        </div>
    }
}
