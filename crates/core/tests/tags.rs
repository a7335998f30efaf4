//! `tags` against html5ever, whose tokenizer is steered by its own tree builder.

use html5ever::TokenizerResult;
use html5ever::tokenizer::{BufferQueue, StartTag, Token, TokenSink, TokenSinkResult, Tokenizer};
use html5ever::tree_builder::TreeBuilder;
use inlay_core::tags::{has_scripts, tags};
use markup5ever_rcdom::{Handle, RcDom};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::cell::{Cell, RefCell};

#[derive(Debug, PartialEq)]
struct Opened {
    name: String,
    attributes: Vec<(String, String)>,
    /// For a script, which is the only content that is read.
    content: String,
}

struct Recorder {
    builder: TreeBuilder<Handle, RcDom>,
    opened: RefCell<Vec<Opened>>,
    in_script: Cell<bool>,
}

impl TokenSink for Recorder {
    type Handle = Handle;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<Handle> {
        let mut opened = self.opened.borrow_mut();
        let mut is_script = None;
        match (&token, opened.last_mut()) {
            (Token::CharacterTokens(text), Some(last)) if self.in_script.get() => {
                last.content += text
            }
            (Token::TagToken(tag), _) => {
                is_script = Some(&*tag.name == "script");
                if tag.kind == StartTag {
                    let pair = |it: &html5ever::Attribute| {
                        (it.name.local.to_string(), it.value.to_string())
                    };
                    let attributes = tag.attrs.iter().map(pair).collect();
                    opened.push(Opened {
                        name: tag.name.to_string(),
                        attributes,
                        content: String::new(),
                    });
                }
            }
            _ => {}
        }
        let result = self.builder.process_token(token, line);
        if let Some(is_script) = is_script {
            self.in_script.set(is_script && matches!(result, TokenSinkResult::RawData(_)));
        }
        result
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }
}

fn parsed(source: &str) -> Vec<Opened> {
    let builder = TreeBuilder::new(RcDom::default(), Default::default());
    let recorder = Recorder { builder, opened: RefCell::default(), in_script: Cell::default() };
    let (tokenizer, input) = (Tokenizer::new(recorder, Default::default()), BufferQueue::default());
    input.push_back(source.into());
    while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
    tokenizer.end();
    tokenizer.sink.opened.take()
}

/// In the parser's terms: names in lower case, the first of each attribute, and one kind of newline.
fn scanned(source: &str) -> Vec<Opened> {
    let text = |text: &str| text.replace("\r\n", "\n").replace('\r', "\n");
    let opened = tags(source).map(|tag| {
        let first = tag
            .attributes
            .iter()
            .filter(|it| tag.attribute(it.name).is_some_and(|first| first.span == it.span));
        Opened {
            name: tag.name.to_ascii_lowercase(),
            attributes: first.map(|it| (it.name.to_ascii_lowercase(), text(it.value))).collect(),
            content: if tag.is("script") { text(tag.content) } else { String::new() },
        }
    });
    opened.collect()
}

/// Everything but the corners that the module's own comment names.
const PIECES: &str = "<|</|>|>|/>|/|=|=|\"|'| | |\n|\r|\t|\x0c|-|--|!|?|a|B|图|<p|<p>|</p|<IMG |<link | href=| x='| y=\"|\
    <!--|-->|--!>|<!|<?|<!doctype |<![CDATA[|]]>|<script>|<SCRIPT|</script>|</Script|<style>|</style|<textarea>|\
    </textarea>|<xmp>|</xmp>|<iframe|</iframe>|<noscript>|</noscript>";
/// Closes a tag from any state, since only `tags` gives one that never closes.
const CLOSE: &str = ">\"'>";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn finds_the_tags_that_a_browser_finds(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..30),
    ) {
        let source = pieces.concat() + CLOSE;
        prop_assert_eq!(scanned(&source), parsed(&source), "{:?}", source);
    }
}

#[test]
fn agrees_where_text_seems_to_end_or_to_go_on() {
    for hiding in [
        "<!-->",
        "<!--->",
        "<!-- --!>",
        "<!--!><b>-->",
        "<?xml <b ?>",
        "</p title='><b>'>",
        "<script>'</scripts><b>'</script>",
        "<script><!--<script></script><b>--></script>",
        "<script><!--><script></script>",
        "<script/><b></script>",
        "<svg><style/><script href=a /><title>T</title></svg>",
        "<svg/><svg></svg><style/><b></style>",
    ] {
        let source = format!("{hiding}<link\rhref=a>");
        assert_eq!(scanned(&source), parsed(&source), "{source}");
        assert_eq!(tags(&source).last().map(|tag| tag.value("href")), Some("a"), "{source}");
    }
}

#[test]
fn a_script_link_is_found_in_any_case() {
    assert!(has_scripts("<a href=' JavaScript:go()'>"));
    assert!(!has_scripts("<a href='javascript.html'>"));
}

#[test]
fn a_tag_that_never_closes_is_still_given() {
    for source in
        ["<link href=a", "<link href='a", "<link href=\"a", "<link href=a x=", "<link href=a /"]
    {
        let found: Vec<_> =
            tags(source).map(|tag| (tag.name, tag.value("href"), tag.span)).collect();
        assert_eq!(found, [("link", "a", 0..source.len())], "{source}");
    }
    assert_eq!(tags("a <").count(), 0);
    assert_eq!(tags("<script>a</script").last().map(|tag| tag.content), Some("a</script"));
}

#[test]
fn values_and_spans_are_as_written() {
    let written = ["A='&lt;图&amp'", "b = \"x\r\n\"", "c=&#65;&x", "d"];
    let source = format!("图\r\n<P {}>", written.join("\r\n"));
    let tag = tags(&source).next().unwrap();
    let spans: Vec<_> = tag.attributes.iter().map(|it| &source[it.span.clone()]).collect();
    assert_eq!(spans, written);
    assert_eq!((tag.name, tag.value("a"), tag.value("c")), ("P", "&lt;图&amp", "&#65;&x"));
}
