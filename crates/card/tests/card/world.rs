//! A page in a fake browser. Its frames answer as real ones do, unless a test silences them.

use inlay_card::*;
use inlay_core::arguments::Tool;
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

pub const SCRIPTED: &str = "<p>text</p><script>run()</script>";
pub const DRAWING: &str = "<svg viewBox='0 0 9 9'><circle r='4'/></svg>";

#[derive(Default)]
pub struct FakeStore {
    pub items: RefCell<BTreeMap<String, String>>,
    /// Keys that start so can be neither read nor written.
    pub blocked: Cell<Option<&'static str>>,
    /// The bytes that all its texts may have.
    pub room: Cell<Option<usize>>,
    /// It answers nothing until this is cleared.
    pub is_stalled: Rc<Cell<bool>>,
    pub writes: Cell<usize>,
}

impl FakeStore {
    pub fn put(&self, key: &str, text: &str) {
        self.items.borrow_mut().insert(key.to_owned(), text.to_owned());
    }

    pub fn text(&self, key: &str) -> String {
        self.items.borrow().get(key).cloned().unwrap_or_default()
    }

    fn answer<T: Clone + 'static>(&self, answer: Option<T>) -> Pending<Result<T, StoreFailed>> {
        let is_stalled = self.is_stalled.clone();
        Box::pin(std::future::poll_fn(move |_| match is_stalled.get() {
            true => Poll::Pending,
            false => Poll::Ready(answer.clone().ok_or(StoreFailed)),
        }))
    }

    fn allows(&self, key: &str) -> bool {
        !self.blocked.get().is_some_and(|start| key.starts_with(start))
    }
}

impl Store for FakeStore {
    fn get(&self, key: &str) -> Pending<Result<Option<String>, StoreFailed>> {
        self.answer(self.allows(key).then(|| self.items.borrow().get(key).cloned()))
    }

    fn set(&self, key: &str, text: Option<&str>) -> Pending<Result<(), StoreFailed>> {
        let mut items = self.items.borrow().clone();
        match text {
            Some(text) => items.insert(key.to_owned(), text.to_owned()),
            None => items.remove(key),
        };
        let bytes: usize = items.values().map(String::len).sum();
        let fits = text.is_none() || self.room.get().is_none_or(|room| bytes <= room);
        self.writes.set(self.writes.get() + 1);
        self.answer((self.allows(key) && fits).then(|| _ = self.items.replace(items)))
    }
}

#[derive(Default)]
pub struct FakeBrowser {
    pub storage: RefCell<HashMap<(Area, String), String>>,
    pub store: Rc<FakeStore>,
    /// Its cards are under `display: none`.
    pub is_hidden: Cell<bool>,
    /// Each reading of the date is later than the last, in any tab.
    readings: Cell<u64>,
}

impl Browser for FakeBrowser {
    fn stored(&self, area: Area, key: &str) -> Option<String> {
        self.storage.borrow().get(&(area, key.to_owned())).cloned()
    }

    fn store(&self, area: Area, key: &str, value: Option<&str>) {
        let (mut storage, key) = (self.storage.borrow_mut(), (area, key.to_owned()));
        match value {
            Some(value) => storage.insert(key, value.to_owned()),
            None => storage.remove(&key),
        };
    }

    fn records(&self, _: CardId) -> Rc<dyn Store> {
        self.store.clone()
    }

    fn unix_ms(&self) -> u64 {
        1_800_000_000_000 + 1000 * self.readings.replace(self.readings.get() + 1)
    }

    fn address(&self, url: &str) -> Option<WebAddress> {
        let url = url::Url::parse(url).ok()?;
        let host = url.host_str().unwrap_or_default().to_owned();
        Some(WebAddress { protocol: format!("{}:", url.scheme()), host, href: url.into() })
    }

    fn has_width(&self, _: CardId) -> bool {
        !self.is_hidden.get()
    }

    fn offers(&self, _: CardId, _: Remote) -> bool {
        true
    }
}

/// A text field that the user has set.
pub fn field(label: &str, text: &str) -> Value {
    let (key, identity) = (format!("#{label} 0"), format!("input {label}"));
    json!({ "key": key, "identity": identity, "label": label, "shown": text, "held": text })
}

/// A key of declared state.
pub fn key(name: &str, value: Value, is_changed: bool) -> Value {
    json!([name, { "json": value.to_string(), "isChanged": is_changed }])
}

/// The state and the fields that a document starts from, as `name=text`.
pub fn work_in(saved: &Value) -> Vec<String> {
    let line = |name: &Value, text: &Value| {
        format!("{}={}", name.as_str().unwrap(), text.as_str().unwrap())
    };
    let state = saved["state"].as_array().unwrap().iter().map(|key| line(&key[0], &key[1]["json"]));
    let fields =
        saved["fields"].as_array().unwrap().iter().map(|it| line(&it["label"], &it["shown"]));
    let mut all: Vec<String> = state.chain(fields).collect();
    all.sort();
    all
}

