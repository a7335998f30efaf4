use crate::world::*;
use inlay_card::*;
use inlay_core::limits::FOLLOW_UP_BYTES;
use serde_json::{Value, json};

fn follow_up(text: &str, gesture: Option<&str>) -> Value {
    json!({ "type": "follow-up", "request": 1, "text": text, "gesture": gesture })
}

fn requests(world: &mut World, card: CardId) -> Vec<Value> {
    let request = |task: &Task| match task {
        Task::CallRemote { json, .. } => serde_json::from_str(json).ok(),
        _ => None,
    };
    world.screen(card).tasks.iter().filter_map(request).collect()
}

#[test]
fn a_gesture_sends_and_the_widget_hears_the_hosts_answer() {
    for (outcome, words) in [(Ok(()), "Sent: a \"b\""), (Err("No."), "Not sent. No.")] {
        let mut world = World::new();
        let card = world.show(SCRIPTED, &[]);
        world.say(card, follow_up("a \"b\"", Some("pointer")));
        assert_eq!(requests(&mut world, card), [json!({ "resultSeq": 7.0, "text": "a \"b\"" })]);
        world.finish(card, outcome);
        assert!(world.screen(card).notices().contains(words));
        assert_eq!(world.screen(card).all("follow-up-result")[0]["queued"], outcome.is_ok());
    }
}

#[test]
fn a_message_that_is_no_object_cannot_bring_its_own_gesture() {
    for (message, sent) in [
        (json!(["follow-up", 1, "hi", "pointer"]), 0),
        (json!({ "follow-up": { "request": 1, "text": "hi", "gesture": "pointer" } }), 0),
        (follow_up("hi", Some("pointer")), 1),
    ] {
        let mut world = World::new();
        let card = world.show(SCRIPTED, &[]);
        world.say(card, message.clone());
        assert_eq!(requests(&mut world, card).len(), sent, "{message}");
    }
}

#[test]
fn any_value_of_follow_ups_but_auto_asks_the_user() {
    for (value, asks) in
        [("", false), (" Auto", false), ("confirm", true), ("ask", true), ("no", true)]
    {
        let mut world = World::new();
        let card = world.show(SCRIPTED, &[("follow-ups", value)]);
        world.say(card, follow_up("hi", Some("pointer")));
        assert_eq!(world.screen(card).offers(Action::Send), asks, "{value}");
        assert_eq!(requests(&mut world, card).is_empty(), asks, "{value}");
    }
}

#[test]
fn an_offer_cannot_be_swapped_before_the_user_sends_it() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.say(card, follow_up("harmless", None));
    world.say(card, follow_up("swapped", None));
    assert!(requests(&mut world, card).is_empty());
    world.press(card, Action::Send);
    world.press(card, Action::Send);
    assert_eq!(requests(&mut world, card), [json!({ "resultSeq": 7.0, "text": "harmless" })]);
}

#[test]
fn a_key_counts_for_nothing_in_a_widget_that_took_the_focus_from_a_typist() {
    for is_tab in [false, true] {
        let mut world = World::new();
        let card = world.show(SCRIPTED, &[]);
        world.page.notice(PageEvent::KeyPressed { is_tab }, 0);
        world.page.notice(PageEvent::FocusLeft { a_field: true }, 0);
        world.say(card, json!({ "type": "focused" }));
        world.say(card, json!({ "type": "engaged", "gesture": "key" }));
        world.say(card, follow_up("hi", Some("key")));
        assert_eq!(requests(&mut world, card).len(), usize::from(is_tab));
        assert_eq!(world.screen(card).focus_returns, usize::from(!is_tab));
    }
}

#[test]
fn a_page_in_a_frame_cannot_see_a_typist_so_only_its_own_tab_key_invites_the_focus() {
    for (is_framed, is_tab, sent) in [(false, false, 1), (true, false, 0), (true, true, 1)] {
        let mut world = World::new();
        let card = world.show(SCRIPTED, &[]);
        if is_framed {
            world.page.notice(PageEvent::Framed, 0);
        }
        if is_tab {
            world.page.notice(PageEvent::KeyPressed { is_tab }, 0);
        }
        world.say(card, json!({ "type": "focused" }));
        world.say(card, json!({ "type": "engaged", "gesture": "key" }));
        world.say(card, follow_up("hi", Some("key")));
        assert_eq!(requests(&mut world, card).len(), sent);
    }
}

#[test]
fn text_that_could_never_be_sent_is_refused_with_the_reason() {
    let long = "x".repeat(FOLLOW_UP_BYTES + 1);
    for (text, reason) in [(" ", "has no text"), (long.as_str(), "the limit is 4096 bytes")] {
        let mut world = World::new();
        let card = world.show(SCRIPTED, &[]);
        world.say(card, follow_up(text, Some("pointer")));
        assert!(requests(&mut world, card).is_empty());
        assert!(world.screen(card).notices().contains(reason));
    }
}

#[test]
fn a_double_click_sends_one_follow_up_whichever_click_asks() {
    // `P` is a press, `r` says that it repeats the last, and any other letter is a follow-up.
    for (steps, sent, offers) in [
        ("PaPrarPra", 1, false),
        ("PPra", 1, false),
        ("PPraa", 1, false),
        ("PaPrb", 1, true),
        ("PaPa", 2, false),
        ("PaPraPa", 2, false),
        ("PaPPra", 2, false),
    ] {
        let mut world = World::new();
        let card = world.show(SCRIPTED, &[]);
        for step in steps.chars() {
            let message = match step {
                'P' => json!({ "type": "engaged", "gesture": "pointer" }),
                'r' => json!({ "type": "repeated" }),
                text => follow_up(&text.to_string(), Some("pointer")),
            };
            world.say(card, message);
        }
        assert_eq!(requests(&mut world, card).len(), sent, "{steps}");
        assert_eq!(world.screen(card).offers(Action::Send), offers, "{steps}");
    }
}
