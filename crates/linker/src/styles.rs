//! Finds the files that CSS names, and puts them into it, since a frame can fetch none.

use cssparser::{ParseError, Parser, Token, UnicodeRange};
use inlay_core::live::Editor;
use inlay_core::outside::Purpose;
use std::collections::BTreeSet;
use std::ops::Range;

/// Real stylesheets are far shallower, and each level uses stack.
const DEPTH: usize = 32;

pub struct StyleFile {
    /// As written.
    pub name: String,
    pub purpose: Purpose,
    /// The `url()`, or the whole of an `@import`.
    span: Range<usize>,
}

/// `characters` are those of the widget's source. A Chinese font comes in a hundred parts, so as in
/// a browser only those that the text needs are fetched.
pub fn files_in(css: &str, characters: &BTreeSet<char>) -> Vec<StyleFile> {
    let mut search = Search { characters, files: Vec::new(), is_wanted: true };
    if css.contains("url(") || css.contains("@import") {
        search.block(&mut Parser::new(css), 0);
    }
    search.files.retain(|file| !file.name.starts_with('#') && !file.name.starts_with("data:"));
    search.files
}

/// `replacement` gives the text that stands for a file, if it has come. Lines keep their numbers.
pub fn embed(
    css: &str,
    characters: &BTreeSet<char>,
    replacement: impl Fn(&StyleFile) -> Option<String>,
) -> String {
    let mut editor = Editor::new(css);
    for file in files_in(css, characters) {
        if let Some(text) = replacement(&file) {
            editor.replace(file.span, &text);
        }
    }
    editor.finish()
}

struct Search<'a> {
    characters: &'a BTreeSet<char>,
    files: Vec<StyleFile>,
    /// False once the current `@font-face` is seen to have none of the characters.
    is_wanted: bool,
}

impl Search<'_> {
    fn block(&mut self, parser: &mut Parser<'_>, depth: usize) {
        let mut is_font_face = false;
        loop {
            parser.skip_whitespace();
            let start = parser.position().byte_index();
            if let Ok(name) = parser.try_parse(|parser| parser.expect_url()) {
                self.add(&name, Purpose::Picture, start..parser.position().byte_index());
                continue;
            }
            let Ok(token) = parser.next().cloned() else { return };
            match token {
                Token::AtKeyword(name) if name.eq_ignore_ascii_case("import") => {
                    self.import(parser, start);
                }
                Token::AtKeyword(name) if name.eq_ignore_ascii_case("namespace") => {
                    _ = parser.next()
                }
                Token::AtKeyword(name) => is_font_face = name.eq_ignore_ascii_case("font-face"),
                Token::Ident(name) if name.eq_ignore_ascii_case("unicode-range") => {
                    self.ranges(parser)
                }
                Token::Function(_) | Token::CurlyBracketBlock if depth < DEPTH => {
                    let first = self.files.len();
                    _ = parser.parse_nested_block(|inner| {
                        self.block(inner, depth + 1);
                        Ok::<_, ParseError<()>>(())
                    });
                    if std::mem::take(&mut is_font_face) {
                        self.choose_font(first);
                    }
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, name: &str, purpose: Purpose, span: Range<usize>) {
        self.files.push(StyleFile { name: name.trim().to_owned(), purpose, span });
    }

    fn import(&mut self, parser: &mut Parser<'_>, start: usize) {
        let Ok(name) = parser.expect_url_or_string() else { return };
        let conditions = parser.position();
        while !matches!(parser.next(), Ok(Token::Semicolon) | Err(_)) {}
        if parser.slice_from(conditions).trim_matches([' ', ';']) != "print" {
            self.add(&name, Purpose::Style, start..parser.position().byte_index());
        }
    }

    fn ranges(&mut self, parser: &mut Parser<'_>) {
        self.is_wanted = false;
        while matches!(parser.next(), Ok(Token::Colon | Token::Comma)) {
            parser.skip_whitespace();
            let Ok(UnicodeRange { start, end }) = parser.try_parse(UnicodeRange::parse) else {
                return;
            };
            let next =
                char::from_u32(start).and_then(|start| self.characters.range(start..).next());
            self.is_wanted |= next.is_some_and(|next| u32::from(*next) <= end);
        }
    }

    /// A face lists one font in several formats.
    fn choose_font(&mut self, first: usize) {
        let rank = |file: &StyleFile| {
            let formats = [".woff2", ".woff", ".ttf", ".otf"];
            formats.iter().position(|format| file.name.contains(format)).unwrap_or(formats.len())
        };
        let best = self.files.drain(first..).min_by_key(rank);
        let is_wanted = std::mem::replace(&mut self.is_wanted, true);
        let font = best.map(|file| StyleFile { purpose: Purpose::Font, ..file });
        self.files.extend(font.filter(|_| is_wanted));
    }
}
