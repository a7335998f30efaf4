//! A card's shell frame, and the private channel to it.

use crate::glue::Glue;
use crate::sender::EventSender;
use crate::tasks::js_handle;
use gloo_events::EventListener;
use inlay_card::{Attachment, Event};
use inlay_core::limits::FRAME_MESSAGE_UNITS;
use inlay_core::wire::{FRAME_PERMISSIONS, LIVE_SANDBOX_FLAGS};
use js_sys::{Array, JsString};
use leptos::prelude::document;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element, HtmlIFrameElement, MessageChannel, MessageEvent, MessagePort};

pub struct Frame {
    element: HtmlIFrameElement,
    connection: Rc<RefCell<Option<Port>>>,
    _on_load: EventListener,
}

impl Frame {
    pub fn add(
        parent: &Element,
        url: Option<&str>,
        glue: &Glue,
        sender: EventSender,
    ) -> Option<Self> {
        let element: HtmlIFrameElement = document().create_element("iframe").ok()?.unchecked_into();
        element.set_attribute("sandbox", LIVE_SANDBOX_FLAGS).ok()?;
        element.set_attribute("allow", FRAME_PERMISSIONS).ok()?;
        glue.load_shell(&element, url).ok()?;
        parent.append_child(&element).ok()?;

        let connection = Rc::new(RefCell::new(None));
        let (loaded, current) = (element.clone(), connection.clone());
        // Added after insertion, which can fire `load` for the initial blank document.
        let on_load = EventListener::new(&element, "load", move |_| {
            current.replace(Port::to_shell(&loaded, sender));
            sender.event(Event::ShellLoaded);
        });
        Some(Self { element, connection, _on_load: on_load })
    }

    pub fn post(&self, json: &str, attachment: &JsValue) {
        if let Some(connection) = &*self.connection.borrow() {
            _ = connection.port.post_message(&Array::of2(&json.into(), attachment));
        }
    }

    pub fn set_title(&self, title: &str) {
        self.element.set_title(title);
    }
}

impl Drop for Frame {
    fn drop(&mut self) {
        self.element.remove();
    }
}

/// A port, until it is dropped.
struct Port {
    port: MessagePort,
    _on_message: EventListener,
}

impl Port {
    fn open(port: MessagePort, mut on_message: impl FnMut(&MessageEvent) + 'static) -> Self {
        let listener =
            EventListener::new(&port, "message", move |event| on_message(event.unchecked_ref()));
        port.start();
        Self { port, _on_message: listener }
    }

    /// The channel to one load of the shell, which passes on each live document's heartbeat.
    fn to_shell(frame: &HtmlIFrameElement, sender: EventSender) -> Option<Self> {
        let channel = MessageChannel::new().ok()?;
        let (frame, window, mut heartbeat) = (frame.clone(), frame.content_window()?, None);
        let shell = window.clone();
        let connection = Port::open(channel.port1(), move |event| {
            // A frame that is moved has a new window at once, and its old one ends some time later.
            if frame.content_window().as_ref() != Some(&shell) {
                sender.event(Event::ShellDetached);
            }
            if let Ok(port) = event.ports().get(0).dyn_into() {
                heartbeat
                    .replace(Port::open(port, move |event| on_heartbeat(&event.data(), sender)));
                sender.event(Event::CodeReturned { after_ms: 0 });
            }
            on_shell_message(event.data(), sender);
        });
        // An opaque origin has no name to address, so the target is `*`.
        let ports = Array::of1(&channel.port2());
        window.post_message_with_transfer(&JsValue::NULL, "*", &ports).ok()?;
        Some(connection)
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        self.port.close();
    }
}

fn on_heartbeat(heartbeat: &JsValue, sender: EventSender) {
    sender.event(match (heartbeat.as_f64(), heartbeat.as_bool()) {
        (Some(ms), _) => Event::CodeReturned { after_ms: ms as u32 },
        (_, Some(is_open)) => Event::Dialog { is_open },
        _ => Event::CodeStarted,
    });
}

/// A message that is too large is dropped before it is copied into WASM memory.
fn on_shell_message(data: JsValue, sender: EventSender) -> Option<()> {
    let parts: Array = data.dyn_into().ok()?;
    let json: JsString = parts.get(0).dyn_into().ok()?;
    (json.length() as usize <= FRAME_MESSAGE_UNITS).then_some(())?;
    let content = parts.get(1);
    let attachment = match content.dyn_ref::<Blob>().map(Blob::size) {
        Some(bytes) => Attachment::Blob { content: js_handle(content), bytes: bytes as usize },
        None if content.is_string() => Attachment::Text(js_handle(content)),
        None => Attachment::None,
    };
    sender.event(Event::Message { json: &json.as_string()?, attachment });
    Some(())
}
