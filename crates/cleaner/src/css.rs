//! Takes outside references out of CSS. A real tokenizer is used, so escapes hide nothing.

use cssparser::{ParseError, Parser, Token};
use std::ops::Range;
use wasm_bindgen::prelude::wasm_bindgen;

/// Functions in which a plain string is a URL.
const LOADERS: [&str; 5] = ["url", "src", "image", "image-set", "-webkit-image-set"];
/// Real stylesheets are far shallower, and each level uses stack.
const DEPTH: usize = 32;

/// Whether a URL points into the same file, or holds its own picture or font.
pub fn is_local(url: &str, may_embed: bool) -> bool {
    let embeds = ["data:image/", "data:font/"].iter().any(|start| url.starts_with(start));
    url.starts_with('#') || (embeds && may_embed)
}

#[wasm_bindgen(js_name = cleanCss)]
pub fn clean_css(css: &str) -> String {
    let mut unsafe_spans = Vec::new();
    find_unsafe(&mut Parser::new(css), 0, &mut unsafe_spans);
    let mut clean = String::new();
    let mut copied = 0;
    for span in unsafe_spans {
        let is_rule = css.get(span.clone()).is_some_and(|text| text.starts_with('@'));
        clean.extend([
            css.get(copied..span.start).unwrap_or_default(),
            if is_rule { " " } else { " none " },
        ]);
        copied = span.end;
    }
    // The text goes back into a `<style>` element, which it must not close.
    (clean + css.get(copied..).unwrap_or_default()).replace("</", "<\\/")
}

fn find_unsafe(parser: &mut Parser<'_>, depth: usize, spans: &mut Vec<Range<usize>>) {
    loop {
        let start = parser.position().byte_index();
        let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else { return };
        let is_unsafe = match token {
            Token::UnquotedUrl(url) => !is_local(&url, true),
            Token::BadUrl(_) => true,
            Token::AtKeyword(name) if name.eq_ignore_ascii_case("import") => {
                while !matches!(parser.next(), Ok(Token::Semicolon) | Err(_)) {}
                true
            }
            Token::Function(name)
                if LOADERS.iter().any(|loader| name.eq_ignore_ascii_case(loader)) =>
            {
                let only_url = parser.parse_nested_block(|inner| {
                    Ok::<_, ParseError<()>>(inner.expect_string_cloned()?)
                });
                !only_url.is_ok_and(|url| is_local(&url, true))
            }
            Token::Function(_)
            | Token::ParenthesisBlock
            | Token::SquareBracketBlock
            | Token::CurlyBracketBlock => {
                _ = parser.parse_nested_block(|inner| {
                    if depth < DEPTH {
                        find_unsafe(inner, depth + 1, spans);
                    }
                    Ok::<_, ParseError<()>>(())
                });
                depth >= DEPTH
            }
            _ => false,
        };
        if is_unsafe {
            spans.push(start..parser.position().byte_index());
        }
    }
}
