//! What is shipped, and which release and file best answer a request.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;

use crate::address::{Address, cut, without_dots};
use crate::cdn::Request;
use crate::version::Version;
use crate::{Found, Substitute, Usage, path, site};

#[derive(Default)]
pub struct Manifest {
    releases: Vec<Release>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Release {
    id: String,
    package: String,
    #[serde(default)]
    also: Vec<String>,
    version: String,
    up_to: Option<String>,
    #[serde(default)]
    sites: BTreeMap<String, String>,
    #[serde(default)]
    same_major_only: bool,
    offer: Option<String>,
    #[serde(default)]
    recommended: bool,
    instead_of: Option<String>,
    files: Vec<File>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    name: String,
    kind: Usage,
    #[serde(default)]
    paths: Vec<String>,
    #[serde(default)]
    while_streaming: bool,
}

impl Manifest {
    pub fn parse(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json).map(|releases| Self { releases })
    }

    pub(crate) fn shipped() -> &'static Self {
        static SHIPPED: OnceLock<Manifest> = OnceLock::new();
        // `tests/shipped.rs` fails if it does not parse.
        let json = include_str!("../../../libraries/manifest.json");
        SHIPPED.get_or_init(|| Self::parse(json).unwrap_or_default())
    }

    pub fn offers(&self) -> String {
        let offers =
            self.releases.iter().filter(|it| it.recommended).filter_map(|it| it.offer.as_deref());
        offers.map(|offer| format!("- {offer}\n")).collect()
    }

    pub fn stand_ins(&self) -> String {
        let line =
            |it: &Release| Some(format!("{}\t{}\n", it.instead_of.as_ref()?, it.offer.as_ref()?));
        self.releases.iter().filter_map(line).collect()
    }

    pub fn find(&self, url: &str, usage: Usage) -> Option<Found> {
        let Some(address) = Address::parse(url) else {
            let is_bare = usage == Usage::Module && !url.starts_with(['.', '/']);
            let specifier = without_dots(cut(url, '?').0);
            return is_bare.then(|| self.answer(&Request::bare(&specifier), usage, None))?;
        };
        let on_cdn = Request::to_cdn(&address).and_then(|asked| self.answer(&asked, usage, None));
        on_cdn.or_else(|| self.on_own_site(&address, usage))
    }

    fn on_own_site(&self, address: &Address, usage: Usage) -> Option<Found> {
        self.releases.iter().find_map(|release| {
            // In reverse order, a key comes before any that it extends.
            release.sites.iter().rev().find_map(|(key, start)| {
                let (version, rest) = site::fit(key, address)?;
                let path = &format!("{start}{rest}");
                let request = Request { package: &release.package, version, path };
                self.answer(&request, usage, Some(&release.id))
            })
        })
    }

    /// `usual` is the release to give when no version is asked for, instead of the first.
    fn answer(&self, request: &Request, usage: Usage, usual: Option<&str>) -> Option<Found> {
        let asked = Version::parse(request.version);
        let path = path::plain(request.path);
        let best = |kind, path: &str| {
            let releases = self.releases.iter().filter(|release| release.is_named(request.package));
            let able = releases.filter_map(|release| Some((release, release.file(kind, path)?)));
            able.min_by_key(|(release, _)| match asked {
                Some(asked) => release.distance(asked),
                None => (0, (usual != Some(&release.id)).into()),
            })
        };
        // CDNs that serve npm add a missing extension.
        let of_kind = |kind| best(kind, &path).or_else(|| best(kind, &format!("{path}.js")));
        // A browser runs a UMD file that is imported, and it sets its global as usual.
        let as_script = || (usage == Usage::Module).then(|| of_kind(Usage::Script))?;
        let (release, (file, name)) = of_kind(usage).or_else(as_script)?;

        let differs = asked.zip(Version::parse(&release.version));
        let substitute =
            differs.filter(|(asked, got)| !asked.is_met_by(*got)).map(|_| Substitute {
                package: release.package.clone(),
                asked: request.version.into(),
                got: release.version.clone(),
            });
        let id = format!("{}/{name}", release.id);
        let will_do = substitute.is_none() || !release.same_major_only;
        will_do.then_some(Found { file: id, while_streaming: file.while_streaming, substitute })
    }
}

impl Release {
    fn is_named(&self, name: &str) -> bool {
        self.also.iter().chain([&self.package]).any(|own| own.eq_ignore_ascii_case(name))
    }

    /// The file, and its name with any `*` filled in. A path that is spelt out beats a pattern.
    fn file(&self, kind: Usage, path: &str) -> Option<(&File, String)> {
        let fits = self.files.iter().filter(|file| file.kind == kind).flat_map(|file| {
            let fit = move |listed: &String| Some((file, path::fit(&path::plain(listed), path)?));
            file.paths.iter().filter_map(fit)
        });
        let (file, part) = fits.min_by_key(|(_, part)| part.len())?;
        Some((file, file.name.replace('*', part)))
    }

    /// Least for the same major, then for `upTo`, then for the nearest newer, then for the newest.
    fn distance(&self, asked: Version) -> (u8, u64) {
        let Some(own) = Version::parse(&self.version) else { return (4, 0) };
        match self.up_to.as_deref().and_then(Version::parse) {
            _ if asked.is_met_by(own) => (0, 0),
            Some(limit) if asked.is_up_to(limit) => (1, limit.order()),
            _ if own.order() > asked.order() => (2, own.order()),
            _ => (3, !own.order()),
        }
    }
}
