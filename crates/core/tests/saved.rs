use inlay_core::saved::{Saved, evictions};

/// Written by the first release. It must open whole in every later one.
const VERSION_1: &str =
    r#"{"version":1,"used":1798000000,"height":212,"collapsed":true,"widget":"{}"}"#;

#[test]
fn format_version_1_opens_whole() {
    let mut saved = Saved::read(VERSION_1);
    assert_eq!((saved.height, saved.collapsed, saved.widget.as_str()), (212, true, "{}"));
    assert_eq!(Saved::read(&saved.write(1_798_000_000)), saved);
}

#[test]
fn a_corrupt_or_later_record_reads_as_empty() {
    for json in [
        "",
        "{",
        "null",
        r#"{"version":1,"height":9"#,
        r#"{"version":3,"height":9}"#,
        r#"{"version":1,"height":-1,"collapsed":true}"#,
        r#"{"version":1.5,"height":9}"#,
        r#"{"version":1,"height":9,"widget":7}"#,
    ] {
        assert_eq!(Saved::read(json), Saved::default(), "{json}");
    }
}

#[test]
fn heights_are_evicted_before_work_and_older_work_before_newer() {
    let record = |key: &str, used, units| {
        let mut saved = Saved::default();
        saved.widget = "图".repeat(units);
        (key.to_owned(), saved.write(used))
    };
    let fitting =
        vec![record("new", 3, 500_000), record("old", 1, 500_000), record("height", 9, 0)];
    assert!(evictions(fitting.clone()).is_empty());
    assert_eq!(evictions([fitting, vec![record("mid", 2, 500_000)]].concat()), ["height", "old"]);
}
