use inlay_core::limits::{KEPT_SOURCE_BYTES, Limit};
use inlay_host::{
    Config, Conversation, Event, FollowUpRequest, Outcome, Provider, Refusal, StoredNote,
    ToolState, tools, tools_json,
};
use serde_json::json;

fn arguments(source: &str) -> String {
    json!({"title": "Flow", "widget_code": source}).to_string()
}

fn show(conversation: &mut Conversation, source: &str) -> Outcome {
    conversation.call("c", "show_widget", &arguments(source))
}

fn refusal(conversation: &mut Conversation, result_seq: f64) -> Option<Refusal> {
    conversation.follow_up(&FollowUpRequest { result_seq, text: "Hi".into() }, 0).err()
}

#[test]
fn every_call_takes_two_numbers_and_only_an_html_widget_may_follow_up() {
    let mut conversation = Conversation::new(Config::default());
    let calls = [
        ("show_widget", arguments("<p>"), None),
        ("show_widget", arguments("<svg/>"), Some(Refusal::NotInteractive)),
        ("show_widget", arguments(""), Some(Refusal::NoSuchResult)),
        ("render_widget", json!({"html": "<p>"}).to_string(), Some(Refusal::NotAWidgetResult)),
        ("widget_guidelines", "{}".to_owned(), Some(Refusal::NotAWidgetResult)),
        ("bash", "{}".to_owned(), Some(Refusal::NoSuchResult)),
    ];
    for (seq, (name, arguments, expected)) in (1..).step_by(2).zip(calls) {
        assert_eq!(conversation.call("c", name, &arguments).result_seq, seq);
        assert_eq!(refusal(&mut conversation, seq as f64), expected, "{name} {arguments}");
    }
    assert_eq!(refusal(&mut conversation, 0.0), Some(Refusal::NoSuchResult));
    assert_eq!(refusal(&mut conversation, 1.5), Some(Refusal::InvalidSeq));
}

#[test]
fn a_source_is_kept_by_id_as_it_is_drawn() {
    let mut conversation = Conversation::new(Config::default());
    show(&mut conversation, "```html\n<p>one</p>\n```");
    conversation.call("c", "show_widget", r#"{"widget_code":"<p>untitled</p>"}"#);
    show(&mut conversation, "<p>two</p>");
    let sources = ["w0", "w2", "W4", "w6"].map(|id| conversation.source(id));
    assert_eq!(sources, [Some("<p>one</p>"), None, Some("<p>two</p>"), None]);
}

#[test]
fn past_the_bound_the_oldest_source_goes_but_its_widget_stays() {
    let mut conversation = Conversation::new(Config::default());
    let largest = "x".repeat(Limit::ShowSource.bytes());
    for _ in 0..KEPT_SOURCE_BYTES / largest.len() {
        show(&mut conversation, &largest);
    }
    assert!(conversation.source("w0").is_some());
    let repair = json!({"title": "Flow", "widget_code": "x", "replaces": "w0"}).to_string();
    show(&mut conversation, "x");
    assert_eq!(["w0", "w2"].map(|id| conversation.source(id).is_some()), [false, true]);
    assert_eq!(conversation.call("c", "show_widget", &repair).replaces, Some(1));
    assert_eq!(refusal(&mut conversation, 1.0), None);
}

/// A change of one byte costs users their prompt cache.
#[test]
fn each_provider_gets_its_tools_in_a_fixed_order_of_keys() {
    for (provider, form) in [
        (Provider::Openai, r#"{"type":"function","function":{NAMED,"parameters":SCHEMA}}"#),
        (
            Provider::OpenaiResponses,
            r#"{"type":"function",NAMED,"parameters":SCHEMA,"strict":false}"#,
        ),
        (Provider::Anthropic, r#"{NAMED,"input_schema":SCHEMA,"eager_input_streaming":true}"#),
    ] {
        let offers: Vec<String> = tools(&Config::default())
            .iter()
            .map(|tool| {
                let named =
                    format!(r#""name":"{}","description":{}"#, tool.name, json!(tool.description));
                form.replace("NAMED", &named).replace("SCHEMA", tool.parameters.get())
            })
            .collect();
        assert_eq!(tools_json(&Config::default(), provider), format!("[{}]", offers.join(",")));
    }
}

#[test]
fn a_reply_that_is_taken_back_leaves_no_widget_guidelines_or_tool_result() {
    let mut conversation = Conversation::new(Config::default());
    let returned = |place| Event::OtherTool {
        id: "q".into(),
        name: "query".into(),
        state: ToolState::Returned { place },
    };
    conversation.apply(returned(1));
    let kept = show(&mut conversation, "<p>").result_seq;
    conversation.begin_turn();
    conversation.apply(returned(2));
    let guidelines = conversation.call("g", "widget_guidelines", r#"{"modules":["chart"]}"#).text;
    let withdrawn = show(&mut conversation, "<p>").result_seq;
    conversation.apply(Event::Withdrawn);

    assert_eq!([kept, withdrawn].map(|seq| conversation.has_widget(seq)), [true, false]);
    assert_eq!(
        conversation.references("show_widget", r#"{"data":{"a":"query"}}"#)[0].place,
        Some(1)
    );
    assert_eq!(
        conversation.call("g", "widget_guidelines", r#"{"modules":["chart"]}"#).text,
        guidelines
    );
}

#[test]
fn an_id_that_a_kept_note_names_is_not_given_to_a_new_widget() {
    let mut conversation = Conversation::new(Config::default());
    let note = StoredNote::Values { result_seq: 1, values: Vec::new(), gone: Vec::new() };
    conversation.apply(Event::Note { note });
    assert_ne!(show(&mut conversation, "<p>").result_seq, 1);
}
