//! The edits that one tag needs before it may run.

use super::{LivePage, Piece};
use crate::connecting::{ConnectingTag, DISARMED_PREFIX, Role};
use crate::libraries::Library;
use crate::tags::Tag;
use std::ops::Range;

/// Bounds the document's size, since each use embeds a whole library.
const LIBRARY_TAGS: usize = 16;

/// Copies the source into the page, with edits made from start to end.
#[derive(Default)]
pub(super) struct Editor<'a> {
    source: &'a str,
    copied: usize,
    page: LivePage,
    library_tags: usize,
}

impl<'a> Editor<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, ..Self::default() }
    }

    pub(super) fn edit(&mut self, tag: &Tag<'_>) {
        match ConnectingTag::named(tag.name).map(|tag| tag.role) {
            // The policy covers a stylesheet.
            Some(Role::Link) if tag.value("rel").eq_ignore_ascii_case("stylesheet") => {
                if let Some(library) = Library::for_url(tag.value("href")) {
                    self.point_at(library, tag, "href");
                }
            }
            Some(role) => self.disarm(tag, role),
            None if tag.is("script") => self.script(tag),
            None => {}
        }
    }

    pub(super) fn finish(mut self) -> LivePage {
        self.replace(self.source.len()..self.source.len(), "");
        self.page
    }

    fn replace(&mut self, span: Range<usize>, text: &str) {
        let kept = self.source.get(self.copied..span.start).unwrap_or_default();
        let lines = self.source.get(span.clone()).unwrap_or_default().matches('\n').count();
        self.page.pieces.push(Piece::Text([kept, &"\n".repeat(lines), text].concat()));
        self.copied = span.end;
    }

    fn disarm(&mut self, tag: &Tag<'_>, role: Role) {
        for attribute in tag.attributes.iter().filter(|it| role.acts_through(it.name)) {
            self.replace(attribute.span.start..attribute.span.start, DISARMED_PREFIX);
        }
    }

    fn script(&mut self, tag: &Tag<'_>) {
        if tag.value("type") == "importmap" {
            // It maps names to CDNs, and a second map could not override it.
            self.replace(tag.span.clone(), "<script type=text/plain>");
        } else if let Some(library) = Library::for_url(tag.value("src")) {
            self.point_at(library, tag, "src");
        } else {
            self.page.find_aliases(tag.content);
        }
    }

    fn point_at(&mut self, library: Library, tag: &Tag<'_>, key: &str) {
        if self.library_tags >= LIBRARY_TAGS {
            return;
        }
        self.library_tags += 1;
        self.page.uses(library);
        let url = tag.attribute(key).map(|attribute| attribute.span.clone());
        for attribute in &tag.attributes {
            let span = attribute.span.clone();
            match attribute.name.to_ascii_lowercase().as_str() {
                _ if url.as_ref() == Some(&span) => {
                    self.replace(span, &format!("{key}=\""));
                    self.page.pieces.extend([Piece::Library(library), Piece::Text("\"".into())]);
                }
                // The hash is of another file.
                "integrity" | "crossorigin" => self.replace(span, ""),
                // A local copy arrives at once, where the author counted on it coming late.
                "async" => self.replace(span, "defer"),
                _ => {}
            }
        }
    }
}