/// What the browser has been asked to do for one card.
#[derive(Default)]
pub struct Screen {
    pub model: ViewModel,
    pub source: String,
    pub has_frame: bool,
    /// Every message to its frames, without the envelope.
    pub posted: Vec<Value>,
    pub reports: Vec<Value>,
    /// The detail of each `inlay-values`.
    pub announced: Vec<Value>,
    pub values: Option<Value>,
    pub tasks: Vec<Task>,
    pub diagnoses: usize,
    pub focus_returns: usize,
    /// Its shell loads, and says nothing.
    pub shell_is_silent: bool,
    /// Its live document says nothing.
    pub widget_is_silent: bool,
    pub document: u64,
}

impl Screen {
    pub fn all(&self, kind: &str) -> Vec<&Value> {
        self.posted.iter().filter(|message| message["type"] == kind).collect()
    }

    pub fn runs(&self) -> usize {
        self.all("run").len()
    }

    pub fn notices(&self) -> String {
        let line = |notice: &Notice| format!("{} {}\n", notice.text, notice.quote);
        self.model.notices.iter().map(line).collect()
    }

    pub fn offers(&self, action: Action) -> bool {
        self.model.notices.iter().any(|notice| notice.actions.contains(&action))
    }
}

pub struct World {
    pub browser: Rc<FakeBrowser>,
    pub page: Page,
    pub now_ms: u64,
    screens: BTreeMap<CardId, Screen>,
    store_tasks: Vec<(CardId, StoreTask)>,
    last_element: u32,
}

impl World {
    pub fn new() -> Self {
        Self::in_browser(Rc::default())
    }

    /// Another tab.
    pub fn in_browser(browser: Rc<FakeBrowser>) -> Self {
        browser.storage.borrow_mut().retain(|(area, _), _| *area == Area::Local);
        Self::in_session(browser)
    }

    /// The same tab after a crash, or a duplicate of it.
    pub fn in_session(browser: Rc<FakeBrowser>) -> Self {
        let page = Page::new(browser.clone(), 0);
        Self {
            browser,
            page,
            now_ms: 0,
            screens: BTreeMap::new(),
            store_tasks: Vec::new(),
            last_element: 0,
        }
    }

    pub fn reload(mut self) -> Self {
        self.page.notice(PageEvent::Closing, self.now_ms);
        self.settle();
        Self::in_session(self.browser)
    }

    pub fn screen(&mut self, card: CardId) -> &mut Screen {
        self.screens.entry(card).or_default()
    }

    pub fn phase(&self, card: CardId) -> Phase {
        self.page.phase(card).unwrap().clone()
    }

    /// A card on screen. Nothing shows until the next event or wait.
    pub fn add(&mut self, attributes: &[(&str, &str)]) -> CardId {
        self.last_element += 1;
        self.attach(self.last_element, attributes)
    }

    pub fn attach(&mut self, element: u32, attributes: &[(&str, &str)]) -> CardId {
        let card = self.page.join(element, Tool::ShowWidget);
        self.configure(card, attributes);
        self.note(card, Event::Visible(true));
        self.note(card, Event::Near(true));
        card
    }

