//! Finds the libraries that a script asks for by URL or by import, so that the card can fetch them.

use super::{Alias, LivePage};
use crate::libraries::Library;

const ALIASES: usize = 32;

impl LivePage {
    /// Notes each quoted string in a script that names a library.
    pub(super) fn find_aliases(&mut self, script: &str) {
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
