//! A widget call's arguments as they accumulate. Host and card both read them through this type,
//! so they agree on wrappers, limits and duplicate keys (the last one wins, as in `JSON.parse`).

use crate::decoder::{DecodeError, Decoder, Entries, Value};
use crate::limits::{self, Limit, clip};
use crate::source::{Kind, Source};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    #[default]
    ShowWidget,
    RenderWidget,
}

impl Tool {
    pub const ALL: [Self; 2] = [Self::ShowWidget, Self::RenderWidget];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.name() == name)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::ShowWidget => "show_widget",
            Self::RenderWidget => "render_widget",
        }
    }

    /// The argument that holds the source.
    pub const fn source_key(self) -> &'static str {
        match self {
            Self::ShowWidget => "widget_code",
            Self::RenderWidget => "html",
        }
    }

    pub const fn source_limit(self) -> Limit {
        match self {
            Self::ShowWidget => Limit::ShowSource,
            Self::RenderWidget => Limit::RenderSource,
        }
    }
}

/// A height that was given as text, such as `"300px"`. Any other unit means the default.
pub fn quoted_height(text: &str) -> Option<f64> {
    serde_json::from_str(text.trim().trim_end_matches("px")).ok()
}

/// Why arguments cannot be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Malformed(DecodeError),
    TooLarge { limit: Limit, actual: usize },
    NotText { key: &'static str, found: Value },
    Blank { key: &'static str },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Field {
    Title,
    Source,
    Height,
    AllowScripts,
    Replaces,
}

/// The decoded values, apart from the decoder that fills them.
#[derive(Debug)]
pub(crate) struct Fields {
    tool: Tool,
    open: Option<Field>,
    title: String,
    title_bytes: usize,
    source: Source,
    revision: u32,
    height: Option<f64>,
    quoted_height: String,
    allow_scripts: bool,
    replaces: String,
    not_text: Vec<(Field, Value)>,
}

impl Fields {
    /// Forgets any earlier value under `key`.
    fn begin(&mut self, key: &str) -> Option<Field> {
        let field = match (self.tool, key) {
            (_, "title") => {
                self.title.clear();
                self.title_bytes = 0;
                Field::Title
            }
            (tool, _) if key == tool.source_key() => {
                self.revision = self.revision().wrapping_add(u32::from(self.source.bytes() > 0));
                self.source = Source::new(tool.source_limit().bytes());
                Field::Source
            }
            (Tool::RenderWidget, "height") => {
                self.height = None;
                self.quoted_height.clear();
                Field::Height
            }
            (Tool::RenderWidget, "allowScripts") => {
                self.allow_scripts = false;
                Field::AllowScripts
            }
            (Tool::ShowWidget, "replaces") => {
                self.replaces.clear();
                Field::Replaces
            }
            _ => return None,
        };
        self.not_text.retain(|(earlier, _)| *earlier != field);
        Some(field)
    }

    fn revision(&self) -> u32 {
        self.revision.wrapping_add(u32::from(self.source.is_rewritten()))
    }

    pub(crate) fn source_mut(&mut self) -> &mut Source {
        &mut self.source
    }
}

impl Entries for Fields {
    fn open_string(&mut self, key: &str) {
        self.open = self.begin(key);
    }

    fn text(&mut self, piece: &str) {
        match self.open {
            Some(Field::Source) => self.source.push(piece),
            Some(Field::Title) => {
                let room = Limit::Title.bytes().saturating_sub(self.title_bytes);
                self.title.push_str(clip(piece, room));
                self.title_bytes = self.title_bytes.saturating_add(piece.len());
            }
            Some(Field::Height) => self.quoted_height.push_str(piece),
            Some(Field::Replaces) => self.replaces.push_str(piece),
            Some(Field::AllowScripts) | None => {}
        }
    }

    fn close_string(&mut self) {
        match self.open.take() {
            Some(Field::Source) => self.source.finish(),
            Some(Field::Height) => self.height = quoted_height(&self.quoted_height),
            _ => {}
        }
    }

    fn value(&mut self, key: &str, value: Value) {
        match (self.begin(key), value) {
            (Some(Field::Height), Value::Number(height)) => self.height = Some(height),
            (Some(Field::AllowScripts), _) => self.allow_scripts = value == Value::Bool(true),
            (None | Some(Field::Height), _) | (_, Value::Null) => {}
            (Some(Field::Replaces), Value::Bool(false)) => {}
            (Some(field), _) => self.not_text.push((field, value)),
        }
    }
}

#[derive(Debug)]
pub struct Arguments {
    decoder: Decoder,
    raw_bytes: usize,
    pub(crate) fields: Fields,
}

impl Arguments {
    pub fn new(tool: Tool) -> Self {
        let fields = Fields {
            tool,
            open: None,
            title: String::new(),
            title_bytes: 0,
            source: Source::new(tool.source_limit().bytes()),
            revision: 0,
            height: None,
            quoted_height: String::new(),
            allow_scripts: false,
            replaces: String::new(),
            not_text: Vec::new(),
        };
        Self { decoder: Decoder::default(), raw_bytes: 0, fields }
    }

    /// Reads argument text that has arrived in full, or as far as it got.
    pub fn parse(tool: Tool, json: &str) -> Self {
        let mut arguments = Self::new(tool);
        arguments.push(json);
        arguments
    }

    pub fn push(&mut self, delta: &str) {
        let room = Limit::RawArguments.bytes().saturating_sub(self.raw_bytes);
        self.raw_bytes = self.raw_bytes.saturating_add(delta.len());
        self.decoder.push(clip(delta, room), &mut self.fields);
    }

    /// Drops the argument text but keeps its values, for a caller that switches to snapshots.
    pub(crate) fn forget_text(&mut self) {
        self.decoder = Decoder::default();
        self.raw_bytes = 0;
    }

    pub fn tool(&self) -> Tool {
        self.fields.tool
    }

    /// Whether the argument object has closed.
    pub fn is_complete(&self) -> bool {
        self.decoder.is_done()
    }

    pub fn title(&self) -> &str {
        self.fields.title.trim()
    }

    /// The id of the widget that this one repairs.
    pub fn replaces(&self) -> Option<&str> {
        Some(self.fields.replaces.trim()).filter(|id| !id.is_empty())
    }

    pub fn source(&self) -> &Source {
        &self.fields.source
    }

    /// Changes whenever the source starts over instead of growing.
    pub fn revision(&self) -> u32 {
        self.fields.revision()
    }

    /// Changes when another source is given. Unwrapping leaves it the one that the host saw.
    pub(crate) fn edition(&self) -> u32 {
        self.fields.revision
    }

    /// The frame's height where the tool fixes it.
    pub fn fixed_height(&self) -> Option<u32> {
        (self.tool() == Tool::RenderWidget).then(|| {
            let asked = self.fields.height.map(|height| height.round() as u32);
            asked
                .unwrap_or(limits::RENDER_HEIGHT_DEFAULT)
                .clamp(limits::RENDER_HEIGHT_MIN, limits::RENDER_HEIGHT_MAX)
        })
    }

    /// Whether the widget's scripts run once it is accepted.
    pub fn is_scripted(&self) -> bool {
        match self.tool() {
            Tool::ShowWidget => self.source().kind() == Some(Kind::Html),
            Tool::RenderWidget => self.fields.allow_scripts,
        }
    }

    /// What is wrong with the arguments so far.
    pub fn fault(&self) -> Option<Fault> {
        let sizes = [
            (Limit::RawArguments, self.raw_bytes),
            (self.tool().source_limit(), self.source().bytes()),
            (Limit::Title, self.fields.title_bytes),
        ];
        let too_large = sizes.into_iter().find(|(limit, actual)| *actual > limit.bytes());
        let not_text = self.fields.not_text.first().map(|&(field, found)| {
            let key = match field {
                Field::Source => self.tool().source_key(),
                Field::Replaces => "replaces",
                _ => "title",
            };
            Fault::NotText { key, found }
        });
        too_large
            .map(|(limit, actual)| Fault::TooLarge { limit, actual })
            .or(self.decoder.error().map(Fault::Malformed))
            .or(not_text)
    }

    /// What is wrong with the arguments, given that no more will arrive.
    pub fn final_fault(&self) -> Option<Fault> {
        let blank = Fault::Blank { key: self.tool().source_key() };
        self.fault().or(self.source().is_blank().then_some(blank))
    }
}
