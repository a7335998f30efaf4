use crate::world::*;
use inlay_card::*;
use inlay_core::limits::{
    FRAME_HEIGHT_MAX, FRAME_MESSAGES_PER_SECOND, LIVE_CARDS, PRINT_AGAIN_MS, START_SLOT_MS,
};
use inlay_core::wire::Diagnosis;
use serde_json::json;

fn with_silent_shell(world: &mut World, attributes: &[(&str, &str)]) -> CardId {
    let card = world.add(attributes);
    world.screen(card).shell_is_silent = true;
    world.give(card, SCRIPTED);
    world.wait(5000);
    assert_eq!(world.screen(card).diagnoses, 1);
    card
}

#[test]
fn a_slow_shell_is_blamed_on_nothing_and_draws_late() {
    let mut world = World::new();
    let card = with_silent_shell(&mut world, &[]);
    world.tell(card, Event::Diagnosed(Diagnosis::default()));
    world.wait(600_000);
    assert_eq!(world.screen(card).notices(), "");
    assert_eq!(world.screen(card).model.state, "streaming");

    world.screen(card).shell_is_silent = false;
    world.say(card, json!({ "type": "hello" }));
    assert_eq!((world.phase(card), world.screen(card).model.state), (Phase::Running, "ready"));
}

#[test]
fn a_cause_is_named_only_on_evidence() {
    let cases = [
        (json!({ "pageLacks": "frame-src" }), "does not allow it in frame-src"),
        (json!({ "status": 404, "isOtherPage": true }), "/f.html did not start: HTTP 404"),
        (json!({ "status": 200, "isOtherPage": true }), "is not Inlay’s frame.html"),
        (json!({ "policy": "default-src 'self'" }), "lacks script-src 'unsafe-inline'"),
        (json!({ "policy": "script-src 'unsafe-inline' 'nonce-a'" }), "lacks script-src"),
        (json!({ "frameOptions": "DENY" }), "X-Frame-Options"),
        (json!({ "policy": "img-src 'none'", "frameOptions": "SAMEORIGIN" }), "not started yet"),
        (json!({ "policy": "default-src 'none'; script-src 'unsafe-inline'" }), "not started yet"),
    ];
    for (diagnosis, words) in cases {
        let mut world = World::new();
        let card = with_silent_shell(&mut world, &[("frame-url", "/f.html")]);
        world.tell(card, Event::Diagnosed(serde_json::from_value(diagnosis).unwrap()));
        let screen = world.screen(card);
        assert!(screen.notices().contains(words), "{}", screen.notices());
        assert_eq!(screen.model.state == "failed", words != "not started yet");
    }
}

#[test]
fn a_shell_that_speaks_outweighs_a_late_diagnosis() {
    let mut world = World::new();
    let card = with_silent_shell(&mut world, &[]);
    world.screen(card).shell_is_silent = false;
    world.say(card, json!({ "type": "hello" }));
    world.tell(card, Event::Diagnosed(Diagnosis { status: Some(500), ..Diagnosis::default() }));
    assert_eq!(world.screen(card).model.state, "ready");
}

#[test]
fn a_widget_that_never_gets_ready_loses_the_start_up_slot() {
    let mut world = World::new();
    let stuck = world.show_hanging("<script>a()</script>");
    let next = world.show(SCRIPTED, &[]);
    assert_eq!((world.phase(stuck), world.phase(next)), (Phase::Starting, Phase::Queued));
    world.wait(START_SLOT_MS);
    assert_eq!(world.phase(next), Phase::Running);
}

#[test]
fn a_card_that_leaves_gives_up_the_start_up_slot() {
    let mut world = World::new();
    let stuck = world.show_hanging("<script>a()</script>");
    let next = world.show(SCRIPTED, &[]);
    world.page.leave(stuck);
    world.settle();
    assert_eq!(world.phase(next), Phase::Running);
}

