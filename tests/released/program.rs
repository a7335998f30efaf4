//! A chat server's use of the crates.

use inlay_core::arguments::{Arguments, Fault};
use inlay_core::call::{Call, Failure, State};
use inlay_core::decoder::{DecodeError, Decoder, Entries, Value};
use inlay_core::limits::{self, Limit};
use inlay_core::source::Source;
use inlay_core::tags::{has_scripts, tags};
use inlay_core::theme::{Colour, HostStyle, Scheme, Theme};
use inlay_host::{
    Admission, Authority, Code, Config, Conversation, Event, Finding, FixRequest, FollowUp,
    FollowUpRequest, GUIDELINES_TOOL, Kind, Outcome, PROMPT_SECTION, Provider, Reading, Refusal,
    Report, ReportRequest, Severity, StoredCall, Tool, ToolError, WidgetResult, cut_note, guidelines,
    prompt, tools, tools_json,
};
use inlay_streams::{Ending, Reader, StreamEvent};
use serde_json::json;
use std::error::Error;

type Checked = Result<(), Box<dyn Error>>;

const TIP: &str = r#"{"title":"Tip","widget_code":"<button>Split it</button>"}"#;
const REPAIR: &str = r#"{"title":"Tip","widget_code":"<b>Better</b>","replaces":"w0"}"#;

fn clipped() -> Vec<Finding> {
    vec![Finding::new(Code::ClippedText, "The total is cut off.", Severity::Fault)]
}

