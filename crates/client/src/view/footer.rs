//! The lines under a widget that say where it came from, and what of it the model gets.

use super::button::Buttons;
use super::card::text;
use crate::dom::property;
use crate::sender::EventSender;
use inlay_card::{Event, Language, Origins, Replacement, Switch, ViewModel};
use leptos::prelude::*;

#[component]
pub fn Footer(model: RwSignal<ViewModel>, sender: EventSender) -> impl IntoView {
    let origins =
        Memo::new(move |_| model.try_with(|model| (model.origins.clone(), model.language)));
    let has_values = Memo::new(move |_| model.try_with(|model| model.values.is_some()));
    let has_versions = Memo::new(move |_| model.try_with(|model| !model.steps.is_empty()));
    let asked = Memo::new(move |_| model.try_with(|model| (model.asked.clone(), model.language)));
    view! {
        {move || {
            let (origins, words) = origins.try_get()??;
            Some((changes(&origins, words), sources(&origins.references, words)))
        }}
        {move || has_versions.try_get()??.then(|| view! { <Versions model sender /> })}
        {move || has_values.try_get()??.then(|| view! { <Values model sender /> })}
        {move || {
            let (question, words) = asked.try_get()??;
            Some(view! { <p class="footer asked" role="status">{words.sent()} " " <bdi>{question?}</bdi></p> })
        }}
    }
}

fn changes(origins: &Origins, words: Language) -> impl IntoView + use<> {
    let (edits, sentence) = (&origins.edits, origins.sentence(words));
    let change = |Replacement { old, new }: Replacement| {
        view! { <div><del title=words.before()>{old}</del><ins title=words.after()>{new}</ins></div> }
    };
    let code = (!edits.is_empty()).then(|| {
        view! {
            <details class="footer changes">
                <summary>{words.changes(edits.len())}</summary>
                <div tabindex="0">{edits.iter().cloned().map(change).collect_view()}</div>
            </details>
        }
    });
    (
        (!sentence.is_empty())
            .then(|| view! { <p class="footer sentence"><bdi>{sentence}</bdi></p> }),
        code,
    )
}

#[component]
fn Versions(model: RwSignal<ViewModel>, sender: EventSender) -> impl IntoView {
    view! {
        <div class="footer versions">
            <span>{text(model, |model| model.version.clone())}</span>
            <Buttons model list=|model| &model.steps sender />
        </div>
    }
}

fn sources(references: &[String], words: Language) -> Option<impl IntoView + use<>> {
    let name = |(index, reference): (usize, String)| {
        view! { {if index == 0 { " " } else { ", " }} <bdi>{reference}</bdi> }
    };
    let names = references.iter().cloned().enumerate().map(name).collect_view();
    (!references.is_empty()).then(|| view! { <p class="footer sources">{words.data()} {names}</p> })
}

/// It is kept while its values change, so that it stays open and in focus.
#[component]
fn Values(model: RwSignal<ViewModel>, sender: EventSender) -> impl IntoView {
    // A long form changes with every key, and its list is nearly always closed.
    let is_open = RwSignal::new(false);
    let shown = Memo::new(move |_| {
        is_open
            .try_get()?
            .then(|| model.try_with(|model| Some(model.values.as_ref()?.rows.clone())))??
    });
    let row = |(label, value): (String, String)| view! { <dt>{label}</dt><dd>{value}</dd> };
    let is_on = |model: &ViewModel| model.values.as_ref().is_some_and(|it| it.switch == Switch::On);
    let summary = |model: &ViewModel| {
        model.values.as_ref().map(|values| values.summary.clone()).unwrap_or_default()
    };
    let follow = move |event: web_sys::Event| {
        _ = is_open.try_set(property(&property(&event, "target"), "open").is_truthy());
    };
    view! {
        <details class="footer values" on:toggle=follow>
            <summary>{text(model, summary)}</summary>
            <dl tabindex="0">
                {move || Some(shown.try_get()??.iter().cloned().map(row).collect_view())}
            </dl>
            <label>
                <input
                    type="checkbox"
                    prop:checked=move || model.try_with(is_on).unwrap_or_default()
                    on:change=move |event| sender.event(Event::Shared(event_target_checked(&event)))
                />
                {text(model, |model| model.language.share().to_owned())}
            </label>
        </details>
    }
}
