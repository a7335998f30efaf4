use inlay_core::arguments::{Fault, Tool};
use inlay_core::call::{Call, Failure, Snapshot, SourceChange, State};
use inlay_core::limits::Limit;

const HEAD: &str = r#"{"title":"t","widget_code":"<p>a"#;
const TAIL: &str = r#"</p>"}"#;

fn pushed(text: &str) -> Call {
    let mut call = Call::new(Tool::ShowWidget);
    call.push(text, 0);
    call
}

fn snapshot(source: SourceChange<'_>) -> Snapshot<'_> {
    Snapshot { title: Some("t"), source, ..Snapshot::default() }
}

#[test]
fn a_call_waits_streams_and_is_ready_only_once_accepted() {
    let mut call = pushed("");
    assert_eq!(call.state(99_000), State::Waiting);
    call.push(HEAD, 0);
    call.push(TAIL, 0);
    assert_eq!(call.state(99_000), State::Streaming);
    call.accept(None);
    call.accept(Some(7));
    call.accept(None);
    call.cut();
    assert_eq!((call.state(99_000), call.result_seq()), (State::Ready, Some(7)));
}

#[test]
fn a_stall_counts_from_the_last_byte_and_is_reversible() {
    let mut call = pushed(HEAD);
    call.push("", 15_000);
    assert_eq!(call.state(19_999), State::Streaming);
    assert_eq!(call.state(20_000), State::Cut);
    call.push("b", 25_000);
    assert_eq!(call.state(44_999), State::Streaming);
    call.set_stall_ms(0);
    assert_eq!(call.state(999_000), State::Streaming);
}

#[test]
fn late_input_supersedes_a_cut() {
    let mut call = pushed(HEAD);
    call.cut();
    assert_eq!((call.state(0), call.arguments().source().text()), (State::Cut, "<p>a"));
    call.push(TAIL, 1);
    assert_eq!(call.state(1), State::Streaming);
}

#[test]
fn accepting_half_a_source_does_not_make_it_ready() {
    let mut call = pushed(HEAD);
    call.accept(None);
    assert_eq!(call.state(0), State::Cut);
    call.push(TAIL, 0);
    assert_eq!(call.state(0), State::Ready);
}

#[test]
fn a_rejection_keeps_the_source_and_withdraws_the_result() {
    let mut call = pushed(&[HEAD, TAIL].concat());
    call.accept(Some(7));
    call.reject("no");
    assert_eq!(call.state(0), State::Failed(Failure::Rejected("no".into())));
    assert_eq!((call.arguments().source().text(), call.result_seq()), ("<p>a</p>", None));
}

#[test]
fn the_cards_own_checks_hold_whatever_the_host_accepted() {
    let too_large = Fault::TooLarge { limit: Limit::ShowSource, actual: 200_000 };
    let blank = Fault::Blank { key: "widget_code" };
    for (source, fault) in [("x".repeat(200_000), too_large), (" ".into(), blank)] {
        let mut call = pushed(&format!(r#"{{"widget_code":"{source}"}}"#));
        call.accept(None);
        assert_eq!(call.state(0), State::Failed(Failure::Arguments(fault)));
    }
}

#[test]
fn snapshots_extend_or_start_over() {
    let mut call = Call::new(Tool::ShowWidget);
    call.update(snapshot(SourceChange::Replace("```html\n<p>a")), 0);
    call.update(snapshot(SourceChange::Extend("</p>\n```")), 0);
    call.update(snapshot(SourceChange::None), 19_000);
    assert_eq!(call.state(20_000), State::Cut);
    call.accept(Some(7));
    assert_eq!(call.state(20_000), State::Ready);
    assert_eq!((call.arguments().source().text(), call.arguments().revision()), ("<p>a</p>", 0));

    call.update(snapshot(SourceChange::Replace("<p>other")), 21_000);
    assert_eq!((call.state(21_000), call.result_seq()), (State::Streaming, None));
    assert_eq!((call.arguments().source().text(), call.arguments().revision()), ("<p>other", 1));
}

#[test]
fn new_text_needs_a_new_verdict() {
    let mut after_snapshot = Call::new(Tool::ShowWidget);
    after_snapshot.update(snapshot(SourceChange::Replace("<p>a")), 0);
    let after_source = pushed(r#"{"widget_code":"<p>a""#);
    for (mut call, more) in
        [(after_snapshot, r#"{"widget_code":"<p>b"}"#), (after_source, r#","widget_code":"<p>b"}"#)]
    {
        call.accept(Some(7));
        assert_eq!(call.state(0), State::Ready);
        for piece in more.split_inclusive(|_| true) {
            call.push(piece, 0);
            let is_other = call.arguments().source().text() != "<p>a";
            assert!(!is_other || call.state(0) == State::Streaming, "{more} at {piece}");
        }
        assert_eq!((call.arguments().source().text(), call.result_seq()), ("<p>b", None));
        call.accept(None);
        assert_eq!(call.state(0), State::Ready);
    }
}
