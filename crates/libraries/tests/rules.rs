//! The rules of resolution, against a small manifest that does not change with what is shipped.

use inlay_libraries::Usage::{self, *};
use inlay_libraries::{Found, Manifest, Substitute};

fn find(url: &str, usage: Usage) -> Option<Found> {
    Manifest::parse(include_str!("rules.json")).ok()?.find(url, usage)
}

#[track_caller]
fn check(usage: Usage, file: Option<&str>, urls: &[&str]) {
    for url in urls {
        assert_eq!(find(url, usage).map(|found| found.file).as_deref(), file, "{url}");
    }
}

#[test]
fn each_cdn_is_read_by_its_own_scheme() {
    let urls = [
        "https://cdn.jsdelivr.net/npm/three@0.128.0/build/three.min.js",
        "https://fastly.jsdelivr.net/gh/mrdoob/three.js@r128/build/three.js",
        "https://cdn.jsdmirror.com/npm/three@0.128/build/three.js",
        "https://unpkg.com/three@0.128.0/build/three.js?module",
        "https://npm.elemecdn.com/three@0.128.0/build/three.js",
        "https://esm.sh/v135/*three@0.128&dev/build/three.js?target=es2022",
        "https://esm.run/three@0.128.0/build/three.js",
        "https://cdn.skypack.dev/three@v0.128.0/build/three",
        "https://ga.jspm.io/npm:three@0.128.0/build/three.js",
        "https://cdnjs.cloudflare.com/ajax/libs/three.js/r128/three.min.js",
        "https://cdnjs.loli.net/ajax/libs/three.js/110/three.min.js",
        "https://cdn.staticfile.net/three.js/r128/three.min.js",
        "https://lf3-cdn-tos.bytecdntp.com/cdn/expire-1-M/three.js/r128/three.min.js",
        "https://mirrors.sustech.edu.cn/cdnjs/ajax/libs/three.js/r128/three.js",
        "https://registry.npmmirror.com/three/0.128.0/files/build/three.js",
        "https://cdn.npmmirror.com/packages/three/0.128.0/files/build/three.js",
        "https://rawcdn.githack.com/mrdoob/three.js/r128/build/three.js",
    ];
    check(Script, Some("three-128/three"), &urls);
}

#[test]
fn spelling_does_not_matter() {
    let urls = [
        " HTTP://UNPKG.com:443/Chart.js@4/dist/Chart.UMD.MIN.js?v=1#top\n",
        "//unpkg.com/chart.js@%5E4/dist/../dist/./chart.umd.js",
        "https://unpkg.com/d3/%2e%2e/chart.js/",
        "https://unpkg.com\\chart.js//dist/chart.umd.js",
    ];
    check(Script, Some("chart/umd"), &urls);
}

#[test]
fn a_package_may_have_a_scope() {
    let urls = [
        "https://cdn.jsdelivr.net/npm/@tailwindcss/browser@4",
        "https://unpkg.com/%40tailwindcss%2Fbrowser",
        "https://registry.npmmirror.com/@tailwindcss/browser/4.1.0/files",
    ];
    check(Script, Some("tailwind/browser"), &urls);
    assert!(find(urls[0], Script).unwrap().while_streaming);
    assert!(!find("//unpkg.com/d3", Script).unwrap().while_streaming);
}

#[test]
fn a_name_that_only_looks_alike_is_not_the_library() {
    let urls = [
        "https://cdn.jsdelivr.net/npm/d3-cloud/build/d3.layout.cloud.js",
        "https://unpkg.com/other/dist/d3.js",
        "https://unpkg.com/@other/d3",
        "https://unpkg.com/d3/dist/other.js",
        "https://unpkg.com/d3/../other",
        "https://cdn.jsdelivr.net/d3",
        "https://cdn.jsdelivr.net/gh/other/three.js/build/three.js",
        "https://d3js.org/d3-sankey.v7.js",
        "https://unpkg.com.example.test/d3",
        "https://unpkg.com@example.test/d3",
        "https://example.test/?.unpkg.com/d3",
        "https://notunpkg.com/d3",
        "https://threejs.org.example.test/build/three.js",
        "ftp://unpkg.com/d3",
        "d3",
    ];
    check(Script, None, &urls);
}

