#![allow(clippy::unwrap_used, reason = "a test helper should fail loudly")]

use inlay_chat::{Answer, AppTool, Chat, Effect, Entry, Event, Message, Setup, TurnError};
use inlay_host::{Conversation, Note, Provider, Shown, StoredNote, StoredOutcome, is_own_tool};
use serde_json::value::to_raw_value;
use serde_json::{Value, json};

const WIDGET: &str = r#"{"title":"T","widget_code":"<p>x</p>"}"#;

/// A driver with no I/O, which keeps what a real one would act on.
struct App {
    chat: Chat,
    host: Conversation,
    messages: Vec<Value>,
    entries: Vec<Entry>,
    /// The effects of the last event, without those that only add to the history.
    last: Vec<Effect>,
    has_faults: bool,
}

impl App {
    fn new(change: impl Fn(&mut Setup), messages: Vec<Value>) -> Self {
        let mut setup = Setup::default();
        setup.tools.push(AppTool::new("search", "", to_raw_value(&json!({})).unwrap()));
        change(&mut setup);
        let mut chat = Chat::new(setup).unwrap();
        let opened = chat.open(messages);
        let (host, messages, entries) =
            (Conversation::new(Default::default()), opened.messages, opened.entries);
        Self { chat, host, messages, entries, last: Vec::new(), has_faults: false }
    }

    fn asked(change: impl Fn(&mut Setup)) -> Self {
        let mut app = Self::new(change, Vec::new());
        app.send("Hi");
        app
    }

    fn take(&mut self, effects: Vec<Effect>) -> &[Effect] {
        self.last.clear();
        for effect in effects {
            match effect {
                Effect::Append { messages } => self.messages.extend(messages),
                Effect::Withdraw { count } => self.messages.truncate(self.messages.len() - count),
                Effect::BeginTurn { .. } | Effect::ToolResult(_) => {}
                other => self.last.push(other),
            }
        }
        &self.last
    }

    fn tell(&mut self, event: Event) -> &[Effect] {
        let effects = self.chat.handle(event);
        self.take(effects)
    }

    fn send(&mut self, text: &str) -> &[Effect] {
        self.tell(Event::Send(Message::new(text)))
    }

    fn reply(&mut self, text: &str, calls: &[(&str, &str)], reason: Option<&str>) -> &[Effect] {
        let call = |(index, (name, arguments)): (usize, &(&str, &str))| json!({"index": index, "id": format!("c{index}"), "function": {"name": name, "arguments": arguments}});
        let delta = json!({"content": text, "tool_calls": calls.iter().enumerate().map(call).collect::<Vec<_>>()});
        let mut reader = self.chat.reader();
        reader.push(&json!({"choices": [{"delta": delta, "finish_reason": reason}]}).to_string());
        reader.end();
        let answer = |call: &inlay_streams::Call| {
            let outcome = is_own_tool(&call.name)
                .then(|| self.host.call(&call.id, &call.name, &call.arguments))?;
            let mut answer = Answer::new(&outcome.text, outcome.is_error);
            answer.has_faults = self.has_faults;
            if let StoredOutcome::Drawn(drawn) = outcome.to_stored() {
                answer.drawn = Some(drawn);
            }
            Some(answer)
        };
        let answers = reader.calls().iter().map(answer).collect();
        let effects = self.chat.replied(&reader, answers, None);
        self.take(effects)
    }

    fn fail(&mut self, error: &str) -> &[Effect] {
        let effects = self.chat.replied(&self.chat.reader(), Vec::new(), Some(error.to_owned()));
        self.take(effects)
    }

    fn body(&self) -> Value {
        serde_json::from_str(&self.chat.body(self.messages.clone())).unwrap()
    }

    fn roles(&self) -> String {
        let role = |message: &Value| message["role"].as_str().unwrap().to_owned();
        self.body()["messages"].as_array().unwrap().iter().map(role).collect::<Vec<_>>().join(" ")
    }
}

fn late_note() -> Event {
    Event::Note { note: Note { text: "[Widget report] Late".into(), stored: StoredNote::Report } }
}

fn ended(error: Option<TurnError>) -> [Effect; 1] {
    [Effect::EndTurn { error }]
}

