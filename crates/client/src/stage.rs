//! A card's shell frame, and what is being shown in it.

use crate::card::{Card, Handle};
use crate::glue::Glue;
use crate::{now_ms, to_json};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use inlay_core::arguments::Arguments;
use inlay_core::inert::{InertFilter, Writing};
use inlay_core::limits::{FRAME_MESSAGE_UNITS, FRAME_MESSAGES_PER_SECOND};
use inlay_core::live::LivePage;
use inlay_core::wire::{Envelope, FromFrame, ToFrame, View};
use js_sys::{Array, JsString};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlIFrameElement, MessageChannel, MessageEvent, MessagePort};

/// How long a loaded shell may stay silent before the page's policy is blamed.
const HELLO_MS: u32 = 2000;

enum Showing {
    Nothing,
    Inert { revision: u32, written: usize, filter: InertFilter, finished: bool },
    Live { revision: u32 },
}

pub struct Stage {
    frame: HtmlIFrameElement,
    _on_load: EventListener,
    link: Option<Link>,
    showing: Showing,
    document: u32,
    view: Option<View>,
    /// The current document is whole and on screen.
    pub drawn: bool,
    /// When a live document was last asked something that it has not answered.
    pub asked_at_ms: Option<u64>,
    pub unanswered_checks: u32,
}

/// The private channel to one load of the shell.
struct Link {
    port: MessagePort,
    _on_message: EventListener,
    /// Running until the shell says hello.
    silence: Option<Timeout>,
    second: u64,
    messages_this_second: usize,
}

impl Drop for Link {
    fn drop(&mut self) {
        self.port.close();
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.frame.remove();
    }
}

impl Stage {
    pub fn mount(
        card: &Handle,
        parent: &Element,
        glue: &Glue,
        url: Option<&str>,
    ) -> Result<Self, JsValue> {
        let frame: HtmlIFrameElement =
            leptos::prelude::document().create_element("iframe")?.unchecked_into();
        frame.set_attribute("sandbox", inlay_core::wire::SANDBOX_FLAGS)?;
        frame.set_attribute("allow", inlay_core::wire::FRAME_PERMISSIONS)?;
        match url {
            Some(url) => frame.set_attribute("src", url)?,
            None => glue.load_shell(&frame)?,
        }
        parent.append_child(&frame)?;
        // Added after insertion, which can fire `load` for the initial blank document.
        let on_load = card.listen(&frame, "load", |card, _| card.shell_loaded());
        Ok(Self {
            frame,
            _on_load: on_load,
            link: None,
            showing: Showing::Nothing,
            document: 0,
            view: None,
            drawn: false,
            asked_at_ms: None,
            unanswered_checks: 0,
        })
    }

    /// Also runs when the host moves the element, which reloads its frames.
    pub fn connect(&mut self, card: &Handle) -> Option<()> {
        self.view = None;
        self.clear();
        let channel = MessageChannel::new().ok()?;
        let port = channel.port1();
        let listener = card.clone();
        let on_message = EventListener::new(&port, "message", move |event| {
            let envelope: Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
            listener.act(move |card| {
                if let Some(message) =
                    card.stage.as_mut().and_then(|stage| stage.read(envelope.get(0)))
                {
                    card.receive(message, envelope.get(1));
                }
            });
        });
        port.start();
        // An opaque origin has no name to address, so the target is `*`.
        let ports = Array::of1(&channel.port2());
        self.frame
            .content_window()?
            .post_message_with_transfer(&JsValue::NULL, "*", &ports)
            .ok()?;
        let silence = Some(card.after(HELLO_MS, Card::shell_is_silent));
        self.link = Some(Link {
            port,
            _on_message: on_message,
            silence,
            second: 0,
            messages_this_second: 0,
        });
        Some(())
    }

