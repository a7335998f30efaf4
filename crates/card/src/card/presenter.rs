//! Turns a card into its view model, and says when that has changed.

use super::hang::Stall;
use super::libraries::Download;
use super::state::Card;
use crate::action::{Action, Slot};
use crate::browser::Remote;
use crate::effect::Effect;
use crate::notices::{Notice, Tone};
use crate::phase::{Hold, Phase};
use crate::storage::records::Switch;
use crate::view_model::{Button, ValuesView, ViewModel};
use crate::words::Language;
use inlay_core::arguments::{Fault, Tool};
use inlay_core::call::Failure;
use inlay_core::decoder::DecodeError;
use inlay_core::inert::Writing;
use inlay_core::limits::{JSON_DEPTH, Limit};
use inlay_core::rejection;
use inlay_core::wire::Picture;

/// What the view was last given.
#[derive(Default)]
pub struct Presenter {
    model: ViewModel,
    /// The revision and length of the source on show.
    source: (u32, usize),
}

impl Presenter {
    /// `frames_withheld` is true while no card may have frames.
    pub fn update(&mut self, card: &mut Card, frames_withheld: bool, stall: Option<Stall<'_>>) {
        // Whoever waits for `ready` expects to find the widget there. It then stays ready.
        let is_drawing = frames_withheld
            || card.is_reading_record()
            || (card.shell.is_mounted() && !card.shell.is_drawn());
        let model = view_model(card, is_drawing && self.model.state != "ready", stall);
        if model.with_source {
            let current = (card.widget.revision, card.source().len());
            let (revision, shown) = std::mem::replace(&mut self.source, current);
            let replaces = revision != current.0;
            let text = card.source().get(if replaces { 0 } else { shown }..).unwrap_or_default();
            if replaces || !text.is_empty() {
                card.effects.push(Effect::ShowSource { text: text.to_owned(), replaces });
            }
        }
        if model != self.model {
            self.model = model.clone();
            card.effects.push(Effect::Show(Box::new(model)));
        }
    }
}

fn view_model(card: &Card, is_drawing: bool, stall: Option<Stall<'_>>) -> ViewModel {
    let state = match card.phase {
        _ if card.frame_error.is_some() => "failed",
        Phase::Waiting => "waiting",
        Phase::Streaming => "streaming",
        Phase::Cut => "cut",
        Phase::Failed(_) => "failed",
        _ if is_drawing => "streaming",
        _ => "ready",
    };
    let busy = matches!(state, "waiting" | "streaming");
    let measured = Some(card.height).filter(|height| *height > 0);
    // A host refuses to fix a widget that has no id, and a replaced one needs no fixing.
    let can_fix = card.call.arguments().tool() == Tool::ShowWidget
        && !(card.options.replaced && card.is_replaced());
    let notices = card.widget.notices.all().iter().cloned().map(|mut notice| {
        notice.actions.retain(|action| can_fix || *action != Action::Fix);
        notice
    });
    let (words, place) =
        (card.options.language, card.versions.place.filter(|_| !card.is_replaced()));
    let standing = [phase_notice(card, stall), card.saving_notice(), card.reset_notice()];
    ViewModel {
        state,
        language: card.options.language,
        theme: card.theme.clone(),
        title: card.title().to_owned(),
        status: status(card, busy),
        height: card.call.arguments().fixed_height().or(measured),
        tools: tools(card),
        menu: if card.controls.menu_open { menu(card) } else { Vec::new() },
        panning: offered(&[(
            Action::Enlarge,
            Some(card.controls.is_enlarged),
            card.controls.can_enlarge,
        )]),
        own_scheme: card.own_scheme(),
        notices: standing
            .into_iter()
            .flatten()
            .chain(card.outside_notices())
            .chain(notices)
            .collect(),
        origins: card.origins.clone(),
        version: place.map(|it| words.version(it.index + 1, it.count)).unwrap_or_default(),
        steps: offered(&[
            (Action::EarlierVersion, None, place.is_some_and(|it| it.index > 0)),
            (Action::LaterVersion, None, place.is_some_and(|it| it.index + 1 < it.count)),
        ]),
        values: values(card),
        pointing: card.widget.pointing.as_ref().map(|it| it.view(card.options.language)),
        asked: card.widget.asked.clone(),
        busy,
        settled: !card.phase.is_arriving(),
        empty: card.frame_error.is_some() || (card.source().is_empty() && !busy),
        worked_in: card.priority_factors.worked_in,
        collapsed: card.is_collapsed(),
        replaced: card.is_replaced(),
        is_downloading: card.widget.download == Download::Slow,
        frameless: card.options.frameless,
        fullscreen: card.controls.fullscreen,
        with_source: card.controls.source_open,
    }
}