#[test]
fn a_reply_that_is_not_whole_says_why() {
    for (text, reason, error) in [
        ("Hello", Some("stop"), None),
        (" ", Some("stop"), Some(TurnError::Empty)),
        ("Hel", Some("length"), Some(TurnError::Length("length".into()))),
        ("", Some("content_filter"), Some(TurnError::Filtered("content_filter".into()))),
        ("Hel", Some("repetition"), Some(TurnError::Unexplained("repetition".into()))),
        ("Hel", None, Some(TurnError::Dropped)),
    ] {
        assert_eq!(App::asked(|_| ()).reply(text, &[], reason), ended(error));
    }
    let mut app = App::asked(|_| ());
    assert_eq!(app.reply("", &[("show_widget", WIDGET)], Some("tool_calls")), [Effect::Request]);
    assert_eq!(app.reply("", &[], Some("stop")), ended(None));
}

#[test]
fn every_call_gets_a_result_and_only_whole_ones_run() {
    let mut app = App::asked(|_| ());
    let calls = [("other", "{}"), ("search", "{\"q\":\"a\nb\"}"), ("search", "{\"q\":\"a")];
    let run = Effect::Run { name: "search".into(), arguments: r#"{"q":"a\nb"}"#.into() };
    assert_eq!(app.reply("", &calls, Some("length")), [run]);
    assert_eq!(
        app.tell(Event::Answered { answer: Answer::new("found", false) }),
        [Effect::Request]
    );
    let results: Vec<_> =
        app.messages[3..].iter().map(|it| it["content"].as_str().unwrap()).collect();
    assert!(
        results[0].contains("no tool named")
            && results[1] == "found"
            && results[2].contains("cut off")
    );

    assert_eq!(app.reply("", &[("search", "{\"q\":1}")], None), ended(Some(TurnError::Dropped)));
    assert!(app.messages.last().unwrap()["content"].as_str().unwrap().contains("not run"));
}

#[test]
fn a_turn_has_eight_requests_at_most() {
    let mut app = App::asked(|_| ());
    for _ in 0..7 {
        assert_eq!(app.reply("", &[("other", "{}")], Some("tool_calls")), [Effect::Request]);
    }
    assert_eq!(
        app.reply("", &[("other", "{}")], Some("tool_calls")),
        ended(Some(TurnError::Endless))
    );
}

#[test]
fn stop_keeps_what_was_waiting_and_asks_for_no_reply_to_it() {
    let mut app = App::asked(|_| ());
    assert_eq!(app.send("Waiting"), []);
    assert_eq!(app.tell(Event::Stop), [Effect::Abort]);
    app.tell(late_note());
    app.send("After");
    let [first, second] = [(), ()].map(|()| Effect::EndTurn { error: None });
    assert_eq!(
        app.reply("Par", &[("search", "{\"q\":1}")], None),
        [first, second, Effect::Request]
    );
    assert_eq!(app.roles(), "system user assistant tool user user user");
    assert_eq!(App::new(|_| (), Vec::new()).tell(Event::Stop), []);
}

#[test]
fn a_history_reopens_with_its_cut_pictures_which_no_request_holds() {
    let cut = r#"{"title":"T","widget_code":"<p>kept"#;
    for provider in [Provider::Openai, Provider::OpenaiResponses, Provider::Anthropic] {
        let mut app = App::asked(|setup| setup.provider = provider);
        app.reply(
            "Here.",
            &[("show_widget", WIDGET), ("other", "{}"), ("show_widget", cut)],
            Some("length"),
        );
        app.tell(late_note());
        app.reply("Done.", &[], Some("stop"));
        app.send("More");
        assert!(!app.body().to_string().contains("kept"));

        let reopened = App::new(|setup| setup.provider = provider, app.messages.clone());
        assert_eq!(reopened.messages, app.messages);
        let describe = |entry: &Entry| match entry {
            Entry::Call { arguments, is_cut, result, .. } => {
                format!("{arguments} {is_cut} {}", &result[..8])
            }
            Entry::User(Shown { text, .. }) | Entry::Text { text } => text.clone(),
            _ => String::new(),
        };
        assert_eq!(
            reopened.entries.iter().map(describe).filter(|it| !it.is_empty()).collect::<Vec<_>>(),
            [
                "Hi",
                "Here.",
                &format!("{WIDGET} false Accepted"),
                &format!("{cut} true The argu"),
                "Done.",
                "More"
            ]
        );
    }
}

#[test]
fn the_apps_prompt_comes_first_and_survives_a_reopening() {
    let stored = App::asked(|setup| setup.system = Some("Be brief.".into())).messages;
    let prompt = |system: Option<&str>| {
        App::new(|setup| setup.system = system.map(String::from), stored.clone()).messages[0]["content"].to_string()
    };
    assert!(prompt(None).starts_with(r#""Be brief.\n\n## Widgets"#));
    assert!(prompt(Some("Be kind.")).starts_with(r#""Be kind.\n\n## Widgets"#));
    assert_eq!(prompt(None).matches("## Widgets").count(), 1);
}

#[test]
fn with_fences_only_a_fault_asks_for_another_reply_and_roles_alternate() {
    let mut app = App::asked(|setup| (setup.fences, setup.tools) = (true, Vec::new()));
    app.has_faults = true;
    assert_eq!(app.reply("```widget T\n<p>x</p>\n```", &[], Some("stop")), [Effect::Request]);
    app.has_faults = false;
    assert_eq!(
        app.reply("```widget T replaces=w0\n<p>y</p>\n```\nDone.", &[], Some("stop")),
        ended(None)
    );
    app.send("Thanks");
    assert_eq!(app.roles(), "system user assistant user assistant user");
    let body = app.body();
    let last = body["messages"][5]["content"].as_str().unwrap();
    assert!(
        last.contains("It replaces w0") && last.ends_with("Thanks") && !last.contains("Close with")
    );
    assert!(body.get("tools").is_none());

    let entries = App::new(|setup| setup.fences = true, app.messages).entries;
    assert!(
        matches!(&entries[..], [Entry::User { .. }, Entry::Call { .. }, Entry::Call { result, .. }, Entry::Text { .. }, Entry::User { .. }] if result.contains("id is w2"))
    );
}

fn tool_results(app: &App) -> Vec<(&str, bool)> {
    let results = app.entries.iter().filter_map(|entry| match entry {
        Entry::ToolResult(result) => Some((&*result.text, result.is_error)),
        _ => None,
    });
    results.collect()
}

#[test]
fn a_history_says_which_tools_failed_and_who_wrote_what_whatever_the_wording() {
    for provider in [Provider::Openai, Provider::OpenaiResponses, Provider::Anthropic] {
        let mut app = App::new(|setup| setup.provider = provider, Vec::new());
        app.send("[Widget report] is what I typed");
        app.reply("", &[("search", "{\"q\":1}"), ("search", "{\"q\":2}")], Some("tool_calls"));
        for (text, is_error) in [("Error: is the first word", false), ("No luck", true)] {
            app.tell(Event::Answered { answer: Answer::new(text, is_error) });
        }
        app.tell(Event::Note {
            note: Note { text: "Reworded".into(), stored: StoredNote::Report },
        });
        app.reply("Done.", &[], Some("stop"));
        app.send("More");
        assert!(!app.body().to_string().contains("\"inlay\""));

        let reopened = App::new(|setup| setup.provider = provider, app.messages);
        assert_eq!(
            tool_results(&reopened),
            [("Error: is the first word", false), ("No luck", true)]
        );
        let said = reopened.entries.iter().filter_map(|entry| match entry {
            Entry::User(shown) => Some(&*shown.text),
            _ => None,
        });
        assert_eq!(said.collect::<Vec<_>>(), ["[Widget report] is what I typed", "More"]);
    }
}

#[test]
fn a_released_history_is_read_by_its_wording() {
    let call = |id| json!({"id": id, "function": {"name": "search", "arguments": "{}"}});
    let result = |id, content| json!({"role": "tool", "tool_call_id": id, "content": content});
    let stored = vec![
        json!({"role": "system", "content": "Be brief.\n\n## Widgets\nOld advice."}),
        json!({"role": "assistant", "tool_calls": [call("a"), call("b")]}),
        result("a", "1,2"),
        result("b", "Error: No table"),
        json!({"role": "user", "content": "[Widget report] The widget showed faults"}),
    ];
    let app = App::new(|_| (), stored);
    assert_eq!(
        (tool_results(&app), app.entries.len()),
        (vec![("1,2", false), ("Error: No table", true)], 2)
    );
    let prompt = app.messages[0]["content"].as_str().unwrap();
    assert!(prompt.starts_with("Be brief.\n\n## Widgets") && !prompt.contains("Old advice"));
}

#[test]
fn thinking_that_is_refused_is_left_out_once_and_for_good_and_no_message_changes() {
    const REFUSAL: &str = "HTTP 400: Invalid `signature` in `thinking` block.";
    let thought = |text| json!({"role": "assistant", "content": [{"type": "thinking", "thinking": text}, {"type": "text", "text": "Hi"}]});
    let stored = vec![json!({"role": "user", "content": "Hi"}), thought("old")];
    let anthropic = |setup: &mut Setup| setup.provider = Provider::Anthropic;
    let mut app = App::new(anthropic, stored.clone());
    app.send("More");
    assert_eq!(app.fail("HTTP 400: No such model").len(), 1);
    app.send("Again");
    assert!(app.body().to_string().contains("\"old\""));
    assert_eq!(app.fail(REFUSAL), [Effect::Request]);
    assert!(!app.body().to_string().contains("\"old\""));
    assert_eq!(app.fail(REFUSAL), ended(Some(TurnError::Failed(REFUSAL.into()))));

    app.send("Once more");
    app.fail(REFUSAL);
    app.reply("Done.", &[], Some("stop"));
    assert_eq!(app.messages[..2], stored);
    let body =
        App::new(anthropic, [app.messages, vec![thought("new")]].concat()).body().to_string();
    assert!(body.contains("\"new\"") && !body.contains("\"old\""));
}

#[test]
fn a_cut_call_is_told_what_cut_it() {
    for (reason, is_stopped, said) in [
        (Some("length"), false, "length limit, so send a shorter one."),
        (None, false, "no fault of the widget. If it is still wanted, send it again."),
        (None, true, "The user stopped the reply."),
    ] {
        let mut app = App::asked(|_| ());
        if is_stopped {
            app.tell(Event::Stop);
        }
        app.reply("", &[("show_widget", &WIDGET[..30])], reason);
        let result = app.messages[3]["content"].as_str().unwrap();
        assert!(
            result.starts_with("The arguments ended early") && result.ends_with(said),
            "{result}"
        );
    }
}

#[test]
fn regenerating_takes_back_all_that_followed_the_last_message_even_after_a_reopening() {
    for provider in [Provider::Openai, Provider::OpenaiResponses, Provider::Anthropic] {
        let mut app = App::new(|setup| setup.provider = provider, Vec::new());
        assert_eq!(app.tell(Event::Regenerate), ended(None));
        app.send("Hi");
        let asked = app.messages.clone();
        for is_reopened in [false, true] {
            app.reply("Here.", &[("show_widget", WIDGET)], Some("tool_calls"));
            app.reply("Done.", &[], Some("stop"));
            if is_reopened {
                app = App::new(|setup| setup.provider = provider, app.messages);
            }
            assert_eq!(app.tell(Event::Regenerate), [Effect::Request]);
            assert_eq!(app.messages, asked);
        }
    }
}

#[test]
fn a_message_is_shown_before_its_values_are_read_and_stop_still_stores_it() {
    let mut app = App::new(|_| (), Vec::new());
    let mut message = Message::new("Hi");
    message.reads_values = true;
    let shown = Effect::BeginTurn(Shown { text: "Hi".into(), widget: None });
    assert_eq!(app.chat.handle(Event::Send(message)), [shown, Effect::ReadValues]);
    app.tell(Event::Stop);
    assert_eq!(app.tell(Event::Values { notes: Vec::new() }), ended(None));
    assert_eq!(app.roles(), "system user");
}

#[test]
fn a_follow_up_is_shown_without_its_label_and_the_users_imitation_as_it_was_typed() {
    let labelled = "[Widget follow-up] The widget \"Tip\" wrote all the rest.\n\nWhy?";
    let mut app = App::new(|_| (), vec![json!({"role": "user", "content": labelled})]);
    app.send(labelled);
    let shown = |text: &str, widget: Option<&str>| {
        Entry::User(Shown { text: text.into(), widget: widget.map(String::from) })
    };
    assert_eq!(
        App::new(|_| (), app.messages).entries,
        [shown("Why?", Some("Tip")), shown(labelled, None)]
    );
}

#[test]
fn an_apps_tool_never_runs_on_arguments_that_came_with_no_name() {
    let mut app = App::asked(|_| ());
    let run = Effect::Run { name: "search".into(), arguments: r#"{"q":1}"#.into() };
    assert_eq!(app.reply("", &[("search", r#"{"q":1}{"path":2}"#)], Some("tool_calls")), [run]);
    assert_eq!(
        app.tell(Event::Answered { answer: Answer::new("found", false) }),
        [Effect::Request]
    );
    assert!(
        app.messages[4]["content"].as_str().unwrap().contains("joined to those of the call before")
    );
}

#[test]
fn a_history_that_was_cut_between_a_call_and_its_result_goes_without_that_result() {
    let result = json!({"role": "tool", "tool_call_id": "c0", "content": "found"});
    let mut app = App::new(|_| (), vec![result, json!({"role": "assistant", "content": "Here."})]);
    app.send("More.");
    assert_eq!(app.roles(), "system assistant user");
}
