//! Tells the model what the user has entered in a widget.
//!
//! Threat: the labels are the widget's, and its script can make up the values. So both are quoted as
//! data, and bounded.

use crate::findings::CAUTION;
use crate::id::{call_seq_of, widget_id};
use crate::quote::quote;
use inlay_core::limits::{LABEL_BYTES, VALUE_BYTES, VALUES_BYTES, clip};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const OPENING: &str = "[Widget values] The user has changed these fields in the widget ";
const CLIPPED: &str = " (only its start)";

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

/// What the model has had of one widget: each quoted label, and the rest of its line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Told(BTreeMap<String, String>);

impl Told {
    /// A note of the values that are new. Those past the limit wait for the next message.
    pub fn note(&mut self, call_seq: u64, title: &str, values: &[FieldValue]) -> Option<String> {
        let (mut lines, mut left_out) = (String::new(), 0);
        for FieldValue { label, value } in values {
            let more = if value.len() > VALUE_BYTES { CLIPPED } else { "" };
            let (label, rest) =
                (quote(clip(label, LABEL_BYTES)), quote(clip(value, VALUE_BYTES)) + more);
            let line = format!("\n- {label}: {rest}");
            if self.0.get(&label) == Some(&rest) {
                continue;
            } else if lines.len() + line.len() > VALUES_BYTES {
                left_out += 1;
            } else {
                lines += &line;
                self.0.insert(label, rest);
            }
        }
        let rest =
            if left_out > 0 { format!("\n{left_out} more did not fit.") } else { String::new() };
        (!lines.is_empty()).then(|| {
            format!("{OPENING}{}, {}. {CAUTION}{lines}{rest}", widget_id(call_seq), quote(title))
        })
    }

    /// Takes in a stored note.
    pub fn read(&mut self, note: &str) {
        for line in note.lines().filter_map(|line| line.strip_prefix("- ")) {
            let mut strings = serde_json::Deserializer::from_str(line).into_iter::<String>();
            let parts = strings.next().and_then(|_| line.split_at_checked(strings.byte_offset()));
            self.0.extend(parts.and_then(|(label, rest)| {
                Some((label.to_owned(), rest.strip_prefix(": ")?.to_owned()))
            }));
        }
    }
}

/// The call seq of the widget that a stored message gives the values of, if it is such a note.
pub(crate) fn subject_of(message: &str) -> Option<u64> {
    call_seq_of(message.strip_prefix(OPENING)?.split(',').next()?)
}