    pub fn configure(&mut self, card: CardId, attributes: &[(&str, &str)]) {
        let attribute = |name: &str| {
            attributes.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).to_owned())
        };
        let language = Language::from_tag(&attribute("lang").unwrap_or_default());
        let options = Options::read(&attribute, language);
        self.note(card, Event::Configured(options, Arc::default()));
    }

    /// Gives a card its whole call, and the host's verdict.
    pub fn give(&mut self, card: CardId, source: &str) {
        self.give_from(card, source, json!({}));
    }

    pub fn give_from(&mut self, card: CardId, source: &str, origins: Value) {
        let origins = &serde_json::from_value(origins).unwrap();
        let call = json!({ "title": "Test", "widget_code": source }).to_string();
        self.note(card, Event::Input(Input::Push(&call)));
        self.note(card, Event::Input(Input::Accept { result_seq: Some(7.0), origins }));
    }

    pub fn show(&mut self, source: &str, attributes: &[(&str, &str)]) -> CardId {
        let card = self.add(attributes);
        self.give(card, source);
        self.settle();
        card
    }

    /// A widget whose script never yields.
    pub fn show_hanging(&mut self, source: &str) -> CardId {
        let card = self.add(&[]);
        self.screen(card).widget_is_silent = true;
        self.give(card, source);
        self.settle();
        card
    }

    pub fn note(&mut self, card: CardId, event: Event<'_>) {
        self.page.handle(card, event, self.now_ms);
    }

    pub fn tell(&mut self, card: CardId, event: Event<'_>) {
        self.note(card, event);
        self.settle();
    }

    pub fn input(&mut self, card: CardId, input: Input<'_>) {
        self.tell(card, Event::Input(input));
    }

    pub fn press(&mut self, card: CardId, action: Action) {
        self.tell(card, Event::Acted(action));
    }

    /// A message from the card's current document.
    pub fn say(&mut self, card: CardId, message: Value) {
        self.say_with(card, message, Attachment::None);
    }

    pub fn say_with(&mut self, card: CardId, message: Value, attachment: Attachment) {
        self.answer(card, message, attachment);
        self.settle();
    }

    pub fn remove(&mut self, card: CardId) {
        let tasks = self.page.leave(card);
        self.store_tasks.extend(tasks.into_iter().map(|task| (card, task)));
        self.settle();
    }

    /// The frame saves these changes after an entry by the user, and the card writes them.
    pub fn enter(&mut self, card: CardId, mut changes: Value) {
        changes.as_object_mut().unwrap().entry("cause").or_insert("entry".into());
        self.say(card, json!({ "type": "save", "changes": changes }));
        self.wait(inlay_core::limits::WRITE_AFTER_INPUT_MS);
    }

    /// What the card's latest live document was given to start from.
    pub fn opened_with(&mut self, card: CardId) -> Value {
        self.screen(card).all("run").last().unwrap()["saved"].clone()
    }

    /// The answer to `values()`, if it comes at once.
    pub fn values(&mut self, card: CardId) -> Value {
        self.tell(card, Event::ValuesAsked(1));
        self.screen(card).values.take().unwrap_or_default()
    }

    /// Ends the card's oldest task.
    pub fn finish(&mut self, card: CardId, outcome: Result<(), &str>) {
        let task = self.screen(card).tasks.remove(0);
        let outcome = outcome.map(|()| Rc::new(()) as JsHandle).map_err(str::to_owned);
        self.tell(card, Event::Finished(task, outcome));
    }

    /// Lets time pass, waking the page whenever it has asked to be woken.
    pub fn wait(&mut self, duration_ms: u64) {
        let end_ms = self.now_ms + duration_ms;
        self.settle();
        while let Some(at_ms) = self.page.deadline_ms().filter(|at_ms| *at_ms <= end_ms) {
            assert!(at_ms > self.now_ms, "a deadline that has passed would spin the page");
            self.now_ms = at_ms;
            self.settle();
        }
        self.now_ms = end_ms;
    }

    pub fn settle(&mut self) {
        for _ in 0..1000 {
            let effects = self.page.settle(self.now_ms);
            if effects.is_empty() && !self.run_store_tasks() {
                return;
            }
            effects.into_iter().for_each(|(card, effect)| self.perform(card, effect));
        }
        panic!("the page never settles");
    }

    /// Returns whether any ended.
    fn run_store_tasks(&mut self) -> bool {
        let tasks = std::mem::take(&mut self.store_tasks);
        let count = tasks.len();
        for (card, mut task) in tasks {
            match task.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready((owner, stored)) => self.note(card, Event::Stored(owner, stored)),
                Poll::Pending => self.store_tasks.push((card, task)),
            }
        }
        self.store_tasks.len() < count
    }

    fn answer(&mut self, card: CardId, message: Value, attachment: Attachment) {
        let json =
            json!({ "document": self.screen(card).document, "message": message }).to_string();
        self.note(card, Event::Message { json: &json, attachment });
    }

    fn perform(&mut self, card: CardId, effect: Effect) {
        let screen = self.screen(card);
        match effect {
            Effect::Mount { .. } => {
                screen.has_frame = true;
                let says_hello = !screen.shell_is_silent;
                self.note(card, Event::ShellLoaded);
                if says_hello {
                    self.answer(card, json!({ "type": "hello" }), Attachment::None);
                }
            }
            Effect::Unmount => screen.has_frame = false,
            Effect::Diagnose { .. } => screen.diagnoses += 1,
            Effect::Post { json, .. } => self.deliver(card, serde_json::from_str(&json).unwrap()),
            Effect::Show(model) => screen.model = *model,
            Effect::ShowSource { text, replaces: true } => screen.source = text,
            Effect::ShowSource { text, .. } => screen.source += &text,
            Effect::Fire { name, json } => {
                let fired = if name == "inlay-report" {
                    &mut screen.reports
                } else {
                    &mut screen.announced
                };
                fired.push(serde_json::from_str(&json).unwrap());
            }
            Effect::Values { json, .. } => screen.values = serde_json::from_str(&json).unwrap(),
            Effect::Store(task) => self.store_tasks.push((card, task)),
            Effect::ReturnFocus => screen.focus_returns += 1,
            Effect::Start(task) => screen.tasks.push(task),
            _ => {}
        }
    }

    fn deliver(&mut self, card: CardId, envelope: Value) {
        let screen = self.screen(card);
        screen.document = envelope["document"].as_u64().unwrap();
        screen.posted.push(envelope["message"].clone());
        let reply = match envelope["message"]["type"].as_str().unwrap() {
            _ if screen.shell_is_silent => return,
            "finish" => "drawn",
            "run" if screen.widget_is_silent => "starting",
            _ if screen.widget_is_silent => return,
            "run" => "drawn",
            "ping" => "pong",
            "flush" => "flushed",
            _ => return,
        };
        self.answer(card, json!({ "type": reply }), Attachment::None);
    }
}
