//! Prepares accepted HTML to run: library URLs point at the shipped copies, and tags that would
//! open a connection are disarmed. No edit adds or removes a line, so errors keep their numbers.

use crate::libraries::Library;
use crate::tags::{Tag, tags};
use serde::Serialize;
use std::ops::Range;

/// Bounds the document's size, since each use embeds a whole library.
const LIBRARY_TAGS: usize = 16;
const ALIASES: usize = 32;

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Piece {
    Text(String),
    /// The shell puts the library's `data:` URL here.
    Library(Library),
}

/// A name by which the widget's scripts ask for a library.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Alias {
    pub name: String,
    pub library: Library,
    /// For an ES import, the global whose members the module exports.
    pub global: Option<&'static str>,
}

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LivePage {
    pub pieces: Vec<Piece>,
    pub aliases: Vec<Alias>,
    /// Run before the source, in this order, so that imports can re-export them.
    pub imported: Vec<Library>,
    /// Everything that the card must fetch.
    pub libraries: Vec<Library>,
}

impl LivePage {
    pub fn new(source: &str) -> Self {
        let source = without_nested_documents(source);
        let tags: Vec<Tag<'_>> = tags(&source).collect();
        let mut editor = Editor { source: &source, ..Editor::default() };
        for (index, tag) in tags.iter().enumerate() {
            if tag.is("script") {
                editor.script(tag, &tags, index);
            } else if tag.is("link") {
                editor.link(tag);
            } else if tag.is("meta") || tag.is("base") {
                editor.disarm(tag, &["http-equiv", "href", "name"]);
            } else if ["iframe", "frame", "embed", "object"].iter().any(|name| tag.is(name)) {
                editor.disarm(tag, &["src", "data"]);
            }
        }
        editor.replace(source.len()..source.len(), "");
        editor.page
    }

    fn uses(&mut self, library: Library) {
        if !self.libraries.contains(&library) {
            self.libraries.push(library);
        }
    }

    /// Notes each quoted string in a script that names a library.
    fn find_aliases(&mut self, script: &str) {
        let mut before = "";
        for quoted in script.split(['"', '\'', '`']) {
            let keyword = before.trim_end().trim_end_matches('(').trim_end();
            let imported = keyword.ends_with("import") || before.trim_end().ends_with("from");
            before = quoted;
            let library =
                if imported { Library::for_import(quoted) } else { Library::for_url(quoted) };
            let known = self.aliases.iter().any(|alias| alias.name == quoted);
            let Some(library) = library.filter(|_| !known && self.aliases.len() < ALIASES) else {
                continue;
            };
            let global = imported.then(|| library.global());
            self.aliases.push(Alias { name: quoted.to_owned(), library, global });
            for library in library.needs().filter(|_| imported).into_iter().chain([library]) {
                self.uses(library);
                if imported && !self.imported.contains(&library) {
                    self.imported.push(library);
                }
            }
        }
    }
}

/// Copies the source into the page, with edits made from start to end.
#[derive(Default)]
struct Editor<'a> {
    source: &'a str,
    copied: usize,
    page: LivePage,
    library_tags: usize,
    /// The call in an `onload` handler that was dropped for its fallback.
    fallback: Option<String>,
}

