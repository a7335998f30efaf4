//! Plays a call into a card as if a model were writing it.

use crate::chat::{Card, Chat, Speaker};
use crate::live;
use gloo_timers::future::TimeoutFuture;
use inlay_host::Tool;
use leptos::prelude::*;
use leptos::task::spawn_local;

pub const INSTANT: u32 = u32::MAX;
const TICK_MS: u32 = 30;

pub struct Script {
    pub question: String,
    pub tool: Tool,
    pub arguments: String,
    /// The stream ends before its arguments do.
    pub is_cut: bool,
    pub closing: &'static str,
}

pub fn show_arguments(title: &str, source: &str) -> String {
    serde_json::json!({"title": title, Tool::ShowWidget.source_key(): source}).to_string()
}

pub fn play(chat: Chat, script: Script) {
    if !chat.begin_turn() {
        return;
    }
    chat.say(Speaker::User, &script.question);
    spawn_local(async move {
        if let Some(card) = chat.add_card(script.tool.name()) {
            if stream(chat, &card, &script.arguments).await && !script.is_cut {
                chat.run_tool("replay", script.tool.name(), &script.arguments, Some(&card)).await;
                if !script.closing.is_empty() {
                    chat.say(Speaker::Model, script.closing);
                }
            } else {
                card.element.cut();
            }
        }
        live::end_turn(chat);
    });
}

/// Returns false if the user cut it.
async fn stream(chat: Chat, card: &Card, arguments: &str) -> bool {
    let mut rest = arguments;
    while !rest.is_empty() && !chat.stopping.get_untracked() {
        let characters = (chat.speed.get_untracked() / (1000 / TICK_MS)).max(1) as usize;
        let (delta, later) =
            rest.split_at(rest.char_indices().nth(characters).map_or(rest.len(), |(at, _)| at));
        card.element.push(delta);
        rest = later;
        TimeoutFuture::new(TICK_MS).await;
    }
    rest.is_empty()
}
