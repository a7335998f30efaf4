use inlay_core::limits::FINDING_BYTES;
use inlay_core::report::{Code, Finding, Observation, ObservationKind, Severity};

const SOURCE: &str = "<svg id=Total>\n<text>Total</text>\n  boom();\n<text>{width}</text>";

fn seen(kind: ObservationKind, subject: &str, detail: &str, amount: u32) -> Observation {
    Observation { detail: detail.into(), amount, ..Observation::of(kind, subject) }
}

fn message(observation: Observation) -> String {
    observation.finding(SOURCE, 360).message
}

#[test]
fn a_message_gives_the_label_the_amount_and_the_line() {
    assert_eq!(
        message(seen(ObservationKind::ClippedText, "Total", "right", 13)),
        "The label “Total” (line 2) is cut off by 13 px at the right, in a card 360 px wide."
    );
    let error =
        |line| Observation { line, ..Observation::of(ObservationKind::ScriptError, "no boom") };
    assert_eq!(message(error(3)), "no boom at line 3: boom();");
    assert_eq!([message(error(0)), message(error(5))], ["no boom"; 2]);
    let tiny = message(seen(ObservationKind::TinyText, "{width}", "", 89));
    assert!(tiny.contains("“{width}” (line 4) is drawn 8.9 px high"), "{tiny}");
}

#[test]
fn a_message_is_bounded_whatever_the_frame_sends() {
    let long = "图".repeat(10_000);
    for kind in [
        ObservationKind::ScriptError,
        ObservationKind::BlockedResource,
        ObservationKind::OverlappingText,
        ObservationKind::LibraryError,
    ] {
        let observation = Observation {
            library: long.clone(),
            line: u32::MAX,
            ..seen(kind, &long, &long, u32::MAX)
        };
        assert!(message(observation).len() <= FINDING_BYTES);
    }
}

#[test]
fn a_slight_miss_is_a_note() {
    for (kind, slight, grave) in [
        (ObservationKind::ClippedText, 5, 6),
        (ObservationKind::OverlappingText, 5, 6),
        (ObservationKind::SpilledText, 11, 12),
        (ObservationKind::TooWide, 23, 24),
        (ObservationKind::TinyText, 80, 79),
        (ObservationKind::LowContrast, 20, 19),
    ] {
        let severities = [slight, grave].map(|amount| seen(kind, "a", "", amount).severity());
        assert_eq!(severities, [Severity::Note, Severity::Fault], "{kind:?}");
    }
    assert_eq!(Observation::of(ObservationKind::NotMeasured, "").severity(), Severity::Note);
}

#[test]
fn only_a_value_that_the_author_did_not_write_is_bad() {
    for (label, word, source, is_prose) in [
        ("NaN", "NaN", "<code>NaN</code>", true),
        ("undefined", "undefined", "show(['null', 'undefined'])", true),
        ("0/0 is NaN here", "NaN", "`${a}/${b} is NaN here`", true),
        ("结果是NaN。", "NaN", "<p>结果是NaN。</p>", true),
        ("undefined", "undefined", "<script>if (typeof x !== 'undefined')", false),
        ("NaN", "NaN", "<script>if (isNaN(x)) return NaN;", false),
        ("NaN", "NaN", "<p>NaN is not itself: <b></b></p><script>show(0/0)", true),
        ("Total: $NaN", "NaN", "<p>NaN is not a number</p>", false),
        ("Hello undefined", "undefined", "x === undefined", false),
    ] {
        assert_eq!(
            seen(ObservationKind::BadValue, label, word, 0).is_prose(source),
            is_prose,
            "{source}"
        );
    }
}

#[test]
fn a_finding_keeps_its_code_and_its_severity_through_json() {
    for (name, code) in [
        ("clipped-text", Code::ClippedText),
        ("not-measured", Code::NotMeasured),
        ("from-a-newer-card", Code::Other("from-a-newer-card".into())),
    ] {
        let json = serde_json::json!({"code": name, "message": "m", "severity": "note"});
        let finding: Finding = serde_json::from_value(json.clone()).unwrap();
        assert_eq!(finding, Finding::new(code, "m", Severity::Note));
        assert_eq!((finding.code.to_string(), serde_json::json!(finding)), (name.to_owned(), json));
    }
}
