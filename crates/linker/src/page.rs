//! Goes through a page's tags. No edit adds or removes a line, so errors keep their numbers.

use crate::request::{FileRequest, SourceAddresses, decoded, is_remote};
use crate::{LOADER, TAG_NUMBER, scripts};
use inlay_core::connecting::DISARMED_PREFIX;
use inlay_core::limits::LINKED_FILES;
use inlay_core::live::mentions::{CHART, INDEXED_DB, MERMAID, TABLER, addresses};
use inlay_core::live::{Editor, is_stylesheet};
use inlay_core::outside::Purpose;
use inlay_core::tags::{Attribute, Tag, tags};
use inlay_libraries::Usage;
use serde::{Deserialize, Serialize};

/// What a word in the source brings with it, unless the source names that package itself.
const IMPLIED: [(&str, Usage, &str); 3] = [
    (CHART, Usage::Script, "//unpkg.com/chart.js/viz-chart.js"),
    (TABLER, Usage::Style, "//unpkg.com/@tabler/icons-webfont/dist/tabler-icons.min.css"),
    (INDEXED_DB, Usage::Script, "//unpkg.com/fake-indexeddb"),
];

const NPM_ADDRESS: &str = "https://esm.sh/";
const DIAGRAM_PREVIEW: &str = "//unpkg.com/mermaid/preview.js";

/// A script after a JavaScript parser has turned its imports into calls of the loader.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RewrittenScript {
    pub text: String,
    pub imports: Vec<String>,
    /// Those of them that are in `import()`.
    #[serde(default)]
    pub lazy: Vec<String>,
    /// Its whole strings that may be addresses.
    #[serde(default)]
    pub strings: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LinkedPage {
    pub page: String,
    pub requests: Vec<FileRequest>,
}

/// Takes a script, and whether it is a module. It gives nothing for one that does not parse.
type Reader<'a> = &'a dyn Fn(&str, bool) -> Option<RewrittenScript>;

pub fn link(page: &str, read: Reader<'_>) -> LinkedPage {
    Walk::over(page, Some(read))
}

/// What a source that may be unfinished seems to need. No script is parsed.
pub fn scan(source: &str) -> Vec<FileRequest> {
    Walk::over(source, None).requests
}

fn only_shipped(request: FileRequest) -> FileRequest {
    FileRequest { ask_host: None, outside: None, ..request }
}

struct Walk<'a> {
    read: Option<Reader<'a>>,
    written: SourceAddresses,
    editor: Editor<'a>,
    requests: Vec<FileRequest>,
}

impl<'a> Walk<'a> {
    fn over(page: &'a str, read: Option<Reader<'a>>) -> LinkedPage {
        let (written, editor) = (SourceAddresses::in_source(page), Editor::new(page));
        let mut walk = Self { read, written, editor, requests: Vec::new() };
        let mut has_diagrams = false;
        for (number, tag) in tags(page).enumerate() {
            walk.tag(&tag, number);
            has_diagrams |= tag.value("class").split(' ').any(|class| class == MERMAID);
        }
        if has_diagrams && read.is_none() {
            let request = walk.written.request(DIAGRAM_PREVIEW, Usage::Script);
            walk.add(FileRequest { draws_diagrams: true, ..only_shipped(request) });
        }
        for (_, usage, address) in IMPLIED.into_iter().filter(|(word, ..)| page.contains(word)) {
            let shipped = only_shipped(walk.written.request(address, usage));
            let request = FileRequest { is_implied: true, ..shipped };
            if walk.requests.iter().all(|named| named.file != request.file) {
                walk.add(request);
            }
        }
        LinkedPage { page: walk.editor.finish(), requests: walk.requests }
    }

    fn add(&mut self, request: FileRequest) {
        let key = |it: &FileRequest| (it.usage, it.is_in_style);
        let is_same =
            |other: &FileRequest| other.name == request.name && key(other) == key(&request);
        // With one too many, the user can be told of the limit.
        if self.requests.len() <= LINKED_FILES && !self.requests.iter().any(is_same) {
            self.requests.push(request);
        }
    }

    fn name(&mut self, name: &str, usage: Usage) {
        self.add(self.written.request_written(name, usage));
    }

    fn style(&mut self, css: &str) {
        self.written.requests_in_style(css, "").into_iter().for_each(|request| self.add(request));
    }

    /// An address in a script may never be used, but a shipped file costs the user nothing.
    fn guess(&mut self, address: &str, usages: &[Usage]) {
        let mut requests = usages.iter().map(|usage| self.written.request(address, *usage));
        let shipped = requests.find(|request| request.file.is_some());
        // Only a tag may style a preview.
        shipped
            .into_iter()
            .for_each(|it| self.add(FileRequest { styles_preview: false, ..only_shipped(it) }));
    }