#[test]
fn after_a_print_every_card_has_frames_for_a_while() {
    let mut world = World::new();
    let hidden = |world: &mut World| {
        let card = world.show(SCRIPTED, &[]);
        world.note(card, Event::Near(false));
        world.tell(card, Event::Visible(false));
        card
    };
    let cards: Vec<_> = (0..2 * LIVE_CARDS).map(|_| hidden(&mut world)).collect();
    let with_frames =
        |world: &mut World| cards.iter().filter(|card| world.screen(**card).has_frame).count();
    world.page.notice(PageEvent::Printed, world.now_ms);
    world.settle();
    assert_eq!(with_frames(&mut world), 2 * LIVE_CARDS);
    world.wait(PRINT_AGAIN_MS + 5000);
    assert_eq!(with_frames(&mut world), LIVE_CARDS);
}

#[test]
fn frames_go_to_cards_in_view_and_stay_with_one_in_use() {
    let mut world = World::new();
    let mut cards = Vec::new();
    for index in 0..3 * LIVE_CARDS {
        let card = world.show(SCRIPTED, &[]);
        assert_eq!(world.phase(card), Phase::Running);
        if index == 0 {
            world.say(card, json!({ "type": "engaged", "gesture": "pointer" }));
        }
        world.note(card, Event::Near(false));
        world.tell(card, Event::Visible(false));
        cards.push(card);
    }
    let with_frames = cards.iter().filter(|card| world.screen(**card).has_frame).count();
    assert_eq!(with_frames, LIVE_CARDS);
    assert_eq!((world.screen(cards[0]).runs(), world.phase(cards[0])), (1, Phase::Running));
    assert_eq!(world.phase(cards[1]), Phase::Parked);
    world.tell(cards[1], Event::Visible(true));
    assert_eq!(world.phase(cards[1]), Phase::Running);
}

#[test]
fn a_replaced_document_is_not_heard() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    let old = world.screen(card).document;
    world.say(card, json!({ "type": "height", "pixels": 1_000_000 }));
    assert_eq!(world.screen(card).model.height, Some(FRAME_HEIGHT_MAX));
    world.press(card, Action::Reset);
    let late = json!({ "document": old, "message": { "type": "height", "pixels": 99 } });
    world.tell(card, Event::Message { json: &late.to_string(), attachment: Attachment::None });
    assert_eq!(world.screen(card).model.height, Some(FRAME_HEIGHT_MAX));
}

#[test]
fn a_flood_of_messages_is_dropped_until_the_next_second() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    for pixels in 101..1000 {
        world.say(card, json!({ "type": "height", "pixels": pixels }));
    }
    assert!(world.screen(card).model.height <= Some(100 + FRAME_MESSAGES_PER_SECOND as u32));
    world.wait(1000);
    world.say(card, json!({ "type": "height", "pixels": 2000 }));
    assert_eq!(world.screen(card).model.height, Some(2000));
}

#[test]
fn a_card_out_of_view_waits_for_those_in_view_unless_they_hang() {
    let mut world = World::new();
    let seen = world.show_hanging("<script>a()</script>");
    let below = world.add(&[]);
    world.note(below, Event::Visible(false));
    world.give(below, SCRIPTED);
    world.settle();
    assert_eq!((world.phase(seen), world.phase(below)), (Phase::Starting, Phase::Parked));
    world.wait(START_SLOT_MS);
    assert_eq!(world.phase(below), Phase::Running);
}

#[test]
fn a_stream_is_drawn_at_once_after_a_pause_and_otherwise_at_an_interval() {
    let mut world = World::new();
    let card = world.add(&[]);
    assert_eq!(world.page.burst_ms(card, world.now_ms), None);
    world.input(card, Input::Push(r#"{"widget_code":"<p>One"#));
    let waits = [0, 5, 500].map(|after_ms| world.page.burst_ms(card, world.now_ms + after_ms));
    assert_eq!(waits, [45, 40, 0].map(Some));
}
