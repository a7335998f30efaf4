//! The notices under a widget.

use super::button::ActionButton;
use super::pointing::AskingBar;
use crate::dom::is_composing;
use crate::sender::EventSender;
use inlay_card::{Action, Button, Event, Language, Notice, Slot, Tone, ViewModel};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

#[component]
pub fn Notices(model: RwSignal<ViewModel>, sender: EventSender) -> impl IntoView {
    let lines = move |is_wanted: fn(&Notice) -> bool| {
        let read = move |model: &ViewModel| {
            (
                model.notices.iter().filter(|it| is_wanted(it)).cloned().collect::<Vec<_>>(),
                model.language,
            )
        };
        let shown = Memo::new(move |_| model.try_with(read));
        move || {
            let (notices, words) = shown.try_get().flatten().unwrap_or_default();
            notices.into_iter().map(|notice| view! { <Line notice words sender /> }).collect_view()
        }
    };
    // A question is drawn apart, so that no other notice clears its field.
    let question = lines(|notice| notice.slot == Slot::Question);
    let others = lines(|notice| notice.slot != Slot::Question);
    view! { <div class="notices" aria-live="polite">{question} {others} <AskingBar model sender /></div> }
}

#[component]
fn Line(notice: Notice, words: Language, sender: EventSender) -> impl IntoView {
    let class = match notice.tone {
        Tone::Plain if notice.slot == Slot::Question => "notice question",
        Tone::Plain => "notice",
        Tone::Success => "notice success",
        Tone::Warning if notice.slot == Slot::Step => "notice warning step",
        Tone::Warning => "notice warning",
        Tone::Danger => "notice danger",
    };
    let buttons = notice.actions.into_iter().map(|action| Button { action, open: None });
    let label = notice.quote.clone();
    let field = notice.field.map(|initial| view! { <AnswerField label initial sender /> });
    let quote = (!notice.quote.is_empty()).then(|| view! { <bdi>{notice.quote}</bdi> });
    let link = notice.link.map(|url| {
        view! { <a href=url.clone() target="_blank" rel="noopener noreferrer">{url.clone()}</a> }
    });
    let list = notice.list.map(|(heading, lines)| {
        let lines = lines.into_iter().map(|line| view! { <li><bdi>{line}</bdi></li> });
        view! { <details><summary>{heading}</summary><ul>{lines.collect_view()}</ul></details> }
    });
    view! {
        <div class=class>
            <p>{notice.text} " " {quote} {link}</p>
            {list}
            {field}
            {buttons.map(|button| view! { <ActionButton button words sender /> }).collect_view()}
        </div>
    }
}

#[component]
fn AnswerField(label: String, initial: String, sender: EventSender) -> impl IntoView {
    let answer = move |event: KeyboardEvent| {
        let action = match event.key().as_str() {
            _ if is_composing(&event) => return,
            "Enter" => Action::Confirm,
            "Escape" => Action::Cancel,
            _ => return,
        };
        // The focus moves to a button, which the same key must not press.
        event.prevent_default();
        event.stop_propagation();
        sender.action(action);
    };
    view! {
        <input
            aria-label=label
            value=initial
            on:input=move |event| sender.event(Event::Drafted(event_target_value(&event)))
            on:keydown=answer
        />
    }
}
