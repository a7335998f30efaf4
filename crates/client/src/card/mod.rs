//! One card's state. Every change ends in [`Card::sync`], which brings the frame and the view up
//! to date with it.

mod actions;
mod export;
mod face;
mod follow_up;
mod inbox;
mod notices;
mod options;
mod report;
mod scripts;

pub use actions::Action;
pub use face::{Button, Face};
pub use notices::{Notice, Slot, Tone};

use crate::glue::Glue;
use crate::now_ms;
use crate::page::{self, look::Look, storage};
use crate::stage::Stage;
use crate::view::Parts;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use inlay_core::arguments::Tool;
use inlay_core::call::{Call, State};
use inlay_core::saved::Saved;
use inlay_core::source::Kind;
use inlay_core::wire::{Picture, View};
use options::Options;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, EventTarget, HtmlElement};

const NO_ZOOM: u32 = 100;

/// How timers, listeners and promises reach a card without keeping it alive.
#[derive(Clone)]
pub struct Handle(pub Weak<RefCell<Card>>);

impl Handle {
    /// Changes the card and syncs it. An event that the card itself set off waits its turn.
    pub fn act(&self, change: impl FnOnce(&mut Card) + 'static) {
        self.act_boxed(Box::new(change));
    }

    fn act_boxed(&self, change: Box<dyn FnOnce(&mut Card)>) {
        let Some(card) = self.0.upgrade() else { return };
        if let Ok(mut card) = card.try_borrow_mut() {
            change(&mut card);
            return card.sync();
        }
        let handle = self.clone();
        spawn_local(async move { handle.act_boxed(change) });
    }

    pub fn read<T>(&self, read: impl FnOnce(&Card) -> T) -> Option<T> {
        self.0.upgrade()?.try_borrow().ok().map(|card| read(&card))
    }

    pub fn listen(
        &self,
        target: &EventTarget,
        name: &'static str,
        handler: fn(&mut Card, &Event),
    ) -> EventListener {
        let handle = self.clone();
        EventListener::new(target, name, move |event| {
            let event = event.clone();
            handle.act(move |card| handler(card, &event));
        })
    }

    pub fn after(&self, delay_ms: u32, change: fn(&mut Card)) -> Timeout {
        let handle = self.clone();
        Timeout::new(delay_ms, move || handle.act(change))
    }

    pub fn is(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// How much a card needs its frames, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    None,
    Idle,
    Near,
    WorkedIn,
    /// It is streaming, or the host is waiting for its report.
    Fresh,
    Visible,
}

pub struct Card {
    me: Handle,
    pub element: HtmlElement,
    glue: Glue,
    parts: Parts,
    options: Options,
    pub call: Call,
    state: State,
    stall_timer: Option<Timeout>,
    pub stage: Option<Stage>,
    /// Why no frame can run on this page.
    broken: Option<String>,
    scripts: scripts::Scripts,
    report: report::Report,
    saved: Saved,
    look: Rc<Look>,
    notices: Vec<Notice>,
    follow_ups: follow_up::FollowUps,
    offered_file: Option<(String, web_sys::Blob)>,
    capturing: Option<Picture>,
    pub visible: bool,
    pub near: bool,
    fresh: bool,
    worked_in: bool,
    need: Option<Need>,
    height: u32,
    zoom: u32,
    /// The user opened a card that another has replaced.
    reopened: bool,
    source_open: bool,
    menu_open: bool,
    /// The listener that ends fullscreen when focus leaves the card.
    fullscreen: Option<EventListener>,
    _on_key: EventListener,
}

impl Drop for Card {
    fn drop(&mut self) {
        page::leave(&self.me, &self.element);
    }
}

impl Card {
    pub fn new(me: Handle, element: HtmlElement, root: HtmlElement, glue: Glue) -> Self {
        let tool = element.get_attribute("tool").and_then(|name| Tool::from_name(&name));
        page::join(&me, &element);
        let mut card = Self {
            _on_key: me.listen(&root, "keydown", Self::key_pressed),
            parts: Parts::mount(root, me.clone()),
            me,
            element,
            glue,
            options: Options::default(),
            call: Call::new(tool.unwrap_or_default()),
            state: State::Waiting,
            stall_timer: None,
            stage: None,
            broken: None,
            scripts: Default::default(),
            report: Default::default(),
            saved: Saved::default(),
            look: Rc::default(),
            notices: Vec::new(),
            follow_ups: Default::default(),
            offered_file: None,
            capturing: None,
            visible: false,
            near: false,
            fresh: false,
            worked_in: false,
            need: None,
            height: 0,
            zoom: NO_ZOOM,
            reopened: false,
            source_open: false,
            menu_open: false,
            fullscreen: None,
        };
        card.configure();
        card
    }

