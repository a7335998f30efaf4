use inlay_core::arguments::{Arguments, Tool};
use inlay_core::decoder::strict_json;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[test]
fn what_the_decoder_forgives_becomes_strict_json_in_the_same_order() {
    for (written, strict) in [
        ("{\"z\":\"a\nb\",\"a\":1}", r#"{"z":"a\nb","a":1}"#),
        (r#"{"a":"\d\ud83d"}"#, "{\"a\":\"\\\\d\u{fffd}\"}"),
        ("\u{feff}```json\n{\"a\":[{\"b\":\"}\t\",},],}\n```", r#"{"a":[{"b":"}\t"}]}"#),
        (r#""{\"a\":true}" and more"#, r#"{"a":true}"#),
    ] {
        assert_eq!(strict_json(written).as_deref(), Some(strict));
    }
    for broken in ["", r#"{"a":"b"#, r#"{"a":"<p id="x">"}"#, r#"{"a":[1 2]}"#, "[]"] {
        assert_eq!(strict_json(broken), None, "{broken}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_source_is_the_one_that_the_card_drew(source in r#"([a-z<>{},图😀\n\t]|\\[nud"\\]|\\ud83d){0,30}"#) {
        let written = format!(r#"{{"widget_code":"{source}"}}"#);
        let strict = strict_json(&written).unwrap_or_default();
        let [before, after] = [&written, &strict].map(|json| Arguments::parse(Tool::ShowWidget, json));
        prop_assert!(serde_json::from_str::<serde_json::Value>(&strict).is_ok());
        prop_assert_eq!(before.source().text(), after.source().text());
    }
}
