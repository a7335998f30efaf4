//! The libraries that ship in the package, and the URLs that models habitually write for them.
//!
//! Any version in a URL gives the pinned copy: a near miss draws far more often than nothing does.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Library {
    Chart,
    D3,
    Three,
    OrbitControls,
    Echarts,
    Mermaid,
    Katex,
    KatexAutoRender,
    KatexStyle,
}

/// Each script's file name up to its first dot, and the global that it defines.
const SCRIPTS: [(Library, &str, &str); 8] = [
    (Library::Chart, "chart", "Chart"),
    (Library::D3, "d3", "d3"),
    (Library::Three, "three", "THREE"),
    (Library::OrbitControls, "orbitcontrols", "THREE"),
    (Library::Echarts, "echarts", "echarts"),
    (Library::Mermaid, "mermaid", "mermaid"),
    (Library::Katex, "katex", "katex"),
    (Library::KatexAutoRender, "auto-render", "renderMathInElement"),
];

/// Public CDNs, the libraries' own sites, then mainland Chinese mirrors. Subdomains count.
const SITES: &str = "cloudflare.com jsdelivr.net jsdelivr.com unpkg.com esm.sh esm.run skypack.dev \
    jspm.io googleapis.com githack.com rawgit.com \
    chartjs.org d3js.org threejs.org apache.org mermaid.js.org mermaid-js.github.io katex.org \
    bootcdn.net bootcdn.cn bootcss.com staticfile.org staticfile.net baomitu.com npmmirror.com \
    elemecdn.com bytecdntp.com pstatp.com zhimg.com loli.net jsdmirror.com jsdmirror.cn \
    zstatic.net onmicrosoft.cn sustech.edu.cn sinaapp.com bdstatic.com baidu.com pyecharts.org";

impl Library {
    /// The copy that stands in for a script or stylesheet URL.
    pub fn for_url(url: &str) -> Option<Self> {
        let url = url.trim().to_ascii_lowercase();
        let rest =
            ["https://", "http://", "//"].iter().find_map(|start| url.strip_prefix(start))?;
        let (host, path) = rest.split_once('/')?;
        let is_host =
            |site| host.strip_suffix(site).is_some_and(|s| s.is_empty() || s.ends_with('.'));
        SITES.split(' ').any(is_host).then(|| Self::for_path(path))?
    }

    /// The same for an ES import, which may also be a bare name such as `three`.
    pub fn for_import(specifier: &str) -> Option<Self> {
        match specifier.contains("//") {
            true => Self::for_url(specifier),
            false => Self::for_path(&specifier.to_ascii_lowercase()),
        }
    }

    fn for_path(path: &str) -> Option<Self> {
        let path = path.split(['?', '#']).next()?;
        let names_nothing = |part: &str| {
            ["", "+esm", "auto", "auto.js", "latest", "files"].contains(&part)
                || part.starts_with(|c: char| c.is_ascii_digit())
        };
        let file = path.rsplit('/').find(|part| !names_nothing(part))?;
        let stem = file.split(['.', '@']).next()?;
        if file.ends_with(".css") {
            return (stem == "katex").then_some(Self::KatexStyle);
        }
        SCRIPTS.iter().find(|(_, name, _)| *name == stem).map(|(library, ..)| *library)
    }

    pub fn global(self) -> &'static str {
        SCRIPTS.iter().find(|(library, ..)| *library == self).map_or("", |(.., global)| global)
    }

    /// What must have run first. An import names only the add-on.
    pub fn needs(self) -> Option<Self> {
        match self {
            Self::OrbitControls => Some(Self::Three),
            Self::KatexAutoRender => Some(Self::Katex),
            _ => None,
        }
    }
}
