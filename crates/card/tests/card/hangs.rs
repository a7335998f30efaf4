use crate::world::*;
use inlay_card::*;

const LOOP: &str = "<p>picture</p><script>for(;;);</script>";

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
    let mut world = World::in_browser(world.browser);
    let (hung, healthy) = (world.show(LOOP, &[]), world.show(SCRIPTED, &[]));
    world.wait(2000);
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
    world.say(slow, serde_json::json!({ "type": "drawn" }));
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
    world.press(hung, Action::Stop);
    assert_eq!(
        world.browser.stored(Area::Local, "inlay:hung").unwrap().trim(),
        "1118549739725068036"
    );
}
