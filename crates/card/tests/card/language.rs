use crate::world::*;
use inlay_card::*;
use inlay_core::refusal::Refusal;
use serde_json::json;

const CHINESE: &[(&str, &str)] = &[("lang", "zh")];

fn has_english(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_lowercase())
}

fn refused_with(message: &str) -> String {
    let mut world = World::new();
    let card = world.show(SCRIPTED, CHINESE);
    world.say(card, json!({ "type": "follow-up", "request": 1, "text": "好", "gesture": "key" }));
    world.finish(card, Err(message));
    world.screen(card).notices()
}

#[test]
fn the_hosts_refusals_are_in_chinese_with_their_figures() {
    for (refusal, part) in [
        (Refusal::AgentNotLive, "重新打开"),
        (Refusal::InvalidSeq, "无效"),
        (Refusal::NoSuchResult, "找不到"),
        (Refusal::NotAWidgetResult, "并非"),
        (Refusal::NotInteractive, "HTML"),
        (Refusal::Blank, "为空"),
        (Refusal::TooLong { bytes: 4321 }, "4321 字节"),
        (Refusal::RateLimited { retry_ms: 41_200 }, "42 秒"),
    ] {
        let shown = refused_with(&refusal.to_string());
        assert!(shown.contains(part) && !has_english(&shown), "{shown}");
    }
    assert!(refused_with("An app's own 2 words.").contains("An app's own 2 words."));
}

#[test]
fn a_script_error_is_placed_in_chinese_for_the_user_and_in_english_for_the_model() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, CHINESE);
    let observation = json!({ "kind": "script-error", "subject": "boom", "line": 1 });
    world.say(card, json!({ "type": "fault", "observation": observation }));
    world.say(card, json!({ "type": "measured", "width": 700, "shown": null, "observations": [] }));
    let screen = world.screen(card);
    assert!(screen.notices().contains("boom（第 1 行）："));
    assert!(screen.reports[0].to_string().contains("boom at line 1: "));
}

#[test]
fn a_call_refused_for_its_arguments_is_explained_in_chinese() {
    let mut world = World::new();
    let card = world.add(CHINESE);
    world.input(card, Input::Push(r#"{"title":"图","widget_code":" "}"#));
    world.input(card, Input::Reject("It is blank."));
    let shown = world.screen(card).notices();
    assert!(shown.contains("小组件为空") && !shown.contains("blank"), "{shown}");
}
