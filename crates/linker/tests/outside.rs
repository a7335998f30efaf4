use inlay_core::outside::Purpose::*;
use inlay_core::outside::{ExternalPolicy, OutsideFile, Purpose};
use inlay_linker::{SourceAddresses, link, reachable_hosts};

fn outside(page: &str) -> Vec<OutsideFile> {
    let requests = link(page, &|_, _| None).requests.into_iter();
    requests.filter(|it| it.file.is_none()).filter_map(|it| it.outside).collect()
}

fn purposes(page: &str) -> Vec<Purpose> {
    outside(page).into_iter().map(|file| file.purpose).collect()
}

fn script_at(address: &str) -> Option<OutsideFile> {
    outside(&format!("<script src=\"{address}\"></script>")).pop()
}

#[test]
fn only_https_on_a_public_name_is_fetched() {
    let refused = "http://a.test/x https://user:key@a.test/x https://127.0.0.1/x https://2130706433/x \
        https://0x7f.1/x https://10.0.0.1/x https://[::1]/x https://localhost/x https://LOCALHOST./x \
        https://a.localhost/x https://printer/x https://printer.local/x https://a.test;b.test/x \
        https://a,b.test/x https://*.a.test/x";
    for address in refused.split(' ') {
        assert_eq!(script_at(address), None, "{address}");
    }
    let file = script_at("//A.test:8443/a/../b c.js?d=1&amp;e#f");
    assert_eq!(file.unwrap().address, "https://a.test:8443/b%20c.js?d=1&e");
}

#[test]
fn an_address_in_a_script_is_a_file_only_where_it_is_used_as_one() {
    for (script, expected) in [
        ("fetch('https://a.test/api?x=(1)')", Some(Data)),
        ("xhr.open('GET', 'https://a.test/api')", Some(Data)),
        ("const API = `https://a.test/api`; d3.json(API).then(draw)", Some(Data)),
        ("spec = {data: {url: 'https://a.test/cars.json'}}", Some(Data)),
        ("$.ajax({ url: 'https://a.test/api' })", Some(Data)),
        ("const C = {url: 'https://a.test/api'}; fetch(C.url)", Some(Data)),
        ("fetch(new URL('https://a.test/a b'))", Some(Data)),
        ("load('https://unpkg.com/x/x.js')", Some(Code)),
        ("b.style.background = 'url(https://a.test/7)'", Some(Picture)),
        ("image.setAttribute('href', 'https://a.test/7.png')", Some(Picture)),
        ("html = `<a href='https://a.test/7.png'>`", None),
        ("import(['https://esm.sh', name].join('/'))", None),
        ("pages.get('https://a.test/home')", None),
        ("a.href = [{url: 'https://a.test/rows.csv'}][0].url", None),
        ("s.src = 'https://a.test/lib.js'", Some(Code)),
        ("link.href = 'https://a.test/x.css'", Some(Style)),
        ("loader.load('https://a.test/earth.jpg')", Some(Picture)),
        ("[{photo: 'https://a.test/7'}]", Some(Picture)),
        (r#"html = "<img src=\"https://a.test/7\">""#, Some(Picture)),
        ("spec = {$schema: 'https://vega.github.io/schema/vega/v5.json'}", None),
        (r#"{"$schema": "https://a.test/v5.json"}"#, None),
        ("html = `<a href='https://a.test/rows.csv'>`", None),
        ("openLink('https://a.test/rows.csv')", None),
        ("[{url: 'https://github.com/mrdoob/three.js'}, 'https://a.test/']", None),
        ("fetch('https://a.test/rows.json?q=' + typed)", None),
        ("fetch(`https://a.test/${typed}.json`)", None),
        ("fetch('https://a.test/api', {method: 'POST'})", None),
        ("html = '<iframe src=\"https://a.test/film\">'", None),
        ("// see https://a.test/rows.json", None),
    ] {
        assert_eq!(
            purposes(&format!("<script>{script}</script>")),
            Vec::from_iter(expected),
            "{script}"
        );
    }
}

#[test]
fn fonts_and_pictures_are_not_needed() {
    let page = "<link rel=stylesheet href='https://fonts.googleapis.com/css2?family=A'>\
        <style>@import 'https://a.test/a.css'; @font-face{src:url(//a.test/f.eot),url(//a.test/f.woff2)}</style>\
        <a href='https://a.test/b.png' style='background:url(https://a.test/c)'><img src=https://a.test/d></a>";
    assert_eq!(purposes(page), [Font, Style, Font, Picture, Picture]);
    let files = outside(page);
    assert_eq!(files.iter().filter(|it| it.is_needed).count(), 1);
    assert_eq!(files[0].hosts, ["fonts.googleapis.com", "fonts.gstatic.com"]);
    assert_eq!(files[2].address, "https://a.test/f.woff2");
}

#[test]
fn a_font_comes_in_the_parts_that_the_source_needs() {
    let css = "@font-face{src:url(latin);unicode-range:U+0000-00FF}\
        @font-face{unicode-range:U+400-4FF, U+4E2D;src:url(one)}@font-face{src:url(two);unicode-range:U+4E2E-4FFF}";
    let requests =
        SourceAddresses::in_source("中").requests_in_style(css, "https://a.test/f/x.css");
    let names: Vec<_> = requests.into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["https://a.test/f/latin", "https://a.test/f/one"]);
}

#[test]
fn a_catalogue_of_pictures_gives_those_that_the_source_names() {
    let rule = |n| {
        format!(
            "/* v1.2 */.fi-c{n}{{background:url(c{n})}}@media all{{.fi-c{n}.square{{background:url(s{n})}}}}"
        )
    };
    let css: String = (0..100).map(rule).collect();
    let source = SourceAddresses::in_source("<i class='fi-c7'></i><script>show('C42')</script>");
    let names: Vec<_> =
        source.requests_in_style(&css, "https://a.test/").into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["https://a.test/c7", "https://a.test/c42"]);
}