fn offers_tools() -> Checked {
    let config = Config::default();
    let [widget, guide] = &tools(&config)[..] else { return Err("not two tools".into()) };
    assert_eq!([widget.name, guide.name], ["show_widget", GUIDELINES_TOOL]);
    assert!(widget.parameters.get().contains("widget_code") && !widget.description.is_empty());
    assert!(widget.output_schema.get().contains("accepted"));
    for (provider, path) in [
        (Provider::Openai, "/0/function/name"),
        (Provider::OpenaiResponses, "/0/name"),
        (Provider::Anthropic, "/0/name"),
    ] {
        let offered: serde_json::Value =
            serde_json::from_str(&tools_json(&Config::default().with_tool(Tool::RenderWidget), provider))?;
        assert_eq!(offered.pointer(path), Some(&json!("render_widget")));
    }
    assert!(prompt(&config).contains("show_widget"));
    assert_eq!(PROMPT_SECTION, "tool:visualizer");
    assert!(guidelines(r#"{"modules":["chart"]}"#, &config)?.contains("Chart"));
    assert!(matches!(guidelines(r#"{"modules":["x"]}"#, &config), Err(ToolError::UnknownModule(_))));
    assert!(cut_note("Tip", 12).contains("Tip"));
    Ok(())
}

fn holds_a_conversation() -> Checked {
    let config = Config::default().with_soft_budget(Some(20));
    let mut conversation = Conversation::new(config);
    conversation.begin_turn();
    let Outcome { text, is_error, result_seq, result, replaces, .. } =
        conversation.call("call_1", "show_widget", TIP);
    assert_eq!((is_error, result_seq, replaces, text.contains("w0")), (false, 1, None, true));
    assert!(matches!(
        result,
        Some(WidgetResult::Shown { kind: Kind::Html, bytes: 25, over_budget: true, .. })
    ));
    let receipt = conversation.receipt(1, &Report::new(clipped(), None)).ok_or("no receipt")?;
    assert!(receipt.contains(&Code::ClippedText.to_string()));
    assert_eq!(conversation.later_report(1, &clipped()), None);
    let repair = conversation.call("call_2", "show_widget", REPAIR);
    assert_eq!((repair.result_seq, repair.replaces), (3, Some(1)));

    let request = FollowUpRequest { result_seq: 3.0, text: "By 3?".into() };
    let FollowUp { text, summary, .. } = conversation.follow_up(&request, 0)?;
    assert!(text.contains("no user authorization") && summary.contains("By 3?"));
    let fix = conversation.fix(&FixRequest { result_seq: 3.0, findings: clipped() }, 0)?;
    assert!(fix.text.contains("The total is cut off."));
    let refused = conversation.follow_up(&FollowUpRequest { result_seq: 9.0, ..request }, 0);
    assert_eq!(
        (refused.clone().err(), Refusal::Blank.code()),
        (Some(Refusal::NoSuchResult), "blank")
    );
    assert!(matches!(Admission::from(refused), Admission::Refused { code: "no-such-result", .. }));
    Ok(())
}

fn reopens_what_it_stored() -> Checked {
    let config = Config::default().with_edits(true).with_data(true);
    let arguments = r#"{"title":"Tip","widget_code":"<b>Bills</b>","data":{"bills":"bills.csv"}}"#;
    let mut live = Conversation::new(config.clone());
    assert_eq!(live.references("show_widget", arguments)[0].reference, "bills.csv");
    let readings = [Reading::of("day,total")];
    let call = inlay_host::Call::new("call_1", "show_widget", arguments);
    let outcome = live.run(call.with_readings(Some(&readings)));
    let stored = serde_json::to_string(&outcome.to_stored())?;

    let mut reopened = Conversation::new(config.clone());
    let mut stored_call = StoredCall::new("call_1", "show_widget", arguments, serde_json::from_str(&stored)?);
    stored_call.has_data = true;
    reopened.apply(Event::Call(stored_call));
    let edit = r#"{"id":"w0","edits":[{"old":"Bills","new":"Meals"}]}"#;
    let edited = reopened.call("call_2", "edit_widget", edit);
    assert_eq!((edited.data_from, reopened.source("w2")), (Some(1), Some("<b>Meals</b>")));
    assert_eq!(Conversation::new(config).restore(call, &outcome.text).result_seq, 1);

    let mut authority = Authority::default();
    let request = FollowUpRequest { result_seq: 1.0, text: "More".into() };
    for _ in 0..limits::FOLLOW_UPS_PER_WINDOW {
        live.follow_up_under(&mut authority, "chat", &request, 0)?;
    }
    let fix = FixRequest { result_seq: 1.0, findings: clipped() };
    let refused = reopened.fix_under(&mut authority, "chat", &fix, 1000);
    assert!(matches!(refused, Err(Refusal::RateLimited { retry_ms: 59_000, .. })));
    Ok(())
}

fn reads_what_a_page_sends() -> Checked {
    let findings = json!([{ "code": "clipped-text", "message": "The total is cut off." }]);
    assert_eq!(serde_json::from_value::<Vec<Finding>>(findings.clone())?, clipped());
    assert_eq!(serde_json::to_value(clipped())?[0]["code"], "clipped-text");
    let report: ReportRequest =
        serde_json::from_value(json!({ "callId": "call_1", "findings": findings }))?;
    assert_eq!((report.call_id.as_str(), report.findings), ("call_1", clipped()));
    let request: inlay_core::wire::FollowUpRequest =
        serde_json::from_value(json!({ "resultSeq": 1, "text": "More" }))?;
    assert_eq!(request, FollowUpRequest { result_seq: 1.0, text: "More".into() });
    let config: Config = serde_json::from_value(json!({ "tool": "render_widget" }))?;
    assert_eq!(config, Config::default().with_tool(Tool::RenderWidget));
    let _: inlay_core::report::Code = Code::Blank;
    Ok(())
}

fn reads_a_stream() {
    let function = json!({ "name": "show_widget", "arguments": TIP });
    let delta = json!({ "content": "Hi", "tool_calls": [{ "index": 0, "id": "call_1", "function": function }] });
    let mut reader = Reader::default();
    let mut events = reader.push(
        &json!({ "choices": [{ "delta": delta, "finish_reason": "tool_calls" }] }).to_string(),
    );
    events.extend(reader.end());
    assert!(matches!(
        events.as_slice(),
        [
            StreamEvent::Text { text, .. },
            StreamEvent::CallStart { index: 0, name, .. },
            StreamEvent::CallDelta { delta, .. },
            StreamEvent::CallEnd { ending: Ending::Complete, revised: false, .. },
            StreamEvent::Finish { reason: Some(reason), .. },
        ] if text == "Hi" && name == "show_widget" && delta == TIP && reason == "tool_calls"
    ));
    let inlay_streams::Call { id, arguments, ending, .. } = &reader.calls()[0];
    assert_eq!((id.as_str(), arguments.as_str(), *ending), ("call_1", TIP, Some(Ending::Complete)));
    assert_eq!(reader.chat_message()["tool_calls"][0]["function"]["arguments"], TIP);
}

fn reads_arguments() {
    let mut arguments = Arguments::new(Tool::ShowWidget);
    arguments.push(&REPAIR[..32]);
    assert_eq!((arguments.is_complete(), arguments.title()), (false, "Tip"));
    arguments.push(&REPAIR[32..]);
    let source: &Source = arguments.source();
    assert_eq!(
        (source.text(), source.bytes(), source.kind()),
        ("<b>Better</b>", 13, Some(Kind::Html))
    );
    assert_eq!((arguments.replaces(), arguments.fault()), (Some("w0"), None));
    let fixed = Arguments::parse(Tool::RenderWidget, r#"{"html":" ","height":99}"#);
    assert_eq!((fixed.fixed_height(), fixed.is_scripted()), (Some(99), false));
    assert!(matches!(fixed.final_fault(), Some(Fault::Blank { key: "html", .. })));
    let tool = Tool::from_name("render_widget");
    assert_eq!(tool.map(|tool| (tool.name(), tool.source_key())), Some(("render_widget", "html")));

    struct Text(String);
    impl Entries for Text {
        fn open_string(&mut self, _: &str) {}
        fn text(&mut self, piece: &str) {
            self.0 += piece;
        }
        fn close_string(&mut self) {}
        fn value(&mut self, _: &str, _: Value) {}
    }
    let (mut decoder, mut text) = (Decoder::default(), Text(String::new()));
    decoder.push(r#"{"a":"\u56fe"}"#, &mut text);
    assert_eq!(
        (text.0.as_str(), decoder.is_done(), decoder.error()),
        ("图", true, None::<DecodeError>)
    );

    let mut call = Call::new(Tool::ShowWidget);
    call.push(&TIP[..40], 0);
    assert_eq!((call.state(0), call.state(limits::STALL_MS)), (State::Streaming, State::Cut));
    call.push(&TIP[40..], 1);
    call.accept(Some(1));
    assert_eq!((call.state(1).name(), call.result_seq()), ("ready", Some(1)));
    call.reject("No.");
    assert_eq!(call.state(1), State::Failed(Failure::Rejected("No.".into())));
}

fn inspects_a_source() {
    let source = r#"<script src="https://unpkg.com/d3"></script>"#;
    let url = tags(source).find(|tag| tag.is("script")).map(|tag| tag.value("src"));
    assert_eq!(url, Some("https://unpkg.com/d3"));
    assert!(has_scripts(source) && !has_scripts("<p>x</p>"));
    assert!(Limit::ShowSource.bytes() >= 128 * 1024 && limits::FOLLOW_UP_BYTES >= 4096);
    assert_eq!(limits::clip("图图", 4), "图");
    let theme = Theme::new(Scheme::of_background(Colour::hex(0x101010)), &HostStyle::default());
    assert!(theme.background.is_dark() && theme.declarations().contains("--color-text-primary"));
}

fn main() -> Checked {
    offers_tools()?;
    holds_a_conversation()?;
    reopens_what_it_stored()?;
    reads_what_a_page_sends()?;
    reads_a_stream();
    reads_arguments();
    inspects_a_source();
    println!("ran to the end");
    Ok(())
}
