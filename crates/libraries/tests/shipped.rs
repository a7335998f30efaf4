//! `libraries/manifest.json` itself.

use std::collections::BTreeSet;

use inlay_libraries::Usage::*;
use inlay_libraries::{Manifest, find, offers};
use serde_json::Value;

const MANIFEST: &str = include_str!("../../../libraries/manifest.json");

#[test]
fn ids_are_unique() {
    Manifest::parse(MANIFEST).unwrap();
    let mut ids = BTreeSet::new();
    for release in serde_json::from_str::<Vec<Value>>(MANIFEST).unwrap() {
        let id = release["id"].as_str().unwrap();
        assert!(id.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-')), "{id}");
        assert!(ids.insert(id.to_owned()), "{id}");
        for file in release["files"].as_array().unwrap() {
            let id = format!("{id}/{}", file["name"].as_str().unwrap());
            assert!(ids.insert(id.clone()), "{id}");
        }
    }
}

#[test]
fn every_path_offered_to_the_model_gives_the_version_that_it_names() {
    let offers = offers();
    let paths: Vec<_> = offers.split('`').skip(1).step_by(2).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let url = match path.starts_with("https://") {
            true => path.into(),
            false => format!("https://cdn.jsdelivr.net/npm/{path}"),
        };
        let found = [Script, Module, Style, Data].into_iter().find_map(|usage| find(&url, usage));
        assert_eq!(found.map(|found| found.substitute), Some(None), "{path}");
    }
}

/// Widgets in stored conversations name these.
#[test]
fn urls_that_version_0_1_knew_still_resolve() {
    let mut wrong = Vec::new();
    for (url, usage, package) in [
        ("https://cdn.jsdelivr.net/npm/chart.js", Script, "chart"),
        ("https://cdn.jsdelivr.net/npm/chart.js@4.4.1/dist/chart.umd.min.js", Script, "chart"),
        ("https://cdn.jsdelivr.net/npm/chart.js@4/auto/+esm", Module, "chart"),
        (
            " HTTP://cdnjs.cloudflare.com/ajax/libs/Chart.js/3.9.1/Chart.min.js?v=1 ",
            Script,
            "chart",
        ),
        ("https://www.chartjs.org/dist/latest/chart.umd.js", Script, "chart"),
        ("//d3js.org/d3.v7.min.js", Script, "d3"),
        ("https://unpkg.com/d3@7", Script, "d3"),
        ("https://lib.baomitu.com/d3/7.8.5/d3.js", Script, "d3"),
        ("https://threejs.org/build/three.js", Script, "three"),
        ("https://cdn.bootcdn.net/ajax/libs/three.js/r128/three.min.js", Script, "three"),
        ("https://unpkg.com/three@0.128.0/examples/js/controls/OrbitControls.js", Script, "orbit"),
        ("three/addons/controls/OrbitControls.js", Module, "orbit"),
        ("https://cdn.staticfile.org/echarts/5.4.3/echarts.min.js", Script, "echarts"),
        (
            "https://cdn.npmmirror.com/packages/echarts/5.5.0/files/dist/echarts.js",
            Script,
            "echarts",
        ),
        ("https://assets.pyecharts.org/assets/v5/echarts.min.js", Script, "echarts"),
        ("https://fastly.jsdelivr.net/npm/mermaid@11/dist/mermaid.esm.min.mjs", Module, "mermaid"),
        ("https://cdn.jsdelivr.net/npm/katex@0.16.9/dist/katex.min.js", Script, "katex"),
        ("https://cdn.jsdelivr.net/npm/katex/dist/contrib/auto-render.min.js", Script, "render"),
        ("https://cdnjs.cloudflare.com/ajax/libs/KaTeX/0.16.9/katex.min.css", Style, "katex"),
    ] {
        let file = find(url, usage).map(|found| found.file);
        if !file.as_ref().is_some_and(|file| file.to_lowercase().contains(package)) {
            wrong.push((url, file));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn a_build_on_esm_sh_is_the_same_copy_as_its_package() {
    for (build, name) in [
        ("react@18.3.1/es2022/react.mjs", "react"),
        ("v135/react-dom@18/es2022/client.mjs", "react-dom/client"),
    ] {
        let found = find(&format!("https://esm.sh/{build}"), Module);
        assert_eq!(found.unwrap().file, find(name, Module).unwrap().file);
    }
}

#[test]
fn what_is_not_shipped_does_not_resolve() {
    for url in [
        "https://cdn.jsdelivr.net/npm/d3-cloud/build/d3.layout.cloud.js",
        "https://cdn.jsdelivr.net/npm/echarts/map/js/china.js",
        "https://example.test/chart.js",
        "https://unpkg.com/vue@2",
        "https://cdn.jsdelivr.net/npm/bootstrap@4.6.2/dist/js/bootstrap.bundle.min.js",
        "chart.js",
    ] {
        assert_eq!(find(url, Script), None, "{url}");
    }
}
