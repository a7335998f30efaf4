use inlay_core::limits::FINDING_BYTES;
use inlay_core::report::{Code, Observation};

fn message(code: Code, subject: &str, detail: &str, amount: u32) -> String {
    let observation =
        Observation { code, subject: subject.into(), detail: detail.into(), amount, others: 0 };
    observation
        .finding("<svg id=Total>\n<text>Total</text>\n  boom();\n<text>{}</text>", 360)
        .message
}

#[test]
fn a_message_gives_the_label_the_amount_and_the_line() {
    let clipped = message(Code::ClippedText, "Total", "right", 121);
    assert!(
        clipped.starts_with(
            "The label “Total” (line 2) is cut off by 13 px at the right, in a card 360"
        )
    );
    assert_eq!(
        message(Code::ScriptError, "boom is not defined", "", 3),
        "boom is not defined at line 3: boom();"
    );
    assert_eq!(message(Code::ScriptError, "late", "", 0), "late");
    assert!(
        message(Code::TinyText, "{}", "50%", 64)
            .contains("“{}” (line 4) is drawn 6.4 px high, at 50%")
    );
}

#[test]
fn a_message_is_bounded_whatever_the_frame_sends() {
    let long = "图".repeat(10_000);
    for code in [Code::ScriptError, Code::BlockedResource, Code::OverlappingText] {
        assert!(message(code, &long, &long, u32::MAX).len() <= FINDING_BYTES);
    }
}
