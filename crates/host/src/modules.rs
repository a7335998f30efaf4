//! The guidelines that a model asks for by name.

pub(crate) const MODULES: [(&str, &str); 5] = [
    ("diagram", include_str!("../text/guidelines/diagram.md")),
    ("chart", include_str!("../text/guidelines/chart.md")),
    ("interactive", include_str!("../text/guidelines/interactive.md")),
    ("mockup", include_str!("../text/guidelines/mockup.md")),
    ("illustration", include_str!("../text/guidelines/illustration.md")),
];
