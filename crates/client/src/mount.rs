//! One card's place in the page: its element, its view and its frame. Effects end here.

use crate::dom::from_json;
use crate::frame::Frame;
use crate::glue::Glue;
use crate::look::look_at;
use crate::observers::return_focus;
use crate::tasks;
use crate::tell::Tell;
use crate::view::View;
use inlay_card::{Effect, Event, Face, Language, Options};
use std::cell::RefCell;
use web_sys::{CustomEvent, CustomEventInit, HtmlElement};

pub struct Mount {
    pub tell: Tell,
    pub element: HtmlElement,
    glue: Glue,
    view: View,
    frame: RefCell<Option<Frame>>,
}

impl Mount {
    pub fn new(element: HtmlElement, root: HtmlElement, glue: Glue, tell: Tell) -> Self {
        let view = View::mount(element.clone(), root, tell);
        Self { tell, element, glue, view, frame: RefCell::new(None) }
    }

    /// Tells the card its element's attributes and the page's theme.
    pub fn configure(&self) {
        let language = Language::from_tag(&self.glue.language_of(&self.element));
        let mut options = Options::read(&|name| self.element.get_attribute(name), language);
        options.tag = self.glue.tag_of(&self.element);
        options.rtl = self.glue.is_rtl(&self.element);
        let look = self.view.probe().map(|probe| look_at(&self.element, &probe, options.scheme));
        self.tell.event(Event::Configured(options, look.unwrap_or_default()));
    }

    pub fn perform(&self, effect: Effect) {
        match effect {
            Effect::Mount { url } => self.add_frame(url.as_deref()),
            Effect::Unmount => _ = self.frame.take(),
            Effect::Diagnose { url } => tasks::diagnose(url.as_deref(), &self.glue, self.tell),
            Effect::Post { json, attachment } => {
                let attachment = attachment.as_ref().map(tasks::unwrap_parcel).unwrap_or_default();
                self.frame.borrow().iter().for_each(|frame| frame.post(&json, &attachment));
            }
            Effect::Show(face) => self.show(*face),
            Effect::ShowSource { text, replaces } => self.view.show_source(&text, replaces),
            Effect::Report { json } => self.fire_report(&json),
            Effect::Talk(cue) => _ = self.glue.talk(&self.element, cue.name()),
            Effect::FocusHeader => self.view.focus_header(),
            Effect::ReturnFocus => return_focus(),
            Effect::Start(task) => tasks::start(task, &self.element, &self.glue, self.tell),
        }
    }

    fn add_frame(&self, url: Option<&str>) {
        let frame = self.view.stage().and_then(|at| Frame::add(&at, url, &self.glue, self.tell));
        match &frame {
            Some(frame) => frame.set_title(&self.view.title()),
            None => self.tell.event(Event::MountRefused),
        }
        self.frame.replace(frame);
    }

    fn show(&self, face: Face) {
        if face.title != self.view.title() {
            self.frame.borrow().iter().for_each(|frame| frame.set_title(&face.title));
        }
        self.view.show(face);
    }

    fn fire_report(&self, json: &str) {
        let init = CustomEventInit::new();
        init.set_bubbles(true);
        init.set_composed(true);
        init.set_detail(&from_json(json));
        if let Ok(event) = CustomEvent::new_with_event_init_dict("inlay-report", &init) {
            _ = self.element.dispatch_event(&event);
        }
    }
}
