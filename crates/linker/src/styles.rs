//! Finds the files that CSS names, and puts them into it, since a frame can fetch none.

use cssparser::{ParseError, Parser, Token, UnicodeRange};
use inlay_core::live::Editor;
use inlay_core::outside::Purpose;
use std::collections::BTreeSet;
use std::ops::Range;

/// Real stylesheets are far shallower, and each level uses stack.
const DEPTH: usize = 32;
/// A stylesheet with more pictures than this is a catalogue, as of flags, of which a widget uses few.
const FEW_PICTURES: usize = 24;

/// What a widget's source has, by which the parts of a stylesheet that it needs are known.
pub struct Mentions {
    characters: BTreeSet<char>,
    source: String,
}

impl Mentions {
    pub fn in_source(source: &str) -> Self {
        let characters = ('!'..='~').chain(source.chars().filter(|it| !it.is_ascii())).collect();
        Self { characters, source: source.to_ascii_lowercase() }
    }

    /// A script may put a class together, so `.fi-us` needs only the word `us`.
    fn may_match(&self, selectors: &str) -> bool {
        let has_class = |rest: &str| {
            let class = rest.split(|it: char| !it.is_alphanumeric() && it != '-').next();
            let word = class.and_then(|it| it.rsplit('-').next()).unwrap_or_default();
            let is_apart = |(at, _): (usize, &str)| {
                let (before, rest) = self.source.split_at(at);
                let after = rest.split_at(word.len()).1;
                !before.ends_with(char::is_alphanumeric)
                    && !after.starts_with(char::is_alphanumeric)
            };
            self.source.match_indices(&word.to_ascii_lowercase()).any(is_apart)
        };
        selectors.split(',').any(|selector| selector.split('.').skip(1).all(has_class))
    }
}

pub struct StyleFile {
    /// As written.
    pub name: String,
    pub purpose: Purpose,
    /// The `url()`, or the whole of an `@import`.
    span: Range<usize>,
    /// Those of the rule that it is in.
    selectors: Range<usize>,
}

/// A Chinese font comes in a hundred parts. As in a browser, only what the widget needs is fetched.
pub fn files_in(css: &str, mentions: &Mentions) -> Vec<StyleFile> {
    let mut search = Search {
        characters: &mentions.characters,
        files: Vec::new(),
        selectors: 0..0,
        is_wanted: true,
    };
    if css.contains("url(") || css.contains("@import") {
        search.block(&mut Parser::new(css), 0);
    }
    search.files.retain(|file| !file.name.starts_with('#') && !file.name.starts_with("data:"));
    let is_picture = |file: &StyleFile| file.purpose == Purpose::Picture;
    if search.files.iter().filter(|file| is_picture(file)).count() > FEW_PICTURES {
        let is_used = |file: &StyleFile| {
            css.get(file.selectors.clone()).is_some_and(|it| mentions.may_match(it))
        };
        search.files.retain(|file| !is_picture(file) || is_used(file));
    }
    search.files
}

/// `replacement` gives the text that stands for a file, if it has come. Lines keep their numbers.
pub fn embed(
    css: &str,
    mentions: &Mentions,
    replacement: impl Fn(&StyleFile) -> Option<String>,
) -> String {
    let mut editor = Editor::new(css);
    for file in files_in(css, mentions) {
        if let Some(text) = replacement(&file) {
            editor.replace(file.span, &text);
        }
    }
    editor.finish()
}

struct Search<'a> {
    characters: &'a BTreeSet<char>,
    files: Vec<StyleFile>,
    selectors: Range<usize>,
    /// False once the current `@font-face` is seen to have none of the characters.
    is_wanted: bool,
}

impl Search<'_> {
    fn block(&mut self, parser: &mut Parser<'_>, depth: usize) {
        let (mut is_font_face, mut rule_start) = (false, parser.position().byte_index());
        loop {
            let is_first = parser.position().byte_index() == rule_start;
            parser.skip_whitespace();
            let start = parser.position().byte_index();
            if is_first {
                rule_start = start;
            }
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
                    let (first, is_rule) = (self.files.len(), token == Token::CurlyBracketBlock);
                    if is_rule {
                        self.selectors = rule_start..start;
                    }
                    _ = parser.parse_nested_block(|inner| {
                        self.block(inner, depth + 1);
                        Ok::<_, ParseError<()>>(())
                    });
                    if is_rule {
                        rule_start = parser.position().byte_index();
                    }
                    if std::mem::take(&mut is_font_face) {
                        self.choose_font(first);
                    }
                }
                Token::Semicolon => rule_start = parser.position().byte_index(),
                _ => {}
            }
        }
    }

    fn add(&mut self, name: &str, purpose: Purpose, span: Range<usize>) {
        let (name, selectors) = (name.trim().to_owned(), self.selectors.clone());
        self.files.push(StyleFile { name, purpose, span, selectors });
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
