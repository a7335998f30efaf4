//! What the model is told of a file in `data`, in place of its cells. `inlay-tables` finds it, and it
//! is stored with the file, so that a receipt can be worded again without reading that.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Shape {
    pub bytes: usize,
    pub format: Format,
    /// The one that `inlay.table` gives by default is first.
    pub tables: Vec<TableShape>,
    /// How many more there are.
    pub more_tables: usize,
    /// Some of its bytes are no character in its encoding.
    pub is_garbled: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Format {
    Csv,
    Workbook,
    /// `outline` has the keys, with each value's type in its place. It is absent if all of it is a table.
    Json {
        outline: Option<Value>,
    },
    Picture {
        width: usize,
        height: usize,
    },
    /// `problem` says why it is no table.
    Text {
        lines: usize,
        problem: String,
    },
    #[default]
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TableShape {
    /// A workbook's sheet, or the keys that lead to an array.
    pub sheet: Option<String>,
    pub is_hidden: bool,
    pub rows: usize,
    pub columns: Vec<ColumnShape>,
    pub more_columns: usize,
    pub lacks_header: bool,
    /// Titles, notes and repeats of the header, which are not among the rows.
    pub left_out: usize,
    /// Rows with a cell to the right of the header's last.
    pub overlong: usize,
    pub ends_in_total: bool,
    /// Other rows that are labelled as totals.
    pub subtotals: usize,
    /// The first row that looks like the header of another table.
    pub next_header: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ColumnShape {
    pub name: String,
    pub kind: ColumnKind,
    pub empty: usize,
    /// Cells that are not of its kind. The widget gets `null` for them.
    pub misfits: usize,
    /// It is named as a date is, and its numbers are those of recent days in Excel.
    pub may_be_serials: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ColumnKind {
    Empty,
    /// `unit` is `%` or a currency.
    Number {
        unit: Option<String>,
    },
    Date,
    Boolean,
    /// Objects or arrays, of which the first has this outline.
    Json {
        outline: Value,
    },
    /// Text that looks like numbers or dates.
    Doubtful {
        doubt: Doubt,
    },
    #[default]
    #[serde(other)]
    Text,
}

/// Why a column stays text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    /// A number would lose its leading zeros, or some digits.
    Codes,
    DecimalMark,
    DayOrMonth,
    Units,
    #[serde(other)]
    Mixed,
}
