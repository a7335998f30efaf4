use crate::world::*;
use inlay_card::*;
use serde_json::json;
use std::rc::Rc;

const LOOP: &str = "<p>picture</p><script>for(;;);</script>";
const HUNG: Phase = Phase::Held(Hold::Hung);

/// Three cards with one source.
fn three(world: &mut World) -> [CardId; 3] {
    let cards = ["a", "b", "c"].map(|id| world.show(SCRIPTED, &[("widget-id", id)]));
    world.wait(3000);
    cards
}

fn silence(world: &mut World, cards: [CardId; 3], is_silent: bool) {
    cards.into_iter().for_each(|card| world.screen(card).widget_is_silent = is_silent);
}

fn click(world: &mut World, card: CardId) {
    world.say(card, json!({ "type": "engaged", "gesture": "pointer" }));
    world.tell(card, Event::CodeStarted);
    world.tell(card, Event::CodeReturned { after_ms: 1 });
}

fn stop(world: &mut World, cards: [CardId; 3], pressed: CardId) -> [Phase; 3] {
    assert!(world.screen(pressed).offers(Action::Stop));
    world.press(pressed, Action::Stop);
    silence(world, cards, false);
    world.wait(2000);
    cards.map(|card| world.phase(card))
}

fn held_after_reload(world: World) -> [bool; 3] {
    let mut world = world.reload();
    three(&mut world).map(|card| world.phase(card) == HUNG)
}

#[test]
fn stop_holds_the_widget_that_hangs_and_restarts_the_rest() {
    let mut world = World::new();
    let healthy = world.show(SCRIPTED, &[]);
    let hung = world.show_hanging(LOOP);
    world.wait(3000);
    assert!(!world.screen(hung).offers(Action::Stop));
    world.wait(5000);
    assert!(world.screen(hung).offers(Action::Stop));

    world.press(hung, Action::Stop);
    assert!(!world.screen(healthy).has_frame, "only dropping every frame ends their process");
    world.wait(2000);
    assert_eq!(
        (world.phase(hung), world.phase(healthy)),
        (Phase::Held(Hold::Hung), Phase::Running)
    );

    let mut world = world.reload();
    let again = world.show(LOOP, &[]);
    assert_eq!(world.phase(again), Phase::Held(Hold::Hung));
    world.press(again, Action::Run);
    assert_eq!(world.phase(again), Phase::Running);
}

#[test]
fn a_widget_that_took_the_page_down_is_held_next_time() {
    let mut world = World::new();
    world.show_hanging(LOOP);
    let mut world = World::in_session(world.browser);
    let (hung, healthy) = (world.show(LOOP, &[]), world.show(SCRIPTED, &[]));
    world.wait(3000);
    assert_eq!(
        (world.phase(hung), world.phase(healthy)),
        (Phase::Held(Hold::Hung), Phase::Running)
    );
}

#[test]
fn neither_a_reload_nor_a_slow_start_marks_a_widget() {
    let mut world = World::new();
    let slow = world.show_hanging(SCRIPTED);
    world.wait(10_000);
    world.screen(slow).widget_is_silent = false;
    world.say(slow, json!({ "type": "drawn" }));
    world.wait(2000);
    assert_eq!(world.screen(slow).notices(), "");

    let mut world = world.reload();
    let card = world.show(SCRIPTED, &[]);
    assert_eq!(world.phase(card), Phase::Running);
}

#[test]
fn the_stored_hash_of_a_source_never_changes() {
    let mut world = World::new();
    let hung = world.show_hanging(LOOP);
    world.wait(6000);
    world.press(hung, Action::Stop);
    assert_eq!(
        world.browser.stored(Area::Local, "inlay:hung").unwrap().trim(),
        "1118549739725068036"
    );
}

#[test]
fn the_widget_that_entered_and_never_returned_is_blamed_and_not_the_one_last_used() {
    let mut world = World::new();
    let cards @ [used, culprit, _] = three(&mut world);
    click(&mut world, used);
    // An event counts until a later task, which now never comes.
    world.tell(used, Event::CodeStarted);
    world.tell(culprit, Event::CodeStarted);
    silence(&mut world, cards, true);
    world.wait(6000);
    let says = cards.map(|card| world.screen(card).notices().trim().to_owned());
    assert_eq!(says, ["", "This widget is not responding.", ""]);
    assert_eq!(stop(&mut world, cards, culprit), [Phase::Running, HUNG, Phase::Running]);
    assert_eq!(held_after_reload(world), [false, true, false]);
}

#[test]
fn a_culprit_that_is_out_of_view_is_stopped_from_another_card() {
    let mut world = World::new();
    let cards @ [culprit, seen, _] = three(&mut world);
    world.tell(culprit, Event::Visible(false));
    world.tell(culprit, Event::CodeStarted);
    silence(&mut world, cards, true);
    world.wait(6000);
    assert!(world.screen(seen).notices().contains("out of view"));
    assert_eq!(stop(&mut world, cards, seen), [HUNG, Phase::Running, Phase::Running]);
}