    /// Drops a message that is malformed, too large or one too many.
    fn read(&mut self, json: JsValue) -> Option<FromFrame> {
        let link = self.link.as_mut()?;
        let second = now_ms() / 1000;
        let same_second = std::mem::replace(&mut link.second, second) == second;
        link.messages_this_second = if same_second { link.messages_this_second + 1 } else { 1 };
        let fits = json.dyn_ref::<JsString>()?.length() as usize <= FRAME_MESSAGE_UNITS;
        if !fits || link.messages_this_second > FRAME_MESSAGES_PER_SECOND {
            return None;
        }
        link.silence = None;
        let Envelope { document, message } = serde_json::from_str(&json.as_string()?).ok()?;
        let is_shells = matches!(message, FromFrame::Hello | FromFrame::HostPolicy { .. });
        (is_shells || document == self.document).then_some(message)
    }

    pub fn is_connected(&self) -> bool {
        self.link.is_some()
    }

    pub fn has_answered(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.silence.is_none())
    }

    pub fn send(&self, message: &ToFrame<'_>) {
        self.send_with(message, &JsValue::UNDEFINED);
    }

    fn send_with(&self, message: &ToFrame<'_>, attachment: &JsValue) {
        if let Some(link) = &self.link {
            _ = link.port.post_message(&Array::of2(
                &to_json(&Envelope { document: self.document, message }).into(),
                attachment,
            ));
        }
    }

    pub fn set_view(&mut self, view: View) {
        if self.view.as_ref() != Some(&view) {
            _ = self.frame.set_attribute("title", &view.title);
            self.send(&ToFrame::View { view: &view });
            self.view = Some(view);
        }
    }

    /// Writes what is new into the inert document. `saved` is given once the source is whole.
    pub fn preview(&mut self, arguments: &Arguments, saved: Option<&str>) {
        let text = arguments.source().text();
        let continues = matches!(self.showing, Showing::Inert { revision, written, finished, .. }
            if revision == arguments.revision() && (!finished || written == text.len()));
        if !continues {
            let filter = InertFilter::default();
            self.begin(Showing::Inert {
                revision: arguments.revision(),
                written: 0,
                filter,
                finished: false,
            });
            self.send(&ToFrame::Preview);
        }
        let Showing::Inert { written, filter, finished: finished @ false, .. } = &mut self.showing
        else {
            return;
        };
        let mut piece = filter.push(text.get(*written..).unwrap_or_default());
        *written = text.len();
        if saved.is_some() {
            *finished = true;
            piece += &filter.finish();
        }
        if !piece.is_empty() {
            self.send(&ToFrame::Write { text: &piece });
        }
        if let Some(saved) = saved {
            self.send(&ToFrame::Finish { saved });
        }
    }

    pub fn run(&mut self, revision: u32, page: &LivePage, libraries: &JsValue, saved: &str) {
        self.begin(Showing::Live { revision });
        self.asked_at_ms = Some(now_ms());
        self.send_with(&ToFrame::Run { page, saved }, libraries);
    }

    /// The next `preview` or `run` starts a new document.
    pub fn clear(&mut self) {
        self.begin(Showing::Nothing);
    }

    fn begin(&mut self, showing: Showing) {
        self.showing = showing;
        self.document = self.document.wrapping_add(1);
        self.drawn = false;
        self.answered();
    }

    pub fn answered(&mut self) {
        self.asked_at_ms = None;
        self.unanswered_checks = 0;
    }

    pub fn live_revision(&self) -> Option<u32> {
        if let Showing::Live { revision } = self.showing { Some(revision) } else { None }
    }

    /// Whether the document is the one that the user is left with, and not a preview of it.
    pub fn is_final(&self) -> bool {
        matches!(self.showing, Showing::Live { .. } | Showing::Inert { finished: true, .. })
    }

    pub fn writing(&self) -> Option<Writing> {
        if let Showing::Inert { filter, .. } = &self.showing {
            Some(filter.writing())
        } else {
            None
        }
    }
}
