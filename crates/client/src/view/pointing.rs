//! "Ask about a part": the cover that takes the pointer and the keys, and the bar with the question.

use super::button::ActionButton;
use super::focus::{in_place, reveal};
use crate::dom::is_composing;
use crate::sender::EventSender;
use inlay_card::{Action, Button, Event, Language, Pointed, PointingView, ViewModel};
use inlay_core::limits::QUESTION_UNITS;
use leptos::html::{Div, Input};
use leptos::prelude::*;
use web_sys::{HtmlDivElement, HtmlElement, KeyboardEvent, MouseEvent};

const PAGE_OF_PARTS: i32 = 10;

/// Draws `content` once when the user begins, so that it keeps the focus and the text.
fn while_pointing<V: IntoView + 'static>(
    model: RwSignal<ViewModel>,
    content: impl Fn(Memo<PointingView>, Language) -> V + Send + 'static,
) -> impl IntoView {
    let words =
        Memo::new(move |_| model.try_with(|it| it.pointing.as_ref().map(|_| it.language))?);
    move || {
        let words = words.try_get()??;
        let read = move |_: Option<&_>| {
            model.try_with(|it| it.pointing.clone()).flatten().unwrap_or_default()
        };
        Some(content(Memo::new(read), words))
    }
}

fn cancel_on_escape(event: &KeyboardEvent, sender: EventSender) {
    if event.key() == "Escape" && !is_composing(event) {
        event.stop_propagation();
        sender.action(Action::CancelPointing);
    }
}

#[component]
pub fn Cover(model: RwSignal<ViewModel>, sender: EventSender) -> impl IntoView {
    while_pointing(model, move |pointing, words| {
        let (cover, mark) = (NodeRef::<Div>::new(), NodeRef::<Div>::new());
        Effect::new(move |_| cover.try_get().flatten().map(|cover| in_place(&cover)));
        Effect::new(move |_| place_mark(&mark.try_get()??, &pointing.try_get()?));
        let at = move |kind: fn(i32, i32) -> Pointed, event: &MouseEvent| {
            sender.event(Event::Pointed(kind(event.offset_x(), event.offset_y())));
        };
        let steer = move |event: KeyboardEvent| {
            let pointed = match event.key().as_str() {
                "ArrowRight" | "ArrowDown" => Pointed::Stepped(1),
                "ArrowLeft" | "ArrowUp" => Pointed::Stepped(-1),
                "PageDown" => Pointed::Stepped(PAGE_OF_PARTS),
                "PageUp" => Pointed::Stepped(-PAGE_OF_PARTS),
                "Enter" | " " => Pointed::Entered,
                _ => return cancel_on_escape(&event, sender),
            };
            event.prevent_default();
            sender.event(Event::Pointed(pointed));
        };
        view! {
            <div
                class="cover"
                tabindex="0"
                role="application"
                aria-label=words.parts()
                node_ref=cover
                on:pointermove=move |event| at(Pointed::Moved, &event)
                on:click=move |event| at(Pointed::Clicked, &event)
                on:keydown=steer
            >
                <div class="mark" hidden node_ref=mark></div>
            </div>
        }
    })
}

/// Through the CSSOM, which a policy against inline styles allows.
fn place_mark(mark: &HtmlDivElement, pointing: &PointingView) -> Option<()> {
    let [left, top, width, height] = pointing.mark?;
    let css = format!("left:{left:.0}px;top:{top:.0}px;width:{width:.0}px;height:{height:.0}px");
    HtmlElement::style(mark).set_css_text(&css);
    mark.set_hidden(false);
    if pointing.is_stepping {
        reveal(mark);
    }
    Some(())
}

#[component]
pub fn AskingBar(model: RwSignal<ViewModel>, sender: EventSender) -> impl IntoView {
    while_pointing(model, move |pointing, words| {
        let field = NodeRef::<Input>::new();
        let choices = Memo::new(move |_| pointing.try_with(|it| it.choices).unwrap_or_default());
        let is_unchosen = move || choices.try_get() == Some(0);
        Effect::new(move |_| {
            let field = field.try_get()??;
            field.set_hidden(is_unchosen());
            field.focus().ok()
        });
        let bar = NodeRef::<Div>::new();
        // Otherwise it floats over the parts that the user is to choose from.
        Effect::new(move |_| bar.try_get()??.closest(".body").ok()?.map(|body| reveal(&body)));
        let send = move |event: KeyboardEvent| {
            if event.key() == "Enter" && !is_composing(&event) {
                event.prevent_default();
                sender.action(Action::Ask);
            }
        };
        view! {
            <div class="notice asking" node_ref=bar on:keydown=move |event| cancel_on_escape(&event, sender)>
                <p>
                    {move || pointing.try_with(|it| it.text.clone())}
                    {move || pointing.try_with(|it| (!it.name.is_empty()).then(|| view! { " " <bdi>{it.name.clone()}</bdi> }))}
                </p>
                <input
                    hidden
                    maxlength=QUESTION_UNITS
                    enterkeyhint="send"
                    aria-label=words.your_question()
                    placeholder=words.your_question()
                    node_ref=field
                    on:input=move |event| sender.event(Event::DraftedQuestion(event_target_value(&event)))
                    on:keydown=send
                />
                <button
                    type="button"
                    class="chip"
                    hidden=is_unchosen
                    disabled=move || pointing.try_with(|it| it.is_sending).unwrap_or_default()
                    on:click=move |_| sender.action(Action::Ask)
                >
                    {words.send()}
                </button>
                <ActionButton button=Button { action: Action::CancelPointing, open: None } words sender />
            </div>
        }
    })
}
