//! Reads a file that a widget's `data` names. One reading gives both the shape, for the receipt, and
//! the rows, for `inlay.table`, so the two agree.
//!
//! Bytes → [`as_text`], which is what a conversation stores → a grid of cells for each sheet → its
//! header and rows → each column's type.

mod column;
mod date;
mod delimited;
mod error;
mod file;
mod grid;
mod inline;
mod json;
mod layout;
mod loose_json;
mod number;
mod table;
mod totals;
mod workbook;

pub use error::FileError;
pub use file::as_text;
pub use inline::{InlineRows, read_inline};
pub use table::{Column, Table};

use file::File;
use grid::Sheet;
use inlay_core::limits::{SHAPE_TABLES, clip};
use inlay_core::pasted::is_binary;
use inlay_core::shape::{Format, Shape, TableShape};
use memchr::{memchr3, memmem};
use serde::Serialize;

/// What `inlay.table` makes its rows from.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tables<'a> {
    /// In the file's order.
    tables: Vec<Table<'a>>,
    /// The index of the one to give if no sheet is named.
    default: usize,
    /// Why there are none.
    problem: &'a str,
}

#[derive(Debug)]
pub struct Reading {
    pub shape: Shape,
    /// [`Tables`], as JSON that can neither end a script element nor add a line to it.
    pub tables: String,
}

/// `text` is what [`as_text`] gave, or a tool's result.
pub fn read(text: &str) -> Result<Reading, FileError> {
    let (bytes, format, sheets) = match File::in_text(text) {
        File::Picture { bytes, width, height } => {
            (bytes, Format::Picture { width, height }, Vec::new())
        }
        File::Workbook(bytes) => (bytes.len(), Format::Workbook, workbook::read(&bytes)?),
        File::Text if is_binary(clip(text, file::SAMPLE_BYTES)) => {
            return Err(file::not_text(text));
        }
        File::Text => match sheets_in(without_wrapping(text)) {
            Ok((format, sheets)) => (text.len(), format, sheets),
            Err(FileError::NoTable(problem)) => (text.len(), plain(text, problem), Vec::new()),
            Err(error) => return Err(error),
        },
    };
    let read: Vec<(Table<'_>, TableShape)> = sheets.iter().map(table::read).collect();
    let (mut tables, mut shapes): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    let mut format = format;
    if format == Format::Csv && shapes.iter().all(delimited::is_prose) {
        (format, tables, shapes) = (plain(text, NO_COLUMNS.to_owned()), Vec::new(), Vec::new());
    }
    let default = default_of(&shapes);
    shapes.get_mut(..=default).unwrap_or_default().rotate_right(usize::from(default > 0));
    let more_tables = shapes.len().saturating_sub(SHAPE_TABLES);
    shapes.truncate(SHAPE_TABLES);
    let tables = for_script(&Tables { tables, default, problem: problem_of(&format) });
    let is_garbled = memmem::find(text.as_bytes(), "\u{fffd}".as_bytes()).is_some();
    Ok(Reading { shape: Shape { bytes, format, tables: shapes, more_tables, is_garbled }, tables })
}

const NO_COLUMNS: &str = "its lines have no columns in common";

fn plain(text: &str, problem: String) -> Format {
    Format::Text { lines: text.lines().count(), problem }
}

/// A tool may put its result in a Markdown fence.
fn without_wrapping(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}');
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.and_then(|inside| inside.split_once('\n')).map_or(text, |(_, inside)| inside)
}

fn sheets_in(text: &str) -> Result<(Format, Vec<Sheet>), FileError> {
    match text.trim_start() {
        "" => Err(FileError::NoTable("it is empty".to_owned())),
        start if start.starts_with('<') => Err(FileError::NoTable("it is HTML or XML".to_owned())),
        _ => json::read(text).unwrap_or_else(|| Ok((Format::Csv, vec![delimited::read(text)?]))),
    }
}

/// A workbook may open with a cover sheet, or a hidden one.
fn default_of(shapes: &[TableShape]) -> usize {
    let lacks = |shape: &TableShape| {
        (shape.rows == 0, shape.is_hidden, shape.columns.len() < 2, shape.rows < 2)
    };
    let best = shapes.iter().enumerate().min_by_key(|(_, shape)| lacks(shape));
    best.map_or(0, |(index, _)| index)
}

fn problem_of(format: &Format) -> &str {
    match format {
        Format::Text { problem, .. } => problem,
        Format::Picture { .. } => "it is a picture",
        Format::Json { .. } => "it is JSON with no array of rows",
        _ => "it has no sheet with cells",
    }
}

fn for_script(tables: &Tables<'_>) -> String {
    let json = serde_json::to_string(tables).unwrap_or_default();
    if memchr3(b'<', b'\n', b'\r', json.as_bytes()).is_none() {
        return json;
    }
    // Only a nested value, which is copied as it was written, has line breaks outside its strings.
    json.replace('<', "\\u003c").replace(['\n', '\r'], " ")
}
