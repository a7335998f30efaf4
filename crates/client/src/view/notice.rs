//! The notices under a widget.

use super::button::ActionButton;
use super::parts::{Part, Parts};
use crate::tell::Tell;
use inlay_card::{Action, Button, Event, Language, Notice, Tone};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

#[component]
pub fn Notices(parts: Parts, tell: Tell) -> impl IntoView {
    let lines = move |shown: Part<Notice>| {
        move || {
            let (notices, words) = shown.get();
            notices.into_iter().map(|notice| view! { <Line notice words tell /> }).collect_view()
        }
    };
    view! { <div class="notices" aria-live="polite">{lines(parts.questions)} {lines(parts.notices)}</div> }
}

#[component]
fn Line(notice: Notice, words: Language, tell: Tell) -> impl IntoView {
    let class = match notice.tone {
        Tone::Plain => "notice",
        Tone::Success => "notice success",
        Tone::Warning => "notice warning",
        Tone::Danger => "notice danger",
    };
    let buttons = notice.actions.into_iter().map(|action| Button { action, open: None });
    let label = notice.quote.clone();
    let field = notice.field.map(|initial| view! { <AnswerField label initial tell /> });
    let quote = (!notice.quote.is_empty()).then(|| view! { <bdi>{notice.quote}</bdi> });
    let link = notice.link.map(|url| {
        view! { <a href=url.clone() target="_blank" rel="noopener noreferrer">{url.clone()}</a> }
    });
    view! {
        <div class=class>
            <p>{notice.text} " " {quote} {link}</p>
            {field}
            {buttons.map(|button| view! { <ActionButton button words tell /> }).collect_view()}
        </div>
    }
}

#[component]
fn AnswerField(label: String, initial: String, tell: Tell) -> impl IntoView {
    let answer = move |event: KeyboardEvent| {
        let action = match event.key().as_str() {
            _ if event.is_composing() => return,
            "Enter" => Action::Confirm,
            "Escape" => Action::Cancel,
            _ => return,
        };
        // The focus moves to a button, which the same key must not press.
        event.prevent_default();
        event.stop_propagation();
        tell.action(action);
    };
    view! {
        <input
            aria-label=label
            value=initial
            on:input=move |event| tell.event(Event::Drafted(event_target_value(&event)))
            on:keydown=answer
        />
    }
}