/// It stays while sharing is off, since follow-ups wait and findings are cut for as long.
fn values(card: &Card) -> Option<ValuesView> {
    let (words, switch, rows) = (card.options.language, card.sharing.switch, &card.sharing.rows);
    let summary = match (switch, rows.len()) {
        _ if !card.shows_sharing() => return None,
        (Switch::Off, _) => words.values_kept().to_owned(),
        (_, 0) => return None,
        (Switch::Unreadable, _) => words.values_unreadable().to_owned(),
        (Switch::On, 1) => words.value_shared().to_owned(),
        (Switch::On, count) => words.values_shared(count),
    };
    Some(ValuesView { summary, rows: rows.clone(), switch })
}

fn status(card: &Card, busy: bool) -> String {
    let words = card.options.language;
    let size = || words.size(card.source().len());
    match (&card.phase, card.shell.writing()) {
        _ if card.is_replaced() && card.is_set_aside() => words.set_aside(),
        _ if card.is_replaced() && !card.options.replaced && !card.is_retried => {
            words.other_version()
        }
        _ if card.is_replaced() => words.replaced(),
        (Phase::Cut, _) => words.cut(),
        (Phase::Failed(_), _) => words.failed(),
        (Phase::Streaming, Some(Writing::Script)) => return words.writing_script(&size()),
        (Phase::Streaming, Some(Writing::Style)) => return words.writing_style(&size()),
        _ if card.widget.download == Download::Slow => words.downloading(),
        _ if busy => words.drawing(),
        _ => "",
    }
    .to_owned()
}

fn tools(card: &Card) -> Vec<Button> {
    // Buttons are most of a card's nodes, and a long conversation has hundreds of cards far away.
    let has_source = card.is_in_reach() && !card.source().is_empty() && !card.is_collapsed();
    let has_frame = has_source && card.frame_error.is_none();
    let has_id = card.phase.is_accepted() && card.call.arguments().tool() == Tool::ShowWidget;
    offered(&[
        (Action::Point, None, has_frame && has_id && card.browser.offers(card.id, Remote::Ask)),
        (Action::ZoomOut, None, has_frame && card.has_drawing()),
        (Action::ZoomIn, None, has_frame && card.has_drawing()),
        (Action::Source, Some(card.controls.source_open), has_source),
        (Action::Fullscreen, Some(card.controls.fullscreen), has_frame),
        (Action::Menu, Some(card.controls.menu_open), has_source),
    ])
}

fn menu(card: &Card) -> Vec<Button> {
    let has_frame = card.shell.is_mounted();
    offered(&[
        (Action::Copy, None, true),
        (Action::Download(Picture::Svg), None, has_frame && card.has_drawing()),
        (Action::DownloadPage, None, true),
        (Action::Download(Picture::Png), None, has_frame),
        (Action::Reset, None, has_frame && card.phase.is_accepted()),
    ])
}

fn offered(buttons: &[(Action, Option<bool>, bool)]) -> Vec<Button> {
    let shown = buttons.iter().filter(|(.., shown)| *shown);
    shown.map(|&(action, open, _)| Button { action, open }).collect()
}

