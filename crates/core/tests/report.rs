use inlay_core::limits::FINDING_BYTES;
use inlay_core::report::{Code, Finding, Observation, Remark, Severity, Side, Tally};

fn remark(observation: Observation) -> Remark {
    Tally::from(observation)
        .remark("<svg id=Total>\n<text>Total</text>\n  boom();\n<text>{}</text>", 360)
}

fn error(message: &str, line: Option<u32>) -> Observation {
    Observation::ScriptError { message: message.into(), line }
}

#[test]
fn a_message_gives_the_label_the_amount_and_the_line() {
    let clipped = Observation::ClippedText { label: "Total".into(), side: Side::Right, pixels: 13 };
    assert!(
        remark(clipped).message.starts_with(
            "The label “Total” (line 2) is cut off by 13 px at the right, in a card 360"
        )
    );
    assert_eq!(
        remark(error("boom is not defined", Some(3))).message,
        "boom is not defined at line 3: boom();"
    );
    for line in [None, Some(0), Some(5)] {
        assert_eq!(remark(error("late", line)).message, "late");
    }
    let tiny = Observation::TinyText { label: "{}".into(), size: 8.97, scale: 50 };
    assert!(remark(tiny).message.contains("“{}” (line 4) is drawn 8.9 px high, at 50%"));
}

#[test]
fn a_message_is_bounded_whatever_the_frame_sends() {
    let long = || "图".repeat(10_000);
    for observation in [
        error(&long(), Some(u32::MAX)),
        Observation::BlockedResource { url: long() },
        Observation::OverlappingText { label: long(), other: long(), pixels: u32::MAX },
        Observation::LowContrast { label: long(), ratio: f64::MAX, ink: long(), backdrop: long() },
        Observation::NotMeasured { reason: long() },
    ] {
        assert!(remark(observation).message.len() <= FINDING_BYTES);
    }
}

#[test]
fn a_widget_that_was_not_measured_gets_a_note_and_not_a_fault() {
    let note = remark(Observation::NotMeasured { reason: "it threw.".into() });
    assert_eq!((note.code.as_str(), note.severity), ("not-measured", Severity::Note));
    assert_eq!(remark(Observation::Blank).severity, Severity::Fault);
}

#[test]
fn findings_and_remarks_read_each_others_json() {
    let finding = Finding { code: Code::ClippedText, message: "cut".into() };
    let read: Remark = serde_json::from_value(serde_json::json!(finding)).unwrap();
    assert_eq!(read, Remark::from(finding.clone()));
    assert_eq!(serde_json::from_value::<Finding>(serde_json::json!(read)).unwrap(), finding);

    let note = remark(Observation::NotMeasured { reason: "it threw.".into() });
    let read: Finding = serde_json::from_value(serde_json::json!(note)).unwrap();
    assert_eq!(read.message, note.message);
}
