//! One request of a widget's, and who may answer it.

use inlay_core::live::mentions::addresses;
use inlay_core::tags::tags;
use inlay_libraries::{ImportMap, Usage, find};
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
    /// No tag names it: it is applied before the page's first.
    pub is_implied: bool,
}

/// What a source has written out: its addresses, and its import maps.
pub struct SourceAddresses {
    addresses: BTreeSet<String>,
    imports: ImportMap,
}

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

impl SourceAddresses {
    pub fn in_source(source: &str) -> Self {
        let mut imports = ImportMap::default();
        for tag in tags(source).filter(|tag| tag.is("script")) {
            if tag.value("type").eq_ignore_ascii_case("importmap") {
                imports.add(tag.content);
            }
        }
        let addresses = addresses(source).map(|(_, address)| comparable(&decoded(address)));
        Self { addresses: addresses.collect(), imports }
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
        FileRequest {
            name: name.to_owned(),
            usage,
            substitute: substitute.map(|it| [it.package, it.asked, it.got]),
            styles_preview: found
                .as_ref()
                .is_some_and(|it| it.while_streaming || usage == Usage::Style),
            file: found.map(|found| found.file),
            ask_host: is_remote(address).then(|| absolute(address)),
            is_implied: false,
            draws_diagrams: false,
        }
    }
}
