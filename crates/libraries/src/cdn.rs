//! How each public CDN spells a package, a version and a path.

use crate::address::{Address, after, cut};
use Layout::*;

pub struct Request<'a> {
    pub package: &'a str,
    /// As written, and empty if none was.
    pub version: &'a str,
    pub path: &'a str,
}

#[derive(Clone, Copy)]
enum Layout {
    /// `name@version/path`
    Npm,
    /// The same, perhaps after a build number (`v135/`) and a `*`, and with `&` options.
    EsmSh,
    /// `name/version/path`
    Cdnjs,
    /// `name/version/files/path`
    Npmmirror,
    /// `owner/repository@tag/path`. The manifest gives `owner/repository` as a package's other name.
    GitHub,
    /// `owner/repository/tag/path`
    RawGitHub,
}

/// Domains (subdomains count), how the path starts, and the layout of the rest. The first row that
/// fits is taken. Most of the mirrors are what models write for users in mainland China.
const CDNS: [(&str, &str, Layout); 15] = [
    (JSDELIVR, "npm/", Npm),
    (JSDELIVR, "gh/", GitHub),
    ("jspm.io jspm.dev", "npm:", Npm),
    ("unpkg.com esm.run skypack.dev jspm.dev dev.jspm.io", "", Npm),
    ("npm.elemecdn.com unpkg.zhimg.com npm.onmicrosoft.cn unpkg.onmicrosoft.cn", "", Npm),
    ("esm.sh", "", EsmSh),
    (CDNJS, "ajax/libs/", Cdnjs),
    ("mirrors.sustech.edu.cn", "cdnjs/ajax/libs/", Cdnjs),
    ("staticfile.org staticfile.net baomitu.com bootcss.com libs.baidu.com", "", Cdnjs),
    ("bytecdntp.com pstatp.com", "cdn/", Cdnjs),
    ("lib.sinaapp.com", "js/", Cdnjs),
    ("apps.bdimg.com", "libs/", Cdnjs),
    ("cdn.npmmirror.com", "packages/", Npmmirror),
    ("registry.npmmirror.com", "", Npmmirror),
    ("githack.com rawgit.com", "", RawGitHub),
];
const JSDELIVR: &str = "jsdelivr.net jsdelivr.com jsdmirror.com jsdmirror.cn zstatic.net \
    onmicrosoft.cn code.bdstatic.com";
const CDNJS: &str = "cdnjs.cloudflare.com ajax.googleapis.com bootcdn.net bootcdn.cn loli.net \
    zstatic.net onmicrosoft.cn staticfile.org staticfile.net";

impl<'a> Request<'a> {
    pub fn to_cdn(address: &'a Address) -> Option<Self> {
        let (rest, layout) = CDNS.iter().find_map(|&(domains, start, layout)| {
            let is_here = domains.split(' ').any(|domain| address.is_under(domain));
            Some((after(&address.path, start).filter(|_| is_here)?, layout))
        })?;
        Some(match layout {
            Npm => Self::bare(rest),
            EsmSh => {
                let is_build = |first: &str| {
                    let number = first.strip_prefix('v').and_then(|n| n.parse::<u32>().ok());
                    first == "stable" || number.is_some()
                };
                let request = Self::bare(skip(rest, is_build).trim_start_matches('*'));
                let path = unbuilt(request.package, request.path);
                Self { version: cut(request.version, '&').0, path, ..request }
            }
            Cdnjs => {
                // ByteDance's mirror puts a cache lifetime first.
                let (package, rest) = cut(skip(rest, |first| first.starts_with("expire-")), '/');
                let (version, path) = cut(rest, '/');
                Self { package, version, path }
            }
            Npmmirror => {
                let (package, rest) = name(rest, rest.starts_with('@'));
                let (version, rest) = cut(rest, '/');
                let ("files", path) = cut(rest, '/') else { return None };
                Self { package, version, path }
            }
            GitHub => Self::versioned(name(rest, true)),
            RawGitHub => {
                let (package, rest) = name(rest, true);
                let (version, path) = cut(rest, '/');
                Self { package, version, path }
            }
        })
    }

    /// `three/addons/…`, `@scope/name@2`, `chart.js@4/+esm`.
    pub fn bare(specifier: &'a str) -> Self {
        let specifier = specifier.strip_suffix("/+esm").unwrap_or(specifier);
        Self::versioned(name(specifier, specifier.starts_with('@')))
    }

    fn versioned((name, path): (&'a str, &'a str)) -> Self {
        let split = name.rsplit_once('@').filter(|(package, _)| !package.is_empty());
        let (package, version) = split.unwrap_or((name, ""));
        Self { package, version, path }
    }
}

/// One of esm.sh's modules imports another by its build, as `react@18.3.1/es2022/react.mjs`. That must
/// mean the same copy as the widget's own import of it.
fn unbuilt<'a>(package: &str, path: &'a str) -> &'a str {
    let (target, file) = cut(path, '/');
    match file.strip_suffix(".mjs").filter(|_| target.starts_with("es20") || target == "esnext") {
        Some(entry) if package.rsplit('/').next() == Some(entry) => "",
        entry => entry.unwrap_or(path),
    }
}

/// The first segment, or the first two if the name has an owner, and the rest.
fn name(path: &str, has_owner: bool) -> (&str, &str) {
    let slash = path.match_indices('/').nth(has_owner.into());
    let split = slash.and_then(|(at, _)| Some((path.get(..at)?, path.get(at + 1..)?)));
    split.unwrap_or((path, ""))
}

fn skip(path: &str, is_noise: impl Fn(&str) -> bool) -> &str {
    path.split_once('/').filter(|(first, _)| is_noise(first)).map_or(path, |(_, rest)| rest)
}
