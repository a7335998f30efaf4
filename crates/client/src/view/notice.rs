//! The notices under a widget.

use super::button::ActionButton;
use crate::tell::Tell;
use inlay_card::{Button, Face, Language, Notice, Tone};
use leptos::prelude::*;

#[component]
pub fn Notices(face: RwSignal<Face>, tell: Tell) -> impl IntoView {
    let lines = move || {
        face.try_with(|face| {
            let line = |notice| view! { <Line notice words=face.language tell /> };
            face.notices.iter().cloned().map(line).collect_view()
        })
    };
    view! { <div class="notices" aria-live="polite">{lines}</div> }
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
    let quote = (!notice.quote.is_empty()).then(|| view! { <bdi>{notice.quote}</bdi> });
    let link = notice.link.map(|url| {
        view! { <a href=url.clone() target="_blank" rel="noopener noreferrer">{url.clone()}</a> }
    });
    view! {
        <div class=class>
            <p>{notice.text} " " {quote} {link}</p>
            {buttons.map(|button| view! { <ActionButton button words tell /> }).collect_view()}
        </div>
    }
}
