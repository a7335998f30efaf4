use inlay_host::{Config, Conversation, guidelines};

/// `inlay-libraries` tests that each path in the list resolves under this address.
#[test]
fn the_foundation_ends_with_the_libraries_that_are_shipped() {
    let text = guidelines("", &Config::default()).unwrap();
    let (_, list) = text.split_once("`https://cdn.jsdelivr.net/npm/`:\n").unwrap();
    assert!(list.contains("`chart.js"), "{list}");
    assert_eq!(list, inlay_libraries::offers());
}

#[test]
fn a_conversation_gets_the_foundation_once_unless_it_asks_again() {
    let mut conversation = Conversation::new(Config::default());
    let calls = [r#"["nothing"]"#, r#"["chart"]"#, r#"["diagram"]"#, "[]"].map(|modules| {
        let text = conversation
            .call("c", "widget_guidelines", &format!(r#"{{"modules":{modules}}}"#))
            .text;
        (text.contains("# Foundation"), text.contains("# Diagram"))
    });
    assert_eq!(calls, [(false, false), (true, false), (false, true), (true, false)]);
}
