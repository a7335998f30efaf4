use crate::world::{SCRIPTED, World};
use inlay_card::{Action, File, Task};

#[test]
fn a_page_with_no_script_is_copied_from_its_frame() {
    for (source, attributes) in [("<input>", &[][..]), (SCRIPTED, &[("scripts", "never")])] {
        let mut world = World::new();
        let card = world.show(source, attributes);
        world.press(card, Action::DownloadPage);
        assert_eq!(world.screen(card).all("capture")[0]["format"], "html");
    }
}

#[test]
fn a_page_with_scripts_needs_nothing_from_its_frame() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.press(card, Action::DownloadPage);
    let tasks = &world.screen(card).tasks;
    assert!(matches!(tasks[..], [Task::Save { file: File::InteractivePage { .. }, .. }]));
}

#[test]
fn a_failed_download_is_reported_in_the_card_s_language() {
    for (attributes, has_cause) in [(&[][..], true), (&[("lang", "zh")], false)] {
        let mut world = World::new();
        let card = world.show(SCRIPTED, attributes);
        world.press(card, Action::DownloadPage);
        world.finish(card, Err("Failed to fetch"));
        let text = &world.screen(card).model.notices[0].text;
        assert_eq!(text.contains("Failed to fetch"), has_cause, "{text}");
    }
}
