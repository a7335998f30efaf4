use inlay_core::connecting::ConnectingTag;
use inlay_core::inert::InertFilter;
use inlay_core::libraries::Library::{self, *};
use inlay_core::live::{LivePage, Piece};

fn rewritten(source: &str) -> String {
    let text = |piece| match piece {
        Piece::Text(text) => text,
        Piece::Library(library) => format!("[{library:?}]"),
    };
    LivePage::new(source).pieces.into_iter().map(text).collect()
}

#[test]
fn habitual_urls_resolve() {
    for (url, library) in [
        ("https://cdn.jsdelivr.net/npm/chart.js", Chart),
        ("https://cdn.jsdelivr.net/npm/chart.js@4.4.1/dist/chart.umd.min.js", Chart),
        ("https://cdn.jsdelivr.net/npm/chart.js@4/auto/+esm", Chart),
        (" HTTP://cdnjs.cloudflare.com/ajax/libs/Chart.js/3.9.1/Chart.min.js?v=1 ", Chart),
        ("https://www.chartjs.org/dist/latest/chart.umd.js", Chart),
        ("//d3js.org/d3.v7.min.js", D3),
        ("https://unpkg.com/d3@7", D3),
        ("https://lib.baomitu.com/d3/7.8.5/d3.js", D3),
        ("https://threejs.org/build/three.js", Three),
        ("https://cdn.bootcdn.net/ajax/libs/three.js/r128/three.min.js", Three),
        ("https://unpkg.com/three@0.128.0/examples/js/controls/OrbitControls.js", OrbitControls),
        ("https://cdn.staticfile.org/echarts/5.4.3/echarts.min.js", Echarts),
        ("https://cdn.npmmirror.com/packages/echarts/5.5.0/files/dist/echarts.js", Echarts),
        ("https://fastly.jsdelivr.net/npm/mermaid@11/dist/mermaid.esm.min.mjs", Mermaid),
        ("https://cdn.jsdelivr.net/npm/katex@0.16.9/dist/katex.min.js", Katex),
        ("https://cdn.jsdelivr.net/npm/katex/dist/contrib/auto-render.min.js", KatexAutoRender),
        ("https://cdnjs.cloudflare.com/ajax/libs/KaTeX/0.16.9/katex.min.css", KatexStyle),
    ] {
        assert_eq!(Library::for_url(url), Some(library), "{url}");
    }
}

#[test]
fn other_urls_do_not() {
    for url in [
        "https://cdn.jsdelivr.net/npm/chartjs-plugin-datalabels@2",
        "https://cdn.jsdelivr.net/npm/d3-sankey",
        "https://cdn.jsdelivr.net/npm/echarts/map/js/china.js",
        "https://unpkg.com/three@0.128.0/examples/js/loaders/GLTFLoader.js",
        "https://unpkg.com.example.test/d3",
        "https://notunpkg.com/d3",
        "http://127.0.0.1:9/chart.js",
        "chart.js",
    ] {
        assert_eq!(Library::for_url(url), None, "{url}");
    }
}

#[test]
fn a_library_tag_loses_its_hash_and_keeps_its_lines() {
    let source = "<SCRIPT integrity='a\nb' SRC=\n//unpkg.com/d3 async></SCRIPT>";
    assert_eq!(rewritten(source), "<SCRIPT \n \nsrc=\"[D3]\" defer></SCRIPT>");
}

#[test]
fn handlers_scripts_and_words_are_never_edited() {
    let rest = " onload='init()'></script><p>srcdoc, preconnect</p>\
        <script>function init(){ return {srcdoc: 1} }\nif (window.d3) init()</script>";
    let source = format!("<script src=//unpkg.com/d3{rest}");
    assert_eq!(rewritten(&source), format!("<script src=\"[D3]\"{rest}"));
}

#[test]
fn every_tag_that_a_preview_renames_loses_its_address_when_live() {
    for ConnectingTag { name, .. } in ConnectingTag::ALL {
        let source = format!("<{name} SRC=a href=b data=c id=d>");
        assert!(InertFilter::default().push(&source).contains(&format!(" inlay-was-{name} ")));
        assert_eq!(
            rewritten(&source),
            format!("<{name} data-inlay-SRC=a data-inlay-href=b data-inlay-data=c id=d>")
        );
    }
}

#[test]
fn scripts_can_name_libraries_too() {
    let page = LivePage::new(
        "<script type=module>import {OrbitControls} from 'three/addons/controls/OrbitControls.js';\
         s.src = \"https://unpkg.com/d3\"; label('chart'); Array.from('katex')</script>",
    );
    assert_eq!(page.imported, [Three, OrbitControls]);
    assert_eq!(page.libraries, [Three, OrbitControls, D3]);
    assert_eq!(page.aliases.iter().map(|a| a.global).collect::<Vec<_>>(), [Some("THREE"), None]);
}

#[test]
fn tags_that_connect_are_disarmed_and_scripts_are_left_alone() {
    let script = "<script>if (a<base || f.srcdoc) x = '<link href=y>'</script>";
    assert_eq!(rewritten(script), script);
    assert_eq!(
        rewritten("<link rel=preconnect href=a><meta http-equiv=refresh><iframe src=b name=c>"),
        "<link rel=preconnect data-inlay-href=a><meta data-inlay-http-equiv=refresh>\
         <iframe data-inlay-src=b name=c>"
    );
}

#[test]
fn repeating_a_tag_cannot_embed_a_library_without_bound() {
    let page = rewritten(&"<script src=//unpkg.com/mermaid></script>".repeat(1000));
    assert_eq!(page.matches("[Mermaid]").count(), 16);
}