impl Editor<'_> {
    fn replace(&mut self, span: Range<usize>, text: &str) {
        let kept = self.source.get(self.copied..span.start).unwrap_or_default();
        let lines = self.source.get(span.clone()).unwrap_or_default().matches('\n').count();
        self.page.pieces.push(Piece::Text([kept, &"\n".repeat(lines), text].concat()));
        self.copied = span.end;
    }

    fn rename(&mut self, attribute_start: usize) {
        self.replace(attribute_start..attribute_start, "data-inlay-");
    }

    fn disarm(&mut self, tag: &Tag<'_>, names: &[&str]) {
        for attribute in &tag.attributes {
            if names.iter().any(|name| attribute.name.eq_ignore_ascii_case(name)) {
                self.rename(attribute.span.start);
            }
        }
    }

    fn link(&mut self, tag: &Tag<'_>) {
        if !tag.value("rel").eq_ignore_ascii_case("stylesheet") {
            self.disarm(tag, &["href"]);
        } else if let Some(library) = Library::for_url(tag.value("href")) {
            self.point_at(library, tag, "href", None);
        }
    }

    fn script(&mut self, tag: &Tag<'_>, all: &[Tag<'_>], index: usize) {
        if tag.value("type") == "importmap" {
            // It maps names to CDNs, and a second map could not override it.
            self.replace(tag.span.clone(), "<script type=text/plain>");
        } else if let Some(library) = Library::for_url(tag.value("src")) {
            if self.library_tags < LIBRARY_TAGS {
                self.point_at(library, tag, "src", early_onload(all, index));
            }
        } else {
            self.page.find_aliases(tag.content);
            self.guard_fallback(tag);
        }
    }

    /// Sends `if (…) init()` through `frame/libraries/start.ts`, which forgives it for coming early.
    fn guard_fallback(&mut self, script: &Tag<'_>) -> Option<()> {
        let name = self.fallback.as_deref()?;
        let call = [name, "()"].concat();
        let at = script.content.find("\nif")? + 1;
        let (before, _) = script.content.get(at..)?.split_once(&call)?;
        let is_one_statement = !before.contains(';') && before.trim_end().ends_with([')', '{']);
        let start = script.span.end + at + is_one_statement.then_some(before.len())?;
        self.replace(start..start + call.len(), &["inlayStart(", name, ")"].concat());
        self.fallback.take().map(drop)
    }

    fn point_at(
        &mut self,
        library: Library,
        tag: &Tag<'_>,
        key: &str,
        onload: Option<EarlyOnload>,
    ) {
        if self.library_tags >= LIBRARY_TAGS {
            return;
        }
        self.library_tags += 1;
        self.page.uses(library);
        let url = tag.attribute(key).map(|attribute| attribute.span.clone());
        for attribute in &tag.attributes {
            let span = attribute.span.clone();
            match (attribute.name.to_ascii_lowercase().as_str(), &onload) {
                _ if url.as_ref() == Some(&span) => {
                    self.replace(span, &[key, "=\""].concat());
                    self.page.pieces.extend([Piece::Library(library), Piece::Text("\"".into())]);
                }
                // The hash is of another file.
                ("integrity" | "crossorigin", _) => self.replace(span, ""),
                // A local copy arrives at once, where the author counted on it coming late.
                ("async", _) => self.replace(span, "defer"),
                ("onload", Some(EarlyOnload::HasFallback(name))) => {
                    self.replace(span, "");
                    self.fallback = Some(name.clone());
                }
                ("onload", Some(EarlyOnload::OnlyCall)) => self.rename(span.start),
                _ => {}
            }
        }
    }
}

/// Models put `onload="init()"` on a library's tag and define `init` in a later script. The
/// handler then fires too early and throws.
enum EarlyOnload {
    /// A later script calls the function too, so the handler is dropped.
    HasFallback(String),
    /// Nothing else calls it, so the frame runs the handler once the document is parsed.
    OnlyCall,
}

fn early_onload(all: &[Tag<'_>], index: usize) -> Option<EarlyOnload> {
    let (earlier, later) = all.split_at_checked(index)?;
    let tag = later.first()?;
    if tag.attribute("defer").or(tag.attribute("async")).is_some() {
        return None;
    }
    let separates = |c: char| !(c.is_ascii_alphanumeric() || c == '_' || c == '$' || c == '.');
    let (callee, _) = tag.value("onload").split_once("()")?;
    let name = callee.rsplit(separates).next()?;
    let name = name.strip_prefix("window.").unwrap_or(name);
    let mentions = |tags: &[Tag<'_>]| {
        let words =
            tags.iter().filter(|tag| tag.is("script")).flat_map(|t| t.content.split(separates));
        words.filter(|word| word.strip_prefix("window.").unwrap_or(word) == name).count()
    };
    match (name.is_empty(), mentions(earlier), mentions(later)) {
        (false, 0, 1) => Some(EarlyOnload::OnlyCall),
        (false, 0, 2..) => Some(EarlyOnload::HasFallback(name.to_owned())),
        _ => None,
    }
}

/// Threat: a nested `srcdoc` frame has fresh globals, WebRTC among them. A zero-width joiner in the
/// word stops it being that attribute, is invisible in prose, and is legal in a variable's name.
/// `frame.srcdoc` and `"srcdoc"` cannot be the attribute, and the frame guards those uses.
fn without_nested_documents(source: &str) -> String {
    let lower = source.to_ascii_lowercase();
    let mut out = String::with_capacity(source.len());
    let mut copied = 0;
    for (at, word) in lower.match_indices("srcdoc") {
        let (before, after) = (source.get(..at), source.get(at + word.len()..));
        if before.is_some_and(|b| !b.ends_with('.'))
            && after.is_some_and(|a| !a.starts_with(['"', '\'']))
        {
            out.extend([source.get(copied..at + 3).unwrap_or_default(), "\u{200d}"]);
            copied = at + 3;
        }
    }
    out + source.get(copied..).unwrap_or_default()
}