    fn tag(&mut self, tag: &Tag<'_>, number: usize) {
        let remote = |key| tag.attribute(key).filter(|it| is_remote(it.value.trim()));
        let kind = tag.value("type").to_ascii_lowercase();
        let is_module = kind == "module";
        let runs = is_module || kind.is_empty() || kind.ends_with("script");
        self.style(tag.value("style"));
        // Tailwind makes CSS of `bg-[url(…)]`.
        self.files_in(tag.value("class"), None);
        match (tag.name.to_ascii_lowercase().as_str(), remote("src"), remote("href")) {
            ("script", Some(src), _) if runs && tag.attribute("nomodule").is_none() => {
                self.script_tag(tag, src, is_module, number);
            }
            ("script", Some(_), _) => {}
            ("script", ..) if kind == "importmap" => {
                // Once scripts are parsed, their imports say which of these are used.
                let listed = if self.read.is_none() { tag.content } else { "" };
                for (_, address) in addresses(listed) {
                    self.guess(address, &[Usage::Module]);
                }
            }
            ("script", ..) if kind.ends_with("babel") || kind.ends_with("jsx") => {
                self.jsx_script(tag)
            }
            ("script", ..) => self.inline_script(tag, runs, is_module),
            ("link", _, Some(href)) if is_stylesheet(tag) => {
                self.name(&decoded(href.value.trim()), Usage::Style);
                self.editor.insert(href.span.start, DISARMED_PREFIX);
            }
            ("style", ..) => self.style(tag.content),
            ("img", Some(picture), _) | ("image", _, Some(picture)) => {
                let request =
                    self.written.request_written(&decoded(picture.value.trim()), Usage::Data);
                self.add(request.with_purpose(Purpose::Picture));
            }
            _ => tag.attributes.iter().for_each(|attribute| self.handler(attribute)),
        }
    }

    /// The tag stays where it is, with its handlers, and its text has the loader run the file.
    fn script_tag(&mut self, tag: &Tag<'_>, src: &Attribute<'_>, is_module: bool, number: usize) {
        let usage = if is_module { Usage::Module } else { Usage::Script };
        self.name(&decoded(src.value.trim()), usage);
        // Only a module can be deferred with no address. An `async` one would come at once, where
        // the author counted on it coming late.
        let is_late = ["defer", "async"].iter().any(|name| tag.attribute(name).is_some());
        let deferral = if is_late && !is_module { " type=module data-inlay-classic" } else { "" };
        // Of two attributes with one name, the first counts.
        let marks = format!(" {TAG_NUMBER}={number}{deferral} ");
        self.editor.insert(tag.span.start + "<script".len(), &marks);
        for Attribute { name, span, .. } in &tag.attributes {
            if ["src", "async"].iter().any(|disarmed| name.eq_ignore_ascii_case(disarmed)) {
                self.editor.insert(span.start, DISARMED_PREFIX);
            }
        }
        let content = tag.span.end..tag.span.end + tag.content.len();
        self.editor.replace(content, &format!("{LOADER}.tag({number})"));
    }

    fn inline_script(&mut self, tag: &Tag<'_>, runs: bool, is_module: bool) {
        let rewritten = self.imports_in(tag.content, is_module, runs);
        let imports = rewritten.as_ref().map_or(&[][..], |rewritten| &rewritten.imports);
        let first = if is_module { Usage::Module } else { Usage::Script };
        for (_, address) in addresses(tag.content) {
            if imports.iter().all(|import| import != address) {
                self.guess(address, &[Usage::Data, Usage::Style, first]);
            }
        }
        self.files_in(tag.content, rewritten.as_ref().map(|it| &it.strings[..]));
        if let Some(RewrittenScript { text, .. }) = rewritten {
            self.editor.replace(tag.span.end..tag.span.end + tag.content.len(), &text);
        }
    }

    /// Babel makes a module of it, which the frame links when the browser has refused its imports. A
    /// bare name would fail before that, so one that ships gets an address.
    fn jsx_script(&mut self, tag: &Tag<'_>) {
        for (at, name) in scripts::imports_in(tag.content) {
            let request = self.written.request_written(name, Usage::Module);
            let is_bare = request.file.is_some() && request.ask_host.is_none();
            let start = if is_bare { NPM_ADDRESS } else { "" };
            self.editor.insert(tag.span.end + at, start);
            self.name(&format!("{start}{name}"), Usage::Module);
        }
        self.inline_script(tag, false, false);
    }

    /// Those that are not already known as an import, or as a shipped file. With a parser's `strings`,
    /// a comment or a sample of code cannot hold the widget. A picture may be in a string of markup.
    fn files_in(&mut self, script: &str, strings: Option<&[String]>) {
        for (address, usage, purpose) in scripts::files_in(script).take(2 * LINKED_FILES) {
            let is_string = strings.is_none_or(|all| all.iter().any(|string| string == address));
            let is_new =
                self.requests.iter().all(|known| known.name != address || known.is_in_style);
            if is_new && (is_string || purpose == Purpose::Picture) {
                self.add(self.written.request_written(address, usage).with_purpose(purpose));
            }
        }
    }

    fn handler(&mut self, Attribute { name, value, span }: &Attribute<'_>) {
        let is_handler = name.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("on"));
        let may_import = is_handler && value.contains("import");
        if let Some(RewrittenScript { text, .. }) = self.imports_in(value, false, may_import) {
            let quote = if text.contains('"') { '\'' } else { '"' };
            self.editor.replace(span.clone(), &format!("{name}={quote}{text}{quote}"));
        }
        if is_handler {
            self.files_in(value, None);
        }
    }

    fn imports_in(&mut self, script: &str, is_module: bool, runs: bool) -> Option<RewrittenScript> {
        let names_any = script.contains("import") || addresses(script).next().is_some();
        let read = self.read.filter(|_| runs && (names_any || is_module))?;
        let rewritten = read(script, is_module)?;
        rewritten.imports.iter().for_each(|specifier| self.name(specifier, Usage::Module));
        Some(rewritten)
    }
}
