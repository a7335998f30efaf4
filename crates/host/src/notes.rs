//! Notes: messages in the user's role that Inlay writes, and that the user does not see.
//!
//! Threat: in a note of values the labels are the widget's, and its script can make up the values. So
//! both are quoted as data, and bounded.

use crate::findings::CAUTION;
use crate::id::widget_id;
use crate::quote::quote;
use inlay_core::limits::{LABEL_BYTES, VALUE_BYTES, VALUES_BYTES, clip};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Note {
    /// For the model.
    pub text: String,
    /// What to store beside the text, for [`Event::Note`](crate::Event::Note).
    pub stored: StoredNote,
}

/// What a note told the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum StoredNote {
    Values {
        result_seq: u64,
        values: Vec<SentValue>,
    },
    /// A fault that came after the receipt, or a call that was never run.
    Report,
    /// The part that the user's next message is about.
    Part,
}

/// What the user has set in one field, under the field's visible label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FieldValue {
    pub label: String,
    pub value: String,
}

impl FieldValue {
    pub fn new(label: &str, value: &str) -> Self {
        Self { label: label.to_owned(), value: value.to_owned() }
    }
}

/// As much of one as the model got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SentValue {
    pub label: String,
    pub value: String,
    pub is_clipped: bool,
}

impl SentValue {
    fn of(FieldValue { label, value }: &FieldValue) -> Self {
        Self {
            label: clip(label, LABEL_BYTES).to_owned(),
            value: clip(value, VALUE_BYTES).to_owned(),
            is_clipped: value.len() > VALUE_BYTES,
        }
    }

    fn line(&self) -> String {
        let more = if self.is_clipped { " (only its start)" } else { "" };
        format!("\n- {}: {}{more}", quote(&self.label), quote(&self.value))
    }
}

/// The values that the model has had of one widget, by label.
#[derive(Clone, Debug, Default)]
pub(crate) struct Told(BTreeMap<String, SentValue>);

impl Told {
    pub fn extend(&mut self, values: Vec<SentValue>) {
        self.0.extend(values.into_iter().map(|value| (value.label.clone(), value)));
    }

    /// A note of the values that are new. Those past the limit wait for the next message.
    pub fn note(&self, result_seq: u64, title: &str, values: &[FieldValue]) -> Option<Note> {
        let (mut lines, mut sent, mut left_out) = (String::new(), Vec::new(), 0);
        let is_new = |value: &SentValue| self.0.get(&value.label) != Some(value);
        for value in values.iter().map(SentValue::of).filter(is_new) {
            let line = value.line();
            if lines.len() + line.len() > VALUES_BYTES {
                left_out += 1;
            } else {
                lines += &line;
                sent.push(value);
            }
        }
        if left_out > 0 {
            lines += &format!("\n{left_out} more did not fit.");
        }
        (!sent.is_empty()).then(|| Note {
            text: format!(
                "[Widget values] The user has changed these fields in the widget {}, {}. {CAUTION}{lines}",
                widget_id(result_seq),
                quote(title),
            ),
            stored: StoredNote::Values { result_seq, values: sent },
        })
    }
}
