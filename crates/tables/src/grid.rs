//! A sheet's cells as the file has them, before any is taken for a header, a number or a date.

use crate::error::FileError;
use inlay_core::limits::{TABLE_CELLS, TABLE_TEXT_BYTES};
use std::borrow::Cow;

/// `T` is its text, or where that is in the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<T> {
    Empty,
    Text(T),
    Number(f64),
    /// See [`crate::date`].
    Date(f64),
    Boolean(bool),
    /// An object or an array.
    Json(T),
}

impl<T> Cell<T> {
    pub fn is_filled(&self) -> bool {
        !matches!(self, Self::Empty)
    }

    fn map<U>(self, change: impl FnOnce(T) -> U) -> Cell<U> {
        match self {
            Self::Empty => Cell::Empty,
            Self::Text(text) => Cell::Text(change(text)),
            Self::Number(number) => Cell::Number(number),
            Self::Date(seconds) => Cell::Date(seconds),
            Self::Boolean(value) => Cell::Boolean(value),
            Self::Json(json) => Cell::Json(change(json)),
        }
    }
}

impl<'a> Cell<&'a str> {
    /// Padding is no part of a cell. Nor is the formula with which exports keep Excel off a code.
    pub fn text(text: &'a str) -> Self {
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
        let is_bare = |byte: &u8| byte.is_ascii_alphanumeric();
        if text.as_bytes().first().is_some_and(is_bare)
            && text.as_bytes().last().is_some_and(is_bare)
        {
            return Self::Text(text);
        }
        let text = text.trim_matches(is_padding);
        match text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(text) {
            "" => Self::Empty,
            text => Self::Text(text),
        }
    }

    pub fn written(self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            Self::Text(text) | Self::Json(text) => text.into(),
            Self::Number(number) => number.to_string().into(),
            Self::Date(seconds) => crate::date::written(seconds).into(),
            Self::Boolean(value) => value.to_string().into(),
        }
    }
}

/// What one file's grids may still take.
pub struct Room {
    cells: usize,
    bytes: usize,
}

impl Default for Room {
    fn default() -> Self {
        Self { cells: TABLE_CELLS, bytes: TABLE_TEXT_BYTES }
    }
}

#[derive(Clone, Copy)]
struct RowEnd {
    end: u32,
    follows_gap: bool,
}

/// It keeps no empty row, and no empty cell at the end of a row.
#[derive(Default)]
pub struct Grid {
    text: String,
    cells: Vec<Cell<(u32, u32)>>,
    rows: Vec<RowEnd>,
    width: usize,
    has_gap: bool,
}

impl Grid {
    pub fn with_capacity(text_bytes: usize, cells: usize) -> Self {
        let cells = Vec::with_capacity(cells.min(TABLE_CELLS));
        Self { text: String::with_capacity(text_bytes), cells, ..Self::default() }
    }

    fn start_of(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |above| self.rows[above].end as usize)
    }

    /// In the row that has not ended. The limit counts the empty cells too, since the widget gets them.
    pub fn set(&mut self, column: usize, cell: Cell<&str>, room: &Room) -> Result<(), FileError> {
        if !cell.is_filled() {
            return Ok(());
        }
        self.width = self.width.max(column.saturating_add(1));
        if self.width.saturating_mul(self.rows.len() + 1) > room.cells {
            return Err(FileError::Cells);
        }
        let cell = cell.map(|text| {
            self.text.push_str(text);
            ((self.text.len() - text.len()) as u32, self.text.len() as u32)
        });
        let at = self.start_of(self.rows.len()) + column;
        if at < self.cells.len() {
            self.cells[at] = cell;
        } else {
            self.cells.resize(at, Cell::Empty);
            self.cells.push(cell);
        }
        if self.text.len() > room.bytes { Err(FileError::CellText) } else { Ok(()) }
    }

    pub fn end_row(&mut self) {
        let is_empty = self.cells.len() == self.start_of(self.rows.len());
        if !is_empty {
            self.rows.push(RowEnd { end: self.cells.len() as u32, follows_gap: self.has_gap });
        }
        self.has_gap = is_empty;
    }

    pub fn take_from(&self, room: &mut Room) {
        room.cells = room.cells.saturating_sub(self.width * self.rows.len());
        room.bytes = room.bytes.saturating_sub(self.text.len());
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Whether an empty row came just before it.
    pub fn follows_gap(&self, row: usize) -> bool {
        self.rows.get(row).is_some_and(|row| row.follows_gap)
    }

    fn stored(&self, row: usize) -> &[Cell<(u32, u32)>] {
        self.rows.get(row).map_or(&[], |it| &self.cells[self.start_of(row)..it.end as usize])
    }

    fn with_text(&self, cell: &Cell<(u32, u32)>) -> Cell<&str> {
        cell.map(|(start, end)| &self.text[start as usize..end as usize])
    }

    /// Up to its last filled cell.
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = Cell<&str>> {
        self.stored(row).iter().map(|cell| self.with_text(cell))
    }

    pub fn filled(&self, row: usize) -> usize {
        self.stored(row).iter().filter(|cell| cell.is_filled()).count()
    }

    pub fn get(&self, row: usize, column: usize) -> Cell<&str> {
        self.stored(row).get(column).map_or(Cell::Empty, |cell| self.with_text(cell))
    }
}

#[derive(Default)]
pub struct Sheet {
    pub name: Option<String>,
    pub is_hidden: bool,
    pub grid: Grid,
    /// The keys of JSON objects. Otherwise the header is among the rows, if there is one.
    pub keys: Option<Vec<String>>,
    pub is_comma_separated: bool,
}
