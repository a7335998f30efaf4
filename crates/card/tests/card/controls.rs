use crate::world::*;
use inlay_card::*;
use inlay_core::wire::Picture;
use serde_json::json;
use std::rc::Rc;

fn blob() -> Attachment {
    Attachment::Blob { content: Rc::new(()), bytes: 5 }
}

#[test]
fn escape_closes_the_menu_and_then_leaves_fullscreen() {
    let mut world = World::new();
    let card = world.show(DRAWING, &[]);
    for action in [Action::Fullscreen, Action::Menu, Action::Escape] {
        world.press(card, action);
    }
    assert!(world.screen(card).model.fullscreen && world.screen(card).model.menu.is_empty());
    world.press(card, Action::Escape);
    assert!(!world.screen(card).model.fullscreen);
}

#[test]
fn the_source_on_show_follows_the_stream() {
    let mut world = World::new();
    let card = world.add(&[]);
    world.input(card, Input::Push(r#"{"widget_code":"<p>one"#));
    world.press(card, Action::Source);
    world.input(card, Input::Push("</p><p>二</p>"));
    assert_eq!(world.screen(card).source, "<p>one</p><p>二</p>");
}

#[test]
fn a_frame_cannot_start_a_download() {
    let mut world = World::new();
    let card = world.show(SCRIPTED, &[]);
    world.say_with(card, json!({ "type": "captured", "request": 1 }), blob());
    world.say_with(card, json!({ "type": "download", "name": "../a\u{202e}b.html" }), blob());
    assert!(world.screen(card).tasks.is_empty());

    world.press(card, Action::SaveFile);
    world.press(card, Action::Download(Picture::Png));
    world.say_with(card, json!({ "type": "captured", "request": 1 }), blob());
    let saved = world.screen(card).tasks.iter().map(|task| match task {
        Task::Save { name, media_type, .. } => (name.as_str(), *media_type),
        other => panic!("{other:?}"),
    });
    let expected = [("a-b.html", "application/octet-stream"), ("Test.png", "image/png")];
    assert_eq!(saved.collect::<Vec<_>>(), expected);
}

#[test]
fn only_web_links_are_offered() {
    for (url, link) in [("https://a.example", Some("https://a.example/")), ("javascript:x", None)] {
        let mut world = World::new();
        let card = world.show(SCRIPTED, &[]);
        world.say(card, json!({ "type": "link", "url": url }));
        assert_eq!(world.screen(card).model.notices[0].link.as_deref(), link);
    }
}