/// Says why the widget is not simply there and running.
fn phase_notice(card: &Card, stall: Option<Stall<'_>>) -> Option<Notice> {
    let (words, frame_url) = (card.options.language, card.options.frame_url.as_deref());
    let notice = |tone, text: &str| Notice::new(Slot::Phase, tone, text);
    if let Some(frame_error) = &card.frame_error {
        return Some(notice(Tone::Danger, &frame_error.describe(frame_url, words)));
    }
    Some(match &card.phase {
        Phase::Cut if card.source().is_empty() => notice(Tone::Warning, words.cut_early()),
        Phase::Cut => notice(Tone::Warning, words.cut_notice()),
        Phase::Failed(Failure::Rejected(reason)) => {
            // The reason was written for the model, in English. The card can word what it saw too.
            let arguments = card.call.arguments();
            let fault =
                if arguments.is_complete() { arguments.final_fault() } else { arguments.fault() };
            match fault.filter(|_| words != Language::English) {
                Some(fault) => notice(Tone::Danger, &describe(&fault, words)),
                None => notice(Tone::Danger, words.rejected()).quoting(rejection::cause(reason)),
            }
        }
        Phase::Failed(Failure::Arguments(fault)) => notice(Tone::Danger, &describe(fault, words)),
        _ if card.widget.unloaded.is_some() => {
            let reason = card.widget.unloaded.as_deref()?;
            notice(Tone::Danger, words.library_failed()).quoting(reason).with(Action::Retry)
        }
        _ if card.widget.download == Download::Slow => notice(Tone::Plain, words.slow_download()),
        _ if card.shell.is_slow() => notice(Tone::Plain, &words.frame_slow(frame_url?)),
        _ if !card.has_scripts() => return None,
        Phase::Held(Hold::Forbidden) => notice(Tone::Plain, words.scripts_off()),
        Phase::Held(Hold::Asking) => notice(Tone::Plain, words.scripts_ask()).with(Action::Run),
        Phase::Held(Hold::Hung) => notice(Tone::Warning, words.stopped()).with(Action::Run),
        Phase::Held(Hold::Navigated) => notice(Tone::Warning, words.navigated()).with(Action::Run),
        Phase::Held(Hold::AsLeft) => notice(Tone::Plain, words.copy_shown()).with(Action::Run),
        Phase::Held(Hold::Paused) => notice(Tone::Warning, words.paused()).with(Action::Run),
        _ => match stall? {
            Stall::Own => notice(Tone::Danger, words.not_responding()),
            Stall::Behind(title) => notice(Tone::Warning, words.stalled_behind()).quoting(title),
            Stall::Unexplained => notice(Tone::Warning, words.stalled()),
        }
        .with(Action::Stop),
    })
}

fn describe(fault: &Fault, words: Language) -> String {
    match *fault {
        Fault::TooLarge { limit, actual } => {
            let what = match limit {
                Limit::ShowSource | Limit::RenderSource => words.the_source(),
                Limit::Title => words.the_title(),
                Limit::RawArguments => words.the_arguments(),
            };
            let round = match limit.bytes() >> 10 {
                0 => String::new(),
                kib @ ..1024 => format!(" ({kib} KiB)"),
                kib => format!(" ({} MiB)", kib >> 10),
            };
            words.too_large(what, actual, limit.bytes(), &round)
        }
        Fault::Blank { key } => words.missing(key),
        Fault::NotText { key, .. } => words.not_text(key),
        Fault::Malformed(DecodeError::TooDeep { .. }) => words.too_deep(JSON_DEPTH + 1, JSON_DEPTH),
        Fault::Malformed(DecodeError::UnescapedQuote { position, .. }) => {
            words.unescaped_quote(position)
        }
        Fault::Malformed(
            DecodeError::Unexpected { position, .. } | DecodeError::NotAnObject { position, .. },
        ) => words.malformed(position),
    }
}
