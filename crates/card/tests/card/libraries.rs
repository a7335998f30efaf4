use crate::world::*;
use inlay_card::*;
use inlay_core::limits::{PREVIEW_STYLE_REQUESTS, SLOW_DOWNLOAD_MS};
use inlay_core::wire::LinkerRequest;
use serde_json::json;

const CHART: &str =
    "<script src='https://cdn.jsdelivr.net/npm/chart.js'></script><canvas></canvas>";

fn linker_requests(world: &mut World, card: CardId) -> Vec<LinkerRequest> {
    let kind = |task: &Task| if let Task::Link { kind, .. } = task { Some(*kind) } else { None };
    world.screen(card).tasks.iter().filter_map(kind).collect()
}

fn stream(world: &mut World, start: &str) -> CardId {
    let card = world.add(&[]);
    world.input(card, Input::Push(&format!(r#"{{"title":"T","widget_code":"{start}"#)));
    card
}

#[test]
fn a_library_that_fails_is_our_fault_and_can_be_tried_again() {
    let mut world = World::new();
    let card = world.show(CHART, &[]);
    assert_eq!((world.phase(card), world.screen(card).runs()), (Phase::Fetching, 0));
    world.finish(card, Err("HTTP 503"));
    assert!(world.screen(card).notices().contains("may have been updated. HTTP 503"));

    let blocked =
        json!({ "kind": "blocked-resource", "subject": "https://cdn.jsdelivr.net/npm/chart.js" });
    world.say(card, json!({ "type": "fault", "observation": blocked }));
    let blank = json!({ "kind": "blank" });
    world.say(
        card,
        json!({ "type": "measured", "width": 600, "shown": null, "observations": [blank] }),
    );
    let findings = world.screen(card).reports[0]["findings"].as_array().unwrap().clone();
    assert_eq!((findings.len(), &findings[0]["severity"]), (1, &json!("note")));
    assert!(!world.screen(card).offers(Action::Fix));

    world.press(card, Action::Retry);
    assert_eq!(linker_requests(&mut world, card), [LinkerRequest::Link]);
    world.finish(card, Ok(()));
    assert_eq!((world.phase(card), world.screen(card).notices()), (Phase::Running, String::new()));
}

#[test]
fn a_download_starts_once_its_address_has_streamed_in() {
    let mut world = World::new();
    let card = stream(&mut world, "<p>a</p><script src='https://unpkg.com/d");
    assert_eq!(linker_requests(&mut world, card), []);
    world.input(card, Input::Push("3'>"));
    assert_eq!(
        linker_requests(&mut world, card),
        [LinkerRequest::PreviewDiagrams, LinkerRequest::Precompile]
    );
    world.finish(card, Err("offline"));
    world.finish(card, Ok(()));
    assert_eq!(world.screen(card).all("compile").len(), 1);
    assert_eq!(world.screen(card).notices(), "");
}

#[test]
fn a_stream_of_addresses_is_searched_a_bounded_number_of_times() {
    let mut world = World::new();
    let card = stream(&mut world, "<p>");
    for _ in 0..100 {
        world.input(card, Input::Push("<img src=https://a.test/b>"));
        while !world.screen(card).tasks.is_empty() {
            world.finish(card, Ok(()));
        }
    }
    assert_eq!(world.screen(card).all("libraries").len(), PREVIEW_STYLE_REQUESTS as usize);
}

#[test]
fn a_held_widget_gets_its_styles_before_it_is_measured_and_is_never_linked() {
    let mut world = World::new();
    let card = world.show(CHART, &[("scripts", "never")]);
    assert_eq!(linker_requests(&mut world, card), [LinkerRequest::PreviewDiagrams]);
    assert_eq!(world.screen(card).all("finish").len(), 0);
    world.finish(card, Ok(()));
    assert_eq!(world.screen(card).all("finish").len(), 1);
    world.say(card, json!({ "type": "load", "request": 1, "text": "{}" }));
    assert_eq!(linker_requests(&mut world, card), []);
}

#[test]
fn a_file_that_fails_later_stops_the_widget_before_it_can_blame_itself() {
    let mut world = World::new();
    let card = world.show(CHART, &[]);
    world.finish(card, Ok(()));
    world.say(card, json!({ "type": "load", "request": 1, "text": "{}" }));
    world.finish(card, Err("offline"));
    assert_eq!(world.phase(card), Phase::Held(Hold::Unloaded));
    assert!(world.screen(card).offers(Action::Retry));
}

#[test]
fn a_widget_that_names_no_file_runs_though_the_linker_does_not_load() {
    let mut world = World::new();
    let card = world.show("<p>A wooden inlay</p><script>run()</script>", &[]);
    world.finish(card, Err("offline"));
    assert_eq!((world.phase(card), world.screen(card).notices()), (Phase::Running, String::new()));
}

#[test]
fn a_slow_download_is_labelled_for_as_long_as_it_lasts() {
    let mut world = World::new();
    let card = world.show(CHART, &[]);
    world.wait(SLOW_DOWNLOAD_MS - 1);
    assert_eq!(world.screen(card).notices(), "");
    world.wait(1);
    assert!(world.screen(card).notices().contains("still downloading"));
    assert_eq!(world.screen(card).model.status, "Downloading…");
    world.finish(card, Ok(()));
    assert_eq!((world.phase(card), world.screen(card).notices()), (Phase::Running, String::new()));
}
