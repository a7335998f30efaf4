//! One card's place in the page: its element, its view and its frame. Effects end here.

use crate::dom::from_json;
use crate::frame::Frame;
use crate::glue::Glue;
use crate::observers::return_focus;
use crate::sender::EventSender;
use crate::tasks;
use crate::theme::theme_of;
use crate::view::View;
use inlay_card::{Effect, Event, Language, Options, ViewModel};
use std::cell::RefCell;
use web_sys::{CustomEvent, CustomEventInit, HtmlElement};

pub struct Mount {
    pub sender: EventSender,
    pub element: HtmlElement,
    pub glue: Glue,
    view: View,
    frame: RefCell<Option<Frame>>,
}

impl Mount {
    pub fn new(element: HtmlElement, root: HtmlElement, glue: Glue, sender: EventSender) -> Self {
        let view = View::mount(element.clone(), root, sender);
        Self { sender, element, glue, view, frame: RefCell::new(None) }
    }

    /// Tells the card its element's attributes and the page's theme.
    pub fn configure(&self) {
        let language = Language::from_tag(&self.glue.language_of(&self.element));
        let mut options = Options::read(&|name| self.element.get_attribute(name), language);
        options.tag = self.glue.tag_of(&self.element);
        options.rtl = self.glue.is_rtl(&self.element);
        let theme = self.view.probe().map(|probe| theme_of(&self.element, &probe, options.scheme));
        self.sender.event(Event::Configured(options, theme.unwrap_or_default()));
    }

    pub fn perform(&self, effect: Effect) {
        match effect {
            Effect::Mount { url } => self.add_frame(url.as_deref()),
            Effect::Unmount => _ = self.frame.take(),
            Effect::Diagnose { url } => tasks::diagnose(url.as_deref(), &self.glue, self.sender),
            Effect::Post { json, attachment } => {
                let attachment = attachment.as_ref().map(tasks::js_value).unwrap_or_default();
                self.frame.borrow().iter().for_each(|frame| frame.post(&json, &attachment));
            }
            Effect::Show(model) => self.show(*model),
            Effect::ShowSource { text, replaces } => self.view.show_source(&text, replaces),
            Effect::Fire { name, json } => self.fire(name, &json),
            Effect::Values { request, json } => {
                self.glue.give_values(&self.element, request, &json)
            }
            Effect::Store(task) => tasks::store(task, self.sender),
            Effect::FocusHeader => self.view.focus(".tools > :last-child"),
            Effect::Reveal => self.view.reveal(),
            Effect::FocusTools => self.view.focus(".tools > :first-child"),
            Effect::FocusQuestion => self.view.focus_question(),
            Effect::FocusFrame => self.view.focus("iframe"),
            Effect::ReturnFocus => return_focus(),
            Effect::Start(task) => tasks::start(task, &self.element, &self.glue, self.sender),
        }
    }

    fn add_frame(&self, url: Option<&str>) {
        let frame =
            self.view.frame_box().and_then(|at| Frame::add(&at, url, &self.glue, self.sender));
        match &frame {
            Some(frame) => frame.set_title(&self.view.title()),
            None => self.sender.event(Event::MountRefused),
        }
        self.frame.replace(frame);
    }

    fn show(&self, model: ViewModel) {
        if model.title != self.view.title() {
            self.frame.borrow().iter().for_each(|frame| frame.set_title(&model.title));
        }
        self.view.show(model);
    }

    fn fire(&self, name: &str, json: &str) {
        let init = CustomEventInit::new();
        init.set_bubbles(true);
        init.set_composed(true);
        init.set_detail(&from_json(json));
        if let Ok(event) = CustomEvent::new_with_event_init_dict(name, &init) {
            _ = self.element.dispatch_event(&event);
        }
    }
}
