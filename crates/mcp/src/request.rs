//! What the server learns of a widget, from a view or from its own browser. All of it is untrusted.

use inlay_core::limits::FRAME_HEIGHT_MAX;
use inlay_host::{AskRequest, FieldValue, FixRequest, FollowUpRequest, Report};
use serde::Deserialize;

/// How a picture differs from its widget, which the user could scroll or pan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Framing {
    pub is_cut: bool,
    pub is_fitted: bool,
}

impl Framing {
    pub fn notes(self) -> Vec<String> {
        let cut = format!("The picture shows only the widget's first {FRAME_HEIGHT_MAX} px.");
        let fitted =
            "The drawing is wider than the picture, which shows it scaled down.".to_owned();
        [(self.is_cut, cut), (self.is_fitted, fitted)]
            .into_iter()
            .filter_map(|(is_so, note)| is_so.then_some(note))
            .collect()
    }
}

/// What a receipt rests on.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "by", rename_all = "lowercase")]
pub enum Measurement {
    View {
        report: Report,
    },
    /// The server's own browser. `files` are the paths of what it saved.
    Headless {
        report: Report,
        files: Vec<String>,
        #[serde(default)]
        framing: Framing,
    },
    /// The widget kept that browser busy until it was stopped.
    Stalled,
    Nobody {
        reason: String,
    },
}

/// What a view wants the model to hear.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum WidgetRequest {
    FollowUp {
        request: FollowUpRequest,
    },
    Fix {
        request: FixRequest,
    },
    Ask {
        request: AskRequest,
    },
    Values {
        values: Vec<FieldValue>,
        #[cfg_attr(feature = "typescript", ts(optional))]
        replaces: Option<u32>,
    },
    Report {
        report: Report,
    },
}