#[test]
fn with_no_evidence_nobody_is_blamed_and_a_second_hang_leaves_the_choice_to_the_user() {
    let mut world = World::new();
    let cards @ [used, ..] = three(&mut world);
    for phase in [Phase::Running, Phase::Held(Hold::Paused)] {
        click(&mut world, used);
        silence(&mut world, cards, true);
        world.wait(6000);
        assert!(world.screen(used).notices().contains("the cause is not known"));
        assert_eq!(stop(&mut world, cards, used), [phase.clone(), phase.clone(), phase]);
    }
    world.press(used, Action::Run);
    assert_eq!(world.phase(used), Phase::Running);
    assert_eq!(held_after_reload(world), [false; 3]);
}

#[test]
fn a_reload_during_a_hang_holds_the_culprit_alone() {
    let mut world = World::new();
    let cards @ [culprit, used, _] = three(&mut world);
    click(&mut world, used);
    world.tell(culprit, Event::CodeStarted);
    silence(&mut world, cards, true);
    world.wait(6000);
    assert_eq!(held_after_reload(world), [true, false, false]);
}

#[test]
fn long_work_in_steps_is_no_hang_even_if_no_check_is_answered() {
    let mut world = World::new();
    let cards @ [busy, ..] = three(&mut world);
    click(&mut world, busy);
    silence(&mut world, cards, true);
    for _ in 0..8 {
        world.tell(busy, Event::CodeReturned { after_ms: 2500 });
        world.tell(busy, Event::CodeStarted);
        world.wait(2500);
        assert_eq!(cards.map(|card| world.screen(card).notices()), ["", "", ""]);
    }
    assert_eq!(held_after_reload(world), [false; 3]);
}

#[test]
fn a_stall_of_the_page_counts_only_against_a_widget_that_ran_through_it() {
    for (page_stalls, after_ms, is_held) in
        [(true, 1, false), (false, 7000, false), (true, 7000, true)]
    {
        let mut world = World::new();
        let [card, ..] = three(&mut world);
        click(&mut world, card);
        world.now_ms += if page_stalls { 7000 } else { 0 };
        world.tell(card, Event::CodeReturned { after_ms });
        assert_eq!(held_after_reload(world), [is_held, false, false]);
    }
}

#[test]
fn a_reload_that_overtakes_a_widgets_word_after_a_stall_counts_against_the_one_last_used() {
    for (wait_ms, is_held) in [(0, true), (2000, false)] {
        let mut world = World::new();
        let [card, ..] = three(&mut world);
        click(&mut world, card);
        world.now_ms += 7000;
        world.settle();
        world.wait(wait_ms);
        assert_eq!(held_after_reload(world), [is_held, false, false]);
    }
}

#[test]
fn a_hidden_tab_marks_nothing_even_if_it_is_discarded() {
    let mut world = World::new();
    let cards @ [card, ..] = three(&mut world);
    click(&mut world, card);
    world.tell(card, Event::CodeStarted);
    world.page.notice(PageEvent::Hidden(true), world.now_ms);
    silence(&mut world, cards, true);
    world.wait(60_000);
    assert_eq!(world.screen(card).notices(), "");
    let mut world = World::in_session(world.browser);
    assert_eq!(three(&mut world).map(|card| world.phase(card) == HUNG), [false; 3]);
}

#[test]
fn a_duplicated_tab_holds_nothing_while_its_original_is_alive() {
    for is_alive in [true, false] {
        let mut original = World::new();
        let [card, ..] = three(&mut original);
        click(&mut original, card);
        let mut copy = World::in_session(Rc::clone(&original.browser));
        original.wait(if is_alive { 1000 } else { 0 });
        assert_eq!(
            three(&mut copy).map(|card| copy.phase(card) == HUNG),
            [!is_alive, false, false]
        );
    }
}

#[test]
fn a_page_that_stops_watching_still_answers_a_frame_that_took_its_note() {
    let mut first = World::new();
    let [card, ..] = three(&mut first);
    click(&mut first, card);
    let mut second = World::in_session(Rc::clone(&first.browser));
    first.page.notice(PageEvent::Hidden(true), first.now_ms);
    assert_eq!(three(&mut second).map(|card| second.phase(card) == HUNG), [false; 3]);
}

#[test]
fn input_that_hung_a_card_with_no_id_holds_no_other() {
    let mut world = World::new();
    let cards @ [culprit, ..] = [(); 3].map(|()| world.show(SCRIPTED, &[]));
    click(&mut world, culprit);
    world.tell(culprit, Event::CodeStarted);
    silence(&mut world, cards, true);
    world.wait(6000);
    assert_eq!(stop(&mut world, cards, culprit), [HUNG, Phase::Running, Phase::Running]);
    assert_eq!(held_after_reload(world), [false; 3]);
}

#[test]
fn a_hang_stays_with_its_widget_id_when_the_element_is_given_another() {
    let mut world = World::new();
    let cards @ [culprit, ..] = three(&mut world);
    world.tell(culprit, Event::CodeStarted);
    silence(&mut world, cards, true);
    world.wait(6000);
    stop(&mut world, cards, culprit);
    for (id, phase) in [("another", Phase::Running), ("a", HUNG)] {
        world.configure(culprit, &[("widget-id", id)]);
        world.settle();
        assert_eq!(world.phase(culprit), phase);
    }
}
