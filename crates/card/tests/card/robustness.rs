//! All cards share one WASM instance, so no order of events may panic, spin or run a script unasked.

use crate::world::*;
use inlay_card::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

#[derive(Clone, Debug)]
enum Step {
    Push(&'static str),
    Cut,
    Press(Action),
    Say(Value),
    Visible(bool),
    Wait(u64),
    Reloaded,
}

fn step() -> impl Strategy<Value = Step> {
    let deltas = [r#"{"widget_code":""#, "<p>é", "<script>a()</script>", r#""}"#, "\\ud83d", "{"];
    let actions = [
        Action::Collapse,
        Action::Fullscreen,
        Action::Source,
        Action::ZoomOut,
        Action::Reset,
        Action::UndoReset,
        Action::AsLeft,
        Action::Point,
        Action::Ask,
        Action::Run,
        Action::Stop,
        Action::Send,
        Action::Fix,
        Action::SaveFile,
        Action::DownloadPage,
    ];
    let messages = [
        json!({ "type": "drawn" }),
        json!({ "type": "height", "pixels": u32::MAX }),
        json!({ "type": "height", "pixels": -1 }),
        json!({ "type": "navigated", "byUser": true }),
        json!({ "type": "measured", "width": 0, "shown": null, "observations": [] }),
        json!({ "type": "engaged", "gesture": "key" }),
        json!({ "type": "run" }),
        json!({ "type": "save", "changes": { "storage": [["", "é"], ["é", ""]], "cause": "press" } }),
        json!({ "type": "flushed" }),
        json!({ "type": "opened", "restart": "presses" }),
        json!(null),
    ];
    prop_oneof![
        3 => select(deltas.to_vec()).prop_map(Step::Push),
        1 => Just(Step::Cut),
        2 => select(actions.to_vec()).prop_map(Step::Press),
        2 => select(messages.to_vec()).prop_map(Step::Say),
        1 => any::<bool>().prop_map(Step::Visible),
        1 => (0..30_000u64).prop_map(Step::Wait),
        1 => Just(Step::Reloaded),
    ]
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn one_cards_events_never_run_it_unaccepted_nor_keep_another_from_running(
        steps in prop::collection::vec(step(), 0..40),
    ) {
        let mut world = World::new();
        let card = world.add(&[]);
        for step in steps {
            match step {
                Step::Push(delta) => world.input(card, Input::Push(delta)),
                Step::Cut => world.input(card, Input::Cut),
                Step::Press(action) => world.press(card, action),
                Step::Say(message) => world.say(card, message),
                Step::Visible(is_visible) => world.tell(card, Event::Visible(is_visible)),
                Step::Wait(duration_ms) => world.wait(duration_ms),
                Step::Reloaded => world.tell(card, Event::ShellLoaded),
            }
        }
        prop_assert_eq!(world.screen(card).runs(), 0);
        let other = world.show(SCRIPTED, &[]);
        world.wait(2000);
        prop_assert_eq!(world.phase(other), Phase::Running);
    }
}
