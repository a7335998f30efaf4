//! Reads CSV, with whichever separator its lines agree on.

use crate::column::Parsed;
use crate::error::FileError;
use crate::grid::{Cell, Grid, Room, Sheet};
use csv::{ByteRecord, Reader, ReaderBuilder, StringRecord};
use inlay_core::limits::clip;
use inlay_core::shape::{ColumnKind, TableShape};
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A tie goes to the first, since a comma may be a decimal mark.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// ASCII's own separator, which no one types. With it, each line is one cell.
const NO_SEPARATOR: u8 = 0x1f;
const SAMPLE_BYTES: usize = 256 << 10;
const SAMPLE_ROWS: usize = 200;
const NAME_CHARACTERS: usize = 32;

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// How many of the first rows have the same number of cells, if enough do to make a table, and how
/// many have no separator.
fn agreement(sample: &str, separator: u8) -> Option<(usize, Reverse<usize>)> {
    let (mut rows, mut by_width) = (0, BTreeMap::new());
    let is_row = |record: &ByteRecord| !record.as_slice().trim_ascii().is_empty();
    for record in
        reader(sample, separator).byte_records().flatten().filter(is_row).take(SAMPLE_ROWS)
    {
        rows += 1;
        *by_width.entry(record.len()).or_insert(0) += 1;
    }
    let alone = by_width.remove(&1).unwrap_or(0);
    let most = by_width.into_values().max()?;
    let is_enough = alone == 0 || (most > 1 && alone * 3 <= rows * 2);
    is_enough.then_some((most, Reverse(alone)))
}

/// One name above lines such as `1,5` or `Mar 5, 2026`, whose commas separate nothing.
fn is_one_column(sample: &str) -> bool {
    let mut lines = sample.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_ROWS);
    let is_value = |line: &str| !matches!(Parsed::of(Cell::text(line)), Parsed::Word { .. });
    lines.next().is_some_and(|name| !name.contains(',')) && lines.all(is_value)
}

/// Also gives the text after Excel's own `sep=;` line.
fn separator_of(text: &str) -> (u8, &str) {
    let (first, rest) = text.split_once('\n').unwrap_or_default();
    if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', named] =
        first.trim_matches(['"', '\r']).as_bytes()
    {
        return (*named, rest);
    }
    let sample = clip(text, SAMPLE_BYTES);
    let scored = SEPARATORS.into_iter().rev().filter_map(|it| Some((agreement(sample, it)?, it)));
    match scored.max_by_key(|(score, _)| *score) {
        Some((_, separator)) if separator != b',' || !is_one_column(sample) => (separator, text),
        _ => (NO_SEPARATOR, text),
    }
}

/// The line under a Markdown or `psql` header.
fn is_rule(record: &StringRecord) -> bool {
    let line = record.as_slice();
    line.bytes().all(|byte| b"-:=+ ".contains(&byte))
        && ["---", ":-", "-:"].iter().any(|part| line.contains(part))
}

/// The reader passes over empty lines. `at` is just past the first character that ended a row.
fn has_empty_line(text: &str, at: usize) -> bool {
    matches!(
        text.as_bytes().get(at.saturating_sub(1)..).unwrap_or_default(),
        [b'\r', b'\n', b'\r' | b'\n', ..] | [b'\n', b'\r' | b'\n', ..] | [b'\r', b'\r', ..]
    )
}

/// A quote that is never closed would take every later row into one cell.
fn check_closed(text: &str, last_at: usize, last: &str) -> Result<(), FileError> {
    let (before, row) = text.split_at_checked(last_at).unwrap_or_default();
    if row.matches('"').count() % 2 == 0 || !last.trim_end().contains(['\n', '\r']) {
        return Ok(());
    }
    let line = before.matches('\n').count() + usize::from(row.starts_with('\n')) + 1;
    Err(FileError::NoTable(format!("a quote in the row at line {line} is never closed")))
}

/// People type `a, "b, c"`, and the reader takes a quote for one only straight after the separator.
fn without_spaces_before_quotes(text: &str, separator: char) -> Cow<'_, str> {
    if memchr::memmem::find(text.as_bytes(), format!("{separator} \"").as_bytes()).is_none() {
        return text.into();
    }
    let pieces =
        text.split('"').enumerate().map(|(index, piece)| match piece.trim_end_matches(' ') {
            unpadded if index % 2 == 0 && unpadded.ends_with(separator) => unpadded,
            _ => piece,
        });
    pieces.collect::<Vec<_>>().join("\"").into()
}

pub fn read(text: &str) -> Result<Sheet, FileError> {
    let (separator, text) = separator_of(text);
    Ok(Sheet {
        grid: grid_of(text, separator)?,
        is_comma_separated: separator == b',',
        ..Sheet::default()
    })
}

/// For rows that are still being written. The separator must not change as they come.
pub fn read_by_header(text: &str) -> Result<Grid, FileError> {
    let header = text.lines().next().unwrap_or_default();
    let cells = |separator: &u8| {
        reader(header, *separator).byte_records().flatten().map(|it| it.len()).max()
    };
    if header.starts_with('|') {
        return grid_of(&text.lines().map(without_borders).collect::<Vec<_>>().join("\n"), b'|');
    }
    grid_of(text, SEPARATORS.into_iter().max_by_key(cells).unwrap_or(b','))
}

/// For a row of a Markdown table.
fn without_borders(line: &str) -> &str {
    let line = line.strip_prefix('|').unwrap_or(line);
    line.strip_suffix('|').unwrap_or(line)
}

fn grid_of(text: &str, separator: u8) -> Result<Grid, FileError> {
    let text = &without_spaces_before_quotes(text, separator.into());
    let cells = memchr::memchr2_iter(separator, b'\n', text.as_bytes()).count() + 1;
    let (mut grid, room) = (Grid::with_capacity(text.len(), cells), Room::default());
    let (mut reader, mut record) = (reader(text, separator), StringRecord::new());
    let unreadable = |error: csv::Error| FileError::NoTable(error.to_string());
    let mut at = 0;
    while reader.read_record(&mut record).map_err(unreadable)? {
        if has_empty_line(text, at) {
            grid.end_row();
        }
        if !is_rule(&record) {
            for (column, field) in record.iter().enumerate() {
                grid.set(column, Cell::text(field), &room)?;
            }
            grid.end_row();
        }
        let start = std::mem::replace(&mut at, reader.position().byte() as usize);
        if at == text.len() {
            check_closed(text, start, record.iter().next_back().unwrap_or_default())?;
        }
    }
    Ok(grid)
}

/// Any text parses as CSV. The first line of a letter or a log is no header, and is not for the model.
pub fn is_prose(shape: &TableShape) -> bool {
    let is_name = |name: &str| {
        name.chars().count() <= NAME_CHARACTERS
            && name.chars().all(|c| c.is_alphanumeric() || " _-()/%".contains(c))
    };
    let has_only_text = shape.columns.iter().all(|column| {
        matches!(column.kind, ColumnKind::Text | ColumnKind::Empty | ColumnKind::Doubtful { .. })
    });
    match shape.columns.as_slice() {
        [] => true,
        [only] => has_only_text && (shape.rows == 0 || !is_name(&only.name)),
        _ => has_only_text && (shape.overlong + shape.left_out) * 2 > shape.rows + 2,
    }
}