#[test]
fn embedding_changes_only_the_files_that_came() {
    let page = "<style>a{b:url(\n'https://a.test/1');c:url(https://a.test/2)}/* url(https://a.test/1) */</style>\
        <p style=\"b:url('https://a.test/1')\">url(https://a.test/1)</p>";
    let embedded = |name: &str| name.ends_with('1').then(|| "data:,1".to_owned());
    assert_eq!(
        SourceAddresses::in_source(page).embed_in_page(page, &embedded),
        "<style>a{b:url(data:,1)\n;c:url(https://a.test/2)}/* url(https://a.test/1) */</style>\
        <p style=\"b:url(data:,1)\">url(https://a.test/1)</p>"
    );
}

#[test]
fn a_request_reaches_only_hosts_that_were_agreed() {
    use ExternalPolicy::*;
    let agreed = ["a.test".to_owned(), "b.test".to_owned()];
    for (policy, host, agreed, expected) in [
        (Ask, "a.test", &agreed[..], "a.test b.test"),
        (Ask, "sub.a.test", &agreed, ""),
        (Ask, "unpkg.com", &[], ""),
        (Allow, "unpkg.com", &[], "unpkg.com"),
        (Allow, "unpkg.com.a.test", &[], ""),
        (Allow, "unpkg.com:8443", &[], ""),
        (Never, "a.test", &agreed, ""),
    ] {
        let file = script_at(&format!("https://{host}/unshipped.js")).unwrap();
        assert_eq!(reachable_hosts(policy, &file, agreed).join(" "), expected, "{policy:?} {host}");
    }
}

#[test]
fn a_tile_is_a_written_pattern_with_numbers_on_a_listed_host() {
    let source = SourceAddresses::in_source(
        "'https://{s}.tiles.test/{z}/{x}/{y}{r}.png' 'https://other.test/{z}/{x}/{y}' 'https://tiles.test/a.json'",
    );
    let is_tile = |address| source.tile(address, "Tiles.test, more.test").is_some();
    assert!(
        is_tile("https://a.tiles.test/13/4093/2724.png")
            && is_tile("https://b.tiles.test/1/0/0@2x.png")
    );
    for address in [
        "https://a.tiles.test/13/4093/typed.png",
        "https://a.tiles.test/13/4093/2724.png?typed",
        "https://typed.tiles.test/1/0/0.png",
        "https://other.test/1/0/0",
        "https://tiles.test/a.json",
    ] {
        assert!(!is_tile(address), "{address}");
    }
}

#[test]
fn a_bare_import_in_jsx_gets_an_address_if_it_ships() {
    let page = "<script type=text/babel>import R from 'react'\nimport {A} from \"unshipped\"; <p>important 'x'</p></script>";
    assert_eq!(link(page, &|_, _| None).page, page.replace("'react'", "'https://esm.sh/react'"));
}
