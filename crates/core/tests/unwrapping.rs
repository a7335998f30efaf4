//! Wrappings that are certain only once the source is whole.

use inlay_core::arguments::Tool;
use inlay_core::call::{Call, State};
use inlay_core::source::{Kind, Source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use std::time::{Duration, Instant};

const LIMIT: usize = 1 << 20;
const PAGE: &str = "<style>\n.a{color:teal}\n</style>\n<div class=\"a\">\n  R&amp;D's 图\n</div>\n\
                    <script>\nout = \"a\\nb\".split(/\\n|\\d/) < 2\n</script>";
const PLAIN: &str = "<div class=\"a\">\n  Hello\n</div>";
const DRAWING: &str = "<svg viewBox=\"0 0 9 9\"><rect fill=\"teal\"/></svg>";

fn in_pieces(text: &str, chars: usize) -> Source {
    let mut source = Source::new(LIMIT);
    for piece in text.chars().collect::<Vec<_>>().chunks(chars) {
        source.push(&String::from_iter(piece));
    }
    source.finish();
    source
}

/// Reads it whole and a character at a time, which must agree.
fn read(text: &str) -> Source {
    let [whole, streamed] = [usize::MAX, 1].map(|chars| in_pieces(text, chars));
    assert_eq!((whole.text(), whole.kind()), (streamed.text(), streamed.kind()), "{text}");
    whole
}

fn with_references(text: &str) -> String {
    let pairs = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    pairs.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
}

fn encoded(text: &str) -> String {
    let quoted = json!(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

#[test]
fn what_reads_only_one_way_is_unwrapped() {
    let single = PAGE.replace('"', "'");
    for (name, wrapped, clean) in [
        ("references", with_references(PAGE), PAGE),
        ("only < escaped", PLAIN.replace('<', "&lt;") + "\n", PLAIN),
        ("references in a fence", format!("```\n{}\n```", with_references(PAGE)), PAGE),
        ("encoded twice", encoded(PAGE) + "\n", PAGE),
        ("with its quotes", json!(PAGE).to_string(), PAGE),
        ("with no double quote", encoded(&single), &single),
        ("with CRLF", encoded(&PAGE.replace('\n', "\r\n")), PAGE),
        ("only line breaks", PLAIN.replace('\n', "\\n"), PLAIN),
        ("only quotes", PLAIN.replace('"', "\\\""), PLAIN),
        ("a sentence before", format!("Here it is:\n\n```html\n{PAGE}\n```"), PAGE),
        ("on the fence's line", format!("这是图：```svg\n{DRAWING}\n```\n"), DRAWING),
        ("a sentence after", format!("```html\n{PAGE}\n```\nIt uses a `<canvas>`."), PAGE),
        ("both", format!("Sure!\r\n```\n{PAGE}\n```\n\nEnjoy."), PAGE),
        ("both, encoded", encoded(&format!("Sure!\n```html\n{PAGE}\n```\nEnjoy.")), PAGE),
        (
            "a subset",
            "<?xml version=\"1.0\"?>\n<!DOCTYPE svg PUBLIC \"a\" \"b\" [\n<!ENTITY ink 'teal'>\n\
             <!ENTITY box \"0 0 9 9\">\n] >\n<svg viewBox=\"&box;\"><rect fill=\"&ink;\"/></svg>"
                .to_owned(),
            DRAWING,
        ),
        (
            "prefixes",
            "<svg:svg viewBox=\"0 0 9 9\"><svg:rect fill=\"teal\"/></svg:svg>".to_owned(),
            DRAWING,
        ),
        (
            "Python's prefixes",
            "<ns0:svg xmlns:ns1='http://www.w3.org/1999/xlink'><ns0:use ns1:href='#a'/></ns0:svg>"
                .to_owned(),
            "<svg xmlns:ns1='http://www.w3.org/1999/xlink'><use ns1 href='#a'/></svg>",
        ),
    ] {
        let source = read(&wrapped);
        let kind = if clean.starts_with("<svg") { Kind::Svg } else { Kind::Html };
        assert_eq!((source.text(), source.kind()), (clean, Some(kind)), "{name}");
        assert_eq!((source.bytes(), source.wrapping_warning()), (clean.len(), None), "{name}");
    }
}

#[test]
fn what_means_something_as_it_stands_is_kept() {
    for text in [
        PAGE,
        "<pre>&lt;b&gt;bold&lt;/b&gt;</pre>",
        "&lt;div&gt; is a <b>block</b>",
        "<p id=p></p><script>p.innerText='a\\nb'+\"\\\"\"</script>",
        "<button onclick=\"alert('a\\nb')\">a</button>",
        "<p>C:\\new\\table</p>",
        "<code><i>\"a</i>\\n<i>\"</i></code>",
        "Pick one: <button>a</button>",
        "<textarea>\n```\n<b>a</b>\n```\n</textarea>",
        "<p>a</p><script>x = '<!DOCTYPE svg [<!ENTITY a \"b\">]><svg:svg>'</script>",
    ] {
        let source = read(text);
        assert_eq!((source.text(), source.wrapping_warning()), (text, None));
    }
}

#[test]
fn what_could_be_either_is_kept_and_its_cause_is_named() {
    let essay = format!("{}\n```\n{PLAIN}\n```", "word ".repeat(200));
    for (text, cause) in [
        ("<p>a</p>\\n<script>x = \"a\\nb\"</script>", "escaped twice"),
        ("<p id=\"a\">\\n  a</p><script>\\nx.split('\\n')</script>", "escaped twice"),
        ("<p id=\\\"a\\\">\n</p><script>/\\d/</script>", "escaped twice"),
        ("<div>\\nHello\\n</div>", "escaped twice"),
        ("&lt;b&gt;a&lt;/b&gt;<br>", "&lt;"),
        ("Try this: &lt;b&gt;a&lt;/b&gt;", "&lt;"),
        ("Markdown:\n```\n<b>a</b>\n```\n<button>a</button>", "fence"),
        (&essay, "fence"),
        ("<div><svg:svg></svg:svg></div>", "prefix"),
        ("<!DOCTYPE svg [<!ENTITY a SYSTEM \"b\"><!ENTITY c \"d\">]><svg/>", "entities"),
    ] {
        let source = read(text);
        assert_eq!(source.text(), text);
        assert!(source.wrapping_warning().is_some_and(|warning| warning.contains(cause)), "{text}");
    }
}

#[test]
fn a_drawing_is_html_if_a_page_with_scripts_goes_on_after_it() {
    for (text, kind) in [
        ("<svg></svg><input><script>a()</script>", Kind::Html),
        ("<svg/><button onclick=a()>a</button>", Kind::Html),
        ("<SVG><svg></svg></SVG>\n<script>'</svg>'</script>", Kind::Html),
        ("<svg><script>a()</script></svg>\n", Kind::Svg),
        ("<svg><svg></svg><g onclick=a()></g></svg><style></style>", Kind::Svg),
        ("<svg><!-- </svg> --><script>a()</script></svg>", Kind::Svg),
        ("<svg><foreignObject><input onclick=a()></foreignObject>", Kind::Svg),
        ("<svg></svg><p>A caption</p>", Kind::Svg),
    ] {
        assert_eq!(read(text).kind(), Some(kind), "{text}");
    }
}

#[test]
fn unwrapping_starts_the_preview_over_and_keeps_the_verdict() {
    let text = json!({ "widget_code": with_references(PAGE) }).to_string();
    let (start, end) = text.split_at(40);
    let mut call = Call::new(Tool::ShowWidget);
    call.push(start, 0);
    call.accept(None);
    let mut revisions = vec![call.arguments().revision()];
    call.push(&end[..end.len() - 1], 0);
    assert_eq!((call.state(0), call.arguments().source().text()), (State::Ready, PAGE));
    revisions.push(call.arguments().revision());
    call.push(",\"widget_code\":\"<p>", 0);
    revisions.push(call.arguments().revision());
    assert_eq!((revisions, call.state(0)), (vec![0, 1, 2], State::Streaming));
}

#[test]
fn time_and_size_stay_bounded() {
    let entity = format!("<!ENTITY a \"{}\">", "&a;".repeat(80));
    let bomb = format!("<!DOCTYPE svg [{}]><svg>&a;</svg>", entity.repeat(30));
    let floods = ["\n```", "<a>\\n", "<b> ", "&lt;/a&gt;", "<svg:", "</svg", "<a b=\\\">"];
    let floods = floods.iter().flat_map(|unit| {
        ["a```\n", "<svg:svg onclick>", ""].map(|start| [start, &unit.repeat(50_000)].concat())
    });
    for text in floods.chain([bomb]) {
        let start = Instant::now();
        let source = in_pieces(&text, 4096);
        source.wrapping_warning();
        assert!(source.bytes() <= text.len());
        assert!(start.elapsed() < Duration::from_secs(10), "{}", &text[..40]);
    }
}

fn made_of(parts: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(parts), 0..24).prop_map(|parts| parts.concat())
}

const MARKS: &[&str] = &[
    "<svg>",
    "</svg>",
    "<svg:svg>",
    "<script>",
    "</script>",
    "<p a=",
    ">",
    "<",
    "\\",
    "\\n",
    "\\\"",
    "\"",
    "'",
    "\n",
    "\r",
    " ",
    "```",
    "&lt;",
    "&lt;/",
    "&gt;",
    "<!DOCTYPE svg",
    "[",
    "]",
    "<!ENTITY ",
    "a",
    "&a;",
    "图",
];
const CONTENT: &[&str] = &[
    "<p>",
    "</p>",
    "a",
    " ",
    "\n",
    "图😀",
    "&amp;",
    "&lt;b&gt;",
    "\"",
    "'",
    "\\n",
    "\\",
    "\t",
    "<script>'\\n'</script>",
    "\n```\n",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(12),
        cases: 2000,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_split_reads_as_the_whole(text in made_of(MARKS), chars in 1..9_usize) {
        let (whole, split) = (read(&text), in_pieces(&text, chars));
        prop_assert_eq!((whole.text(), whole.kind()), (split.text(), split.kind()));
        prop_assert_eq!(whole.wrapping_warning(), split.wrapping_warning());
    }

    #[test]
    fn a_page_is_kept_and_each_wrapping_of_it_is_undone(content in made_of(CONTENT)) {
        let page = format!("<div class=\"a\">\n{content}</div>");
        let fenced = format!("Here:\n```html\n{page}\n```\nDone.");
        for text in [&page, &with_references(&page), &encoded(&page), &fenced] {
            prop_assert_eq!(read(text).text().to_owned(), &*page);
        }
    }
}