    /// Reads the element's attributes and the page's theme.
    pub fn configure(&mut self) {
        let options = Options::read(&self.element);
        self.call.set_stall_ms(options.stall_ms);
        if options.widget_id != self.options.widget_id {
            let stored = options.widget_id.as_deref().and_then(storage::load);
            self.saved = stored.unwrap_or_else(|| std::mem::take(&mut self.saved));
            self.height = if self.height == 0 { self.saved.height } else { self.height };
        }
        if options.frame_url != self.options.frame_url {
            (self.stage, self.broken, self.need) = (None, None, None);
        }
        let look = Look::of(&self.element, &self.parts.probe, options.scheme);
        if look != self.look {
            self.parts.set_variables(&look.variables);
            self.look = look;
        }
        self.options = options;
    }

    pub fn sync(&mut self) {
        let now = now_ms();
        self.state = self.call.state(now);
        self.fresh = match self.state {
            State::Waiting | State::Streaming => true,
            State::Ready => self.fresh && !self.report.is_sent(),
            State::Cut | State::Failed(_) => false,
        };
        // One timer serves the whole stream: when it fires early, it is set again.
        if let Some(at) =
            self.call.stalls_at_ms().filter(|at| *at > now && self.stall_timer.is_none())
        {
            let delay = (at - now).min(i32::MAX as u64) as u32;
            self.stall_timer = Some(self.me.after(delay, |card| card.stall_timer = None));
        }
        self.follow_source();
        self.sync_stage();
        if self.need.replace(self.need()) != self.need {
            page::roster::rebalance_soon();
        }
        self.sync_face();
    }

    /// Forgets what was known about a source that has since been replaced.
    fn follow_source(&mut self) {
        let revision = self.call.arguments().revision();
        if self.scripts.revision != revision {
            self.scripts = scripts::Scripts::for_revision(revision);
            self.report = Default::default();
            self.notices.clear();
        }
    }

    fn sync_stage(&mut self) {
        let view = self.view();
        let Some(stage) = self.stage.as_mut().filter(|stage| stage.is_connected()) else { return };
        stage.set_view(view);
        let runs = self.runs_scripts();
        if runs && self.start_scripts() {
            return;
        }
        let saved = (self.state == State::Ready && !runs).then_some(self.saved.widget.as_str());
        if let Some(stage) = &mut self.stage {
            stage.preview(self.call.arguments(), saved);
        }
    }

    pub fn need(&self) -> Need {
        let blank = self.call.arguments().source().bytes() == 0;
        match () {
            _ if self.broken.is_some() || (blank && !self.fresh) => Need::None,
            _ if self.fullscreen.is_some() || (self.visible && !self.is_collapsed()) => {
                Need::Visible
            }
            _ if self.fresh => Need::Fresh,
            _ if self.worked_in && self.stage.is_some() => Need::WorkedIn,
            _ if self.is_collapsed() && self.stage.is_none() => Need::None,
            _ if self.near && !self.is_collapsed() => Need::Near,
            _ => Need::Idle,
        }
    }

    pub fn set_mounted(&mut self, mounted: bool) {
        if !mounted {
            self.stage = None;
        } else if self.stage.is_none() {
            let url = self.options.frame_url.as_deref();
            self.stage = Stage::mount(&self.me, &self.parts.stage, &self.glue, url).ok();
            if self.stage.is_none() {
                self.policy_blocks("trusted-types");
            }
        }
    }

    fn view(&self) -> View {
        let arguments = self.call.arguments();
        View {
            scheme: self.look.scheme,
            variables: self.look.variables.clone(),
            lang: self.options.text.lang,
            title: self.title().to_owned(),
            fixed: arguments.fixed_height().is_some() || self.fullscreen.is_some(),
            fullscreen: self.fullscreen.is_some(),
            zoom: self.is_svg().then_some(self.zoom),
            paused: self.report.is_sent() && self.need() != Need::Visible,
        }
    }

    fn title(&self) -> &str {
        match self.call.arguments().title() {
            "" => self.options.text.untitled,
            title => title,
        }
    }

    fn source(&self) -> &str {
        self.call.arguments().source().text()
    }

    fn is_svg(&self) -> bool {
        self.call.arguments().source().kind() == Some(Kind::Svg)
    }

    fn is_collapsed(&self) -> bool {
        if self.options.replaced { !self.reopened } else { self.saved.collapsed }
    }

    fn store(&mut self) {
        if let Some(id) = &self.options.widget_id {
            storage::store(id, &mut self.saved);
        }
    }
}
