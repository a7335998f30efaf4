//! One request of a widget's, and who may answer it.

use crate::outside::{fits_template, is_listed, outside_file};
use crate::styles::{self, Mentions, StyleFile};
use inlay_core::live::Editor;
use inlay_core::live::mentions::addresses;
use inlay_core::outside::{OutsideFile, Purpose};
use inlay_core::tags::tags;
use inlay_libraries::{Address, ImportMap, Usage, find};
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FileRequest {
    /// The address or specifier, as the frame will see it.
    pub name: String,
    pub usage: Usage,
    /// The id of the shipped file that answers it.
    pub file: Option<String>,
    /// The package, the version asked for and the one given, if their majors differ.
    pub substitute: Option<[String; 3]>,
    /// It only styles the page, so an inert document gets it too.
    pub styles_preview: bool,
    /// It is only for an inert document, and only for one that is not about to be replaced.
    pub draws_diagrams: bool,
    /// The address that the host's `resolve` may be asked for.
    pub ask_host: Option<String>,
    /// What the card may fetch, if neither a shipped file nor the host answers.
    pub outside: Option<OutsideFile>,
    /// It is a `url()` in CSS, whose text gets the file.
    pub is_in_style: bool,
    /// No tag names it: it is applied before the page's first.
    pub is_implied: bool,
}

/// What a source has written out: its addresses, its import maps and its words.
pub struct SourceAddresses {
    addresses: BTreeSet<String>,
    imports: ImportMap,
    mentions: Mentions,
}

/// Gives the `data:` address of a file that has come.
pub type Embedded<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The one character reference that addresses hold.
pub(crate) fn decoded(address: &str) -> String {
    address.replace("&amp;", "&")
}

pub(crate) fn is_remote(address: &str) -> bool {
    addresses(&format!("\"{address}")).next().is_some_and(|(at, _)| at == 1)
}

/// A URL object adds the last slash, and a srcdoc frame has no scheme to lend.
fn comparable(address: &str) -> String {
    absolute(address).trim_end_matches('/').to_owned()
}

fn absolute(address: &str) -> String {
    if address.starts_with("//") { format!("https:{address}") } else { address.to_owned() }
}

fn name_in(file: &StyleFile, base: &str) -> String {
    Address::parse(base)
        .and_then(|base| base.join(&file.name))
        .unwrap_or_else(|| decoded(&file.name))
}

impl FileRequest {
    pub(crate) fn with_purpose(self, purpose: Purpose) -> Self {
        Self { outside: self.outside.and_then(|file| outside_file(&file.address, purpose)), ..self }
    }
}

impl SourceAddresses {
    pub fn in_source(source: &str) -> Self {
        let mut imports = ImportMap::default();
        for tag in tags(source).filter(|tag| tag.is("script")) {
            if tag.value("type").eq_ignore_ascii_case("importmap") {
                imports.add(tag.content);
            }
        }
        let addresses = addresses(source).map(|(_, address)| comparable(&decoded(address)));
        Self { addresses: addresses.collect(), imports, mentions: Mentions::in_source(source) }
    }

    /// What a stylesheet names. `base` is its address, and is empty for the widget's own.
    pub fn requests_in_style(&self, css: &str, base: &str) -> Vec<FileRequest> {
        let request = |file: StyleFile| {
            let name = name_in(&file, base);
            let request = match file.purpose {
                Purpose::Style => self.request(&name, Usage::Style),
                purpose => FileRequest {
                    file: None,
                    is_in_style: true,
                    ..self.request(&name, Usage::Data).with_purpose(purpose)
                },
            };
            is_remote(&name).then_some(request)
        };
        styles::files_in(css, &self.mentions).into_iter().filter_map(request).collect()
    }

    /// An `@import` goes from a file, whose imports are applied before it. The frame acts on a widget's own.
    pub fn embed_in_style(&self, css: &str, base: &str, embedded: Embedded<'_>) -> String {
        styles::embed(css, &self.mentions, |file| match file.purpose {
            Purpose::Style => (!base.is_empty()).then(String::new),
            _ => Some(format!("url({})", embedded(&name_in(file, base))?)),
        })
    }

    pub fn embed_in_page(&self, page: &str, embedded: Embedded<'_>) -> String {
        let mut editor = Editor::new(page);
        for tag in tags(page) {
            let attribute = tag.attribute("style").map(|it| (it.span.clone(), it.value));
            let content = (tag.span.end..tag.span.end + tag.content.len(), tag.content);
            for (span, css) in attribute.into_iter().chain(tag.is("style").then_some(content)) {
                let written = page.get(span.clone()).unwrap_or_default();
                editor.replace(
                    span,
                    &written.replacen(css, &self.embed_in_style(css, "", embedded), 1),
                );
            }
        }
        editor.finish()
    }

    /// The patterns for tiles that the source wrote, and whose hosts the app lists.
    pub fn tile_templates(&self, tile_hosts: &str) -> impl Iterator<Item = &String> {
        let is_template = |address: &&String| ["{z}", "{x}"].iter().all(|it| address.contains(it));
        let templates = self.addresses.iter().filter(is_template);
        templates.filter(move |it| is_listed(&it.replace(['{', '}'], ""), tile_hosts))
    }

    pub fn tile(&self, address: &str, tile_hosts: &str) -> Option<OutsideFile> {
        let address = comparable(address);
        let is_written = self.tile_templates(tile_hosts).any(|it| fits_template(it, &address));
        let is_tile = is_written && is_listed(&address, tile_hosts);
        outside_file(&address, Purpose::Picture).filter(|_| is_tile)
    }

    /// Threat: a script puts what the user typed into an address, and has the host fetch it. So the
    /// host is asked only for one that stands whole in the source.
    pub fn request(&self, name: &str, usage: Usage) -> FileRequest {
        let mut request = self.request_written(name, usage);
        request.ask_host.take_if(|address| !self.addresses.contains(&comparable(address)));
        request
    }

    /// For a name that was read from the source, which its import map may complete.
    pub(crate) fn request_written(&self, name: &str, usage: Usage) -> FileRequest {
        let is_import = usage == Usage::Module;
        let mapped = is_import.then(|| self.imports.resolve(name)).flatten();
        let address = mapped.as_deref().unwrap_or(name);
        // JSON can be imported too.
        let found =
            find(address, usage).or_else(|| is_import.then(|| find(address, Usage::Data))?);
        let substitute = found.as_ref().and_then(|found| found.substitute.clone());
        let purpose = match usage {
            Usage::Script | Usage::Module => Purpose::Code,
            Usage::Style => Purpose::Style,
            Usage::Data => Purpose::Data,
        };
        FileRequest {
            name: name.to_owned(),
            usage,
            substitute: substitute.map(|it| [it.package, it.asked, it.got]),
            styles_preview: found
                .as_ref()
                .is_some_and(|it| it.while_streaming || usage == Usage::Style),
            file: found.map(|found| found.file),
            ask_host: is_remote(address).then(|| absolute(address)),
            outside: outside_file(address, purpose),
            is_in_style: false,
            is_implied: false,
            draws_diagrams: false,
        }
    }
}
