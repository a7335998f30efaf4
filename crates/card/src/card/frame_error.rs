//! Why no frame can run on this page. One is named only on evidence.

use crate::words::Language;
use inlay_core::wire::Diagnosis;

const INLINE_SCRIPTS: &str = "script-src 'unsafe-inline'";

#[derive(Clone, Debug, PartialEq)]
pub enum FrameError {
    /// The page's policy lacks this directive.
    PagePolicy(String),
    /// `frame-url` answered with this status.
    Missing(u32),
    OtherPage,
    /// The header that the frame page is served with stops its script.
    FramePolicy,
    /// It is served with a header that forbids all framing.
    Unframeable,
}

impl FrameError {
    pub fn from_diagnosis(diagnosis: Diagnosis) -> Option<Self> {
        Some(match diagnosis {
            Diagnosis { page_lacks: Some(directive), .. } => Self::PagePolicy(directive),
            Diagnosis { status: Some(status @ 400..), .. } => Self::Missing(status),
            Diagnosis { is_other_page: true, .. } => Self::OtherPage,
            Diagnosis { policy: Some(header), .. } if header.split(',').any(stops_inline) => {
                Self::FramePolicy
            }
            Diagnosis { frame_options: Some(value), .. } if value.eq_ignore_ascii_case("deny") => {
                Self::Unframeable
            }
            _ => return None,
        })
    }

    pub fn describe(&self, frame_url: Option<&str>, words: Language) -> String {
        let url = frame_url.unwrap_or_default();
        match self {
            Self::PagePolicy(directive) if frame_url.is_none() => {
                words.policy(directive) + words.set_frame_url()
            }
            Self::PagePolicy(directive) => words.frame_refused(url, directive),
            Self::Missing(status) => words.frame_missing(url, *status),
            Self::OtherPage => words.frame_is_other_page(url),
            Self::FramePolicy => words.frame_policy(url, INLINE_SCRIPTS),
            Self::Unframeable => words.frame_denied(url),
        }
    }
}

/// A nonce or a hash turns `'unsafe-inline'` off.
fn stops_inline(policy: &str) -> bool {
    let sources = |name| {
        let mut directives = policy.split(';').map(str::split_ascii_whitespace);
        directives.find_map(|mut words| words.next()?.eq_ignore_ascii_case(name).then_some(words))
    };
    let governing = ["script-src-elem", "script-src", "default-src"].into_iter().find_map(sources);
    governing.is_some_and(|mut sources| {
        !sources.clone().any(|source| source == "'unsafe-inline'")
            || sources.any(|source| source.starts_with("'nonce-") || source.starts_with("'sha"))
    })
}
