//! Buttons: an icon where the action has one, and otherwise its name.

use crate::sender::EventSender;
use inlay_card::{Action, Button, Language, ViewModel};
use inlay_core::wire::Picture;
use leptos::prelude::*;

#[component]
pub fn Buttons(
    model: RwSignal<ViewModel>,
    list: fn(&ViewModel) -> &[Button],
    sender: EventSender,
) -> impl IntoView {
    // The rest changes with every delta of a script, and a button that is redrawn loses the focus.
    let shown = Memo::new(move |_| model.try_with(|model| (list(model).to_vec(), model.language)));
    move || {
        let (buttons, words) = shown.try_get().flatten().unwrap_or_default();
        buttons
            .into_iter()
            .map(|button| view! { <ActionButton button words sender /> })
            .collect_view()
    }
}

#[component]
pub fn ActionButton(button: Button, words: Language, sender: EventSender) -> impl IntoView {
    let (label, icon) = (label(button, words), icon(button));
    let name = icon.map(|_| label);
    let class = match (icon, button.action) {
        // An MCP view keeps this one in step with its host.
        (_, Action::Fullscreen) => "icon expand",
        (Some(_), _) => "icon",
        (None, _) => "chip",
    };
    let expanded =
        button.open.filter(|_| !matches!(button.action, Action::Fullscreen | Action::Enlarge));
    view! {
        <button
            type="button"
            class=class
            title=name
            aria-label=name
            aria-expanded=expanded.map(|open| if open { "true" } else { "false" })
            on:click=move |_| sender.action(button.action)
        >
            {icon.map(|path| view! { <Icon path /> })}
            {if icon.is_some() { "" } else { label }}
        </button>
    }
}

#[component]
pub fn Icon(path: &'static str) -> impl IntoView {
    view! { <svg viewBox="0 0 16 16" aria-hidden="true"><path d=path></path></svg> }
}

fn label(button: Button, words: Language) -> &'static str {
    match button.action {
        Action::ZoomIn => words.zoom_in(),
        Action::ZoomOut => words.zoom_out(),
        Action::Enlarge if button.open == Some(true) => words.show_whole(),
        Action::Enlarge => words.enlarge(),
        Action::Point => words.point(),
        Action::Source => words.source(),
        Action::Fullscreen if button.open == Some(true) => words.exit_fullscreen(),
        Action::Fullscreen => words.fullscreen(),
        Action::Menu => words.menu(),
        Action::Dismiss(_) => words.dismiss(),
        Action::Copy => words.copy(),
        Action::DownloadPage | Action::Download(Picture::Html) => words.download_html(),
        Action::Download(Picture::Svg) => words.download_svg(),
        Action::Download(Picture::Png) => words.download_png(),
        Action::EarlierVersion => words.earlier_version(),
        Action::LaterVersion => words.later_version(),
        Action::Reset => words.reset(),
        Action::Run => words.run(),
        Action::Retry | Action::RetryFiles => words.retry(),
        Action::Load => words.load(),
        Action::RunWithout => words.run_without(),
        Action::Stop => words.stop(),
        Action::Send | Action::Ask => words.send(),
        Action::UndoReset => words.undo(),
        Action::AsLeft => words.as_left(),
        Action::SaveFile => words.save(),
        Action::Fix => words.fix(),
        Action::Confirm => words.ok(),
        Action::Cancel | Action::CancelPointing => words.cancel(),
        Action::CopyUnplaced => words.copy_text(),
        Action::Collapse | Action::Escape | Action::LeaveFullscreen => "",
    }
}

fn icon(button: Button) -> Option<&'static str> {
    Some(match button.action {
        Action::ZoomIn => "M7 2a5 5 0 100 10A5 5 0 007 2m3.6 8.6L14 14M5 7h4M7 5v4",
        Action::ZoomOut => "M7 2a5 5 0 100 10A5 5 0 007 2m3.6 8.6L14 14M5 7h4",
        Action::Point => "M3 3l3.5 10 2-4.5L13 6.5z",
        Action::Source => "M5.5 4.5L2 8l3.5 3.5m5-7L14 8l-3.5 3.5",
        Action::Fullscreen if button.open == Some(true) => {
            "M13.5 6.5h-4v-4m-7 7h4v4m3-7L14 2M6.5 9.5L2 14"
        }
        Action::Fullscreen => "M9.5 2.5h4v4m-11 3v4h4m7-11L9 7m-6.5 6.5L7 9",
        Action::Menu => {
            "M3 7.5a.5.5 0 100 1 .5.5 0 000-1m5 0a.5.5 0 100 1 .5.5 0 000-1m5 0a.5.5 0 100 1 .5.5 0 000-1"
        }
        Action::EarlierVersion => "M10 4L6 8l4 4",
        Action::LaterVersion => "M6 4l4 4-4 4",
        Action::Dismiss(_) => "M4 4l8 8m0-8l-8 8",
        _ => return None,
    })
}