#[test]
fn the_release_is_the_same_major_else_up_to_else_the_nearest_newer_else_the_newest() {
    for (asked, release) in
        [("5.1", "d3-5"), ("~7.0.1", "d3-7"), ("3", "d3-5"), ("6.x", "d3-7"), ("9", "d3-7")]
    {
        let url = format!("//unpkg.com/d3@{asked}");
        check(Script, Some(&format!("{release}/d3")), &[&url]);
    }
    for (asked, release) in [("0.147.0", 128), ("0.148", 160), ("0.180.0", 160), ("latest", 160)] {
        let url = format!("//unpkg.com/three@{asked}/build/three.js");
        check(Script, Some(&format!("three-{release}/three")), &[&url]);
    }
}

#[test]
fn another_major_is_owned_up_to() {
    let substitute = |url| find(url, Script).unwrap().substitute;
    let three = |asked: &str| {
        Some(Substitute { package: "three".into(), asked: asked.into(), got: "0.128.0".into() })
    };
    assert_eq!(substitute("//lib.baomitu.com/three.js/r134/three.js"), three("r134"));
    // Only the older release has this file.
    let orbit = "//unpkg.com/three@0.160.0/examples/js/controls/OrbitControls.js";
    assert_eq!(substitute(orbit), three("0.160.0"));
    for url in ["//unpkg.com/d3@7.0.0", "//unpkg.com/d3@next", "//esm.sh/three@0.x/three.js"] {
        assert_eq!(substitute(url), None, "{url}");
    }
}

#[test]
fn the_usage_chooses_the_kind_of_file() {
    check(Module, Some("chart/module"), &["chart.js", "//cdn.jsdelivr.net/npm/chart.js@4/+esm"]);
    check(Module, Some("chart/auto"), &["chart.js/auto", "//esm.run/chart.js/auto/+esm"]);
    check(Module, Some("chart/umd"), &["//unpkg.com/chart.js/dist/chart.umd.js"]);
    check(Module, Some("three-160/orbit"), &["three/examples/jsm/controls/OrbitControls"]);
    check(Module, None, &["./chart.js", "/chart.js", "https://example.test/chart.js"]);
    check(Script, None, &["//unpkg.com/chart.js/auto", "//unpkg.com/prismjs/themes/prism.css"]);
    check(Style, Some("prism/theme"), &["//unpkg.com/prismjs/themes/prism.css"]);
    check(Data, Some("world/land"), &["//unpkg.com/world-atlas@2/land.json"]);
    check(Data, None, &["//unpkg.com/d3"]);
}

#[test]
fn a_star_stands_for_part_of_a_name() {
    let component = |name| format!("//unpkg.com/prismjs/components/prism-{name}.js");
    check(Script, Some("prism/language-css-extras"), &[&component("css-extras.min")]);
    check(Script, Some("prism/core"), &[&component("core")]);
    check(Script, None, &[&component(""), &component("a/b")]);
}

#[test]
fn a_library_may_have_its_own_site() {
    check(Script, Some("three-128/three"), &["https://www.threejs.org/build/three.min.js"]);
    check(Script, Some("d3-7/d3"), &["//d3js.org/d3.v7.min.js"]);
    check(Script, Some("d3-5/d3"), &["//d3js.org/d3.v4.js"]);
    let urls = ["//cdn.tailwindcss.com", "//cdn.tailwindcss.com/4.1.0?plugins=forms"];
    check(Script, Some("tailwind/browser"), &urls);
}

#[test]
fn a_font_family_may_be_one_of_a_list() {
    let fonts = |query| format!("https://fonts.googleapis.com/{query}");
    check(Style, Some("icons/filled"), &[&fonts("icon?family=Roboto:400|Material%20Icons")]);
    let outlined = fonts("css2?family=Inter&family=Material+Icons+Outlined:wght@400&display=swap");
    check(Style, Some("icons/outlined"), &[&outlined]);
    check(Style, None, &[&fonts("icon?family=Material+Icons+Other"), &fonts("css2?family=Inter")]);
}

#[test]
fn the_recommended_offers_are_a_markdown_list() {
    let offers = Manifest::parse(include_str!("rules.json")).unwrap().offers();
    assert_eq!(offers, "- Chart.js: `chart.js@4`\n");
}
