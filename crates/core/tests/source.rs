use inlay_core::inert::{InertFilter, Writing};
use inlay_core::source::{Kind, Source};

/// Normalises whole and a character at a time, which must agree.
fn normalise(text: &str) -> (String, Option<Kind>) {
    let [mut whole, mut streamed] = [Source::new(1000), Source::new(1000)];
    whole.push(text);
    text.chars().for_each(|c| streamed.push(&c.to_string()));
    whole.finish();
    streamed.finish();
    assert_eq!((whole.text(), whole.kind()), (streamed.text(), streamed.kind()), "{text}");
    (whole.text().to_owned(), whole.kind())
}

#[test]
fn wrappers_give_the_clean_source() {
    let clean = "<p>图</p>\n<script>`a`\n```\nb[c[0]]>1</script>";
    for wrapped in [
        clean.to_owned(),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        format!("```html\n{clean}\n```"),
        format!("\n ````HTML title\r\n{clean}\r\n  ````\r\n\r\n"),
        format!("~~~\n{clean}\n~~~\n"),
        format!("```html{clean}```"),
        format!("```html\n{clean}"),
        format!(" <![CDATA[{clean}]]>\n"),
        format!("```xml\n<![CDATA[{clean}]]>\n```"),
        format!("<![CDATA[```\n{clean}\n```]]>"),
    ] {
        assert_eq!(normalise(&wrapped).0, clean, "{wrapped}");
    }
}

#[test]
fn what_only_resembles_a_wrapper_is_kept() {
    for text in ["``a``", "  <p>a</p>\n```", "<svg><![CDATA[a]]></svg>", "<![CD", " \n", "~"] {
        assert_eq!(normalise(text).0, text);
    }
}

#[test]
fn the_kind_is_svg_only_when_an_svg_tag_comes_first() {
    for (text, kind) in [
        ("<svg/>", Kind::Svg),
        ("\u{feff} \n<SVG\nwidth=1>", Kind::Svg),
        ("<?xml version=\"1.0\"?>\n<!-- a > 图 --->\n<svg>", Kind::Svg),
        ("<!DOCTYPE svg PUBLIC \"a\" \"b\"><svg>", Kind::Svg),
        ("<!DOCTYPE svg [<!ENTITY a \"b\">]><svg>", Kind::Svg),
        ("```svg\n<svg></svg>\n```", Kind::Svg),
        ("<svg-icon>", Kind::Html),
        ("<!doctype html><svg>", Kind::Html),
        ("<style></style><svg>", Kind::Html),
        ("<!-- <svg> --><p>", Kind::Html),
        ("text <svg>", Kind::Html),
        ("", Kind::Html),
    ] {
        assert_eq!(normalise(text).1, Some(kind), "{text}");
    }
}

#[test]
fn tags_that_can_connect_are_renamed_at_any_split() {
    for (text, expected) in [
        ("<LINK/rel=a>", "<param inlay-was-link/rel=a>"),
        ("<<meta\n>", "<<param inlay-was-meta\n>"),
        ("<iframe src=a>b</IFRAME>", "<noembed inlay-was-iframe src=a>b</noembed>"),
        ("<!--><base >", "<!--><param inlay-was-base >"),
        ("<line/><metadata><linearGradient>1 < 2<li", "<line/><metadata><linearGradient>1 < 2<li"),
    ] {
        for split in 0..=text.len() {
            let mut filter = InertFilter::default();
            let out = [filter.push(&text[..split]), filter.push(&text[split..]), filter.finish()];
            assert_eq!(out.concat(), expected);
        }
    }
}

#[test]
fn the_filter_knows_when_nothing_is_being_drawn() {
    let mut filter = InertFilter::default();
    for (text, writing) in [
        ("<style>a{", Writing::Style),
        ("}</style><p>", Writing::Markup),
        ("<script>'<style></style>'", Writing::Script),
        ("</script>", Writing::Markup),
    ] {
        filter.push(text);
        assert_eq!(filter.writing(), writing);
    }
}

#[test]
fn the_filter_passes_text_at_once_and_a_tag_when_it_closes() {
    let mut filter = InertFilter::default();
    let passed = ["a < b<p cl", "ass=x", ">c<b i"].map(|text| filter.push(text));
    assert_eq!(passed, ["a < b", "", "<p class=x>c"]);
    assert_eq!(filter.finish(), "<b i");
}
