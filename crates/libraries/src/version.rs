//! Versions as URLs write them, read only as far as they say what is compatible.

/// A major version and perhaps a minor one. A range is read as its lower bound.
#[derive(Clone, Copy)]
pub struct Version {
    major: u32,
    minor: Option<u32>,
}

impl Version {
    /// `4.4.1`, `^4`, `4.x`, `v7` or `r128`. A tag such as `latest` names no version.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(['^', '~', '>', '=', ' ', 'v', 'V']);
        let revision = text.strip_prefix(['r', 'R']);
        let mut numbers = revision.unwrap_or(text).split(['.', '-', ' ', '|']).map(str::parse);
        let first = numbers.next()?.ok()?;
        // three.js's revision 128 is 0.128 on npm, and cdnjs has its 83 to 110 without the `r`.
        Some(match (revision, numbers.next()) {
            (Some(_), _) => Self { major: 0, minor: Some(first) },
            (None, None) if first >= 83 => Self { major: 0, minor: Some(first) },
            (None, minor) => Self { major: first, minor: minor.and_then(Result::ok) },
        })
    }

    /// Whether `release` has this major version, or for 0.x this minor.
    pub fn is_met_by(self, release: Self) -> bool {
        self.major == release.major
            && (self.major > 0 || self.minor.is_none_or(|minor| Some(minor) == release.minor))
    }

    /// A limit with no minor takes in the whole of its major.
    pub fn is_up_to(self, limit: Self) -> bool {
        self.order() <= Self { minor: limit.minor.or(Some(u32::MAX)), ..limit }.order()
    }

    pub fn order(self) -> u64 {
        u64::from(self.major) << 32 | u64::from(self.minor.unwrap_or(0))
    }
}

/// The version that `text` starts with, and the rest: `2.27.0` and `.min.js`.
pub fn leading(text: &str) -> Option<(&str, &str)> {
    if text.starts_with("latest") {
        return text.split_at_checked("latest".len());
    }
    let digits = text.strip_prefix(['v', 'r']).unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let version = text.strip_suffix(rest)?.trim_end_matches('.');
    Version::parse(version).and(text.split_at_checked(version.len()))
}
