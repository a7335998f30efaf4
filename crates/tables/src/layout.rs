//! Finds a grid's header and its rows, among the titles and notes that people put around them.

use crate::column::Parsed;
use crate::grid::{Cell, Grid};
use crate::totals;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// The header is looked for among this many rows.
const TOP_ROWS: usize = 100;
/// How many rows a preamble may have that are nearly as wide as the table.
const PREAMBLE_ROWS: usize = 12;
const YEARS: RangeInclusive<f64> = 1900.0..=2100.0;

pub struct Layout {
    pub header: Option<usize>,
    pub rows: Vec<u32>,
}

fn is_value(parsed: &Parsed) -> bool {
    !matches!(parsed, Parsed::Empty | Parsed::Word { .. })
}

fn has_values(grid: &Grid, row: usize) -> bool {
    grid.row(row).any(|cell| is_value(&Parsed::of(cell)))
}

fn is_comment(grid: &Grid, row: usize) -> bool {
    matches!(grid.get(row, 0), Cell::Text(text) if text.len() > 1 && text.starts_with('#'))
}

/// Years, or steps such as 1, 2, 3, head columns as often as words do.
fn has_heading_numbers(cells: &[Parsed]) -> bool {
    let number = |parsed: &Parsed| match parsed {
        Parsed::Number(ways) => ways.values[0],
        _ => f64::NAN,
    };
    let numbers: Vec<f64> = cells.iter().filter(|it| is_value(it)).map(number).collect();
    let is_even = |three: &[f64]| three[0] < three[1] && three[1] - three[0] == three[2] - three[1];
    let has_label = cells.first().is_some_and(|first| !is_value(first));
    numbers.iter().all(|number| YEARS.contains(number) && number.fract() == 0.0)
        || (has_label && numbers.len() > 2 && numbers.windows(3).all(is_even))
}

/// Whether it has numbers, dates or addresses, and each cell is like the next one under it.
fn is_like_next_rows(grid: &Grid, row: usize) -> bool {
    let cells: Vec<Parsed> = grid.row(row).map(Parsed::of).collect();
    let is_alike = |(column, cell): (usize, &Parsed)| {
        let mut under = (row + 1..row + PREAMBLE_ROWS).map(|row| Parsed::of(grid.get(row, column)));
        match (cell, under.find(|it| !matches!(it, Parsed::Empty | Parsed::Marker))) {
            (Parsed::Word { .. }, Some(under)) => !is_value(&under),
            (Parsed::Date(_), Some(Parsed::Number(_))) => false,
            _ => true,
        }
    };
    let is_address =
        |cell: Cell<&str>| ["@", "://"].iter().any(|mark| cell.written().contains(mark));
    let has_address = grid
        .row(row)
        .zip(grid.row(row + 1))
        .any(|(cell, under)| is_address(cell) && is_address(under));
    (has_address || !has_heading_numbers(&cells)) && cells.iter().enumerate().all(is_alike)
}

/// Whether a row of names is the header, and the wide rows from `first` up to it only a preamble.
/// A header can have blanks, and a row of data only words, so one sign is not enough.
fn ends_preamble(grid: &Grid, first: usize, row: usize) -> bool {
    let signs = [
        (first..row).all(|above| grid.filled(above) < grid.filled(row)),
        grid.follows_gap(row),
        has_values(grid, row + 1),
        (first..row).all(|above| is_comment(grid, above))
            || !has_heading_numbers(&grid.row(first).map(Parsed::of).collect::<Vec<_>>()),
    ];
    let is_table_above = row - first > 1 && !signs[0] && !has_values(grid, first) && !signs[3];
    !is_table_above && signs.into_iter().filter(|sign| *sign).count() > 1
}

/// The header, or the first row of data if there is none.
fn first_row(grid: &Grid) -> usize {
    let top = 0..grid.height().min(TOP_ROWS);
    let mut counts: Vec<usize> = top.clone().map(|row| grid.filled(row)).collect();
    counts.sort_by_key(|count| Reverse(*count));
    // One row alone may have a stray cell.
    let full = counts.get(1).or(counts.first()).copied().unwrap_or_default();
    let first = top.clone().find(|row| grid.filled(*row) * 2 > full).unwrap_or_default();
    let is_names = |row: &usize| grid.filled(*row) >= full && !has_values(grid, *row);
    let later = (first + 1..grid.height().saturating_sub(1)).take(PREAMBLE_ROWS);
    later.filter(is_names).find(|row| ends_preamble(grid, first, *row)).unwrap_or(first)
}

/// Where notes such as "Source: …" begin. A last row of data may have only its name, so they must stand apart.
fn end_of_rows(grid: &Grid, first: usize) -> usize {
    let rows = first..grid.height();
    if let Some(total) = rows
        .clone()
        .rfind(|row| has_values(grid, *row))
        .filter(|row| totals::is_labelled(grid, *row))
    {
        return total + 1;
    }
    let is_line = |row: usize| grid.filled(row) == 1 && !has_values(grid, row);
    let Some(last) = rows.clone().rfind(|row| !is_line(*row)) else { return rows.end };
    let is_apart = |row: &usize| {
        let column = grid.row(*row).len() - 1;
        (grid.follows_gap(*row) && !grid.follows_gap(last))
            || is_comment(grid, *row)
            || is_value(&Parsed::of(grid.get(last, column)))
            || [": ", "："].iter().any(|colon| {
                grid.get(*row, column).written().contains(colon)
                    && !grid.get(last, column).written().contains(colon)
            })
    };
    (last + 1..rows.end).filter(|_| grid.filled(last) > 1).find(is_apart).unwrap_or(rows.end)
}

/// Among `rows`, the first that has only words, between an empty line and a row of values.
pub fn next_header(grid: &Grid, rows: &[u32]) -> Option<usize> {
    let is_header = |row: usize| {
        grid.follows_gap(row)
            && grid.filled(row) > 1
            && !has_values(grid, row)
            && has_values(grid, row + 1)
    };
    rows.iter().skip(1).position(|row| is_header(*row as usize)).map(|index| index + 1)
}

/// If names repeat, the row above has their groups: `Q1` over `Units` and `Revenue`, and then `Q2`.
pub fn headings(grid: &Grid, header: usize) -> Vec<String> {
    let names: Vec<String> = grid.row(header).map(|cell| cell.written().into_owned()).collect();
    let named = names.iter().filter(|name| !name.is_empty());
    let repeats = named.clone().collect::<HashSet<_>>().len() < named.count();
    let groups = header
        .checked_sub(1)
        .filter(|above| repeats && !grid.follows_gap(header) && grid.filled(*above) > 1);
    let Some(above) = groups else { return names };
    let mut group = Cell::Empty;
    let grouped = names.into_iter().enumerate().map(|(column, name)| {
        group = Some(grid.get(above, column)).filter(Cell::is_filled).unwrap_or(group);
        if group.written() == name { name } else { format!("{} {name}", group.written()) }
    });
    grouped.collect()
}

/// A line such as `,,kg,$` under the header. Data would have a value, or a word over a word.
fn is_units(grid: &Grid, row: usize) -> bool {
    let is_unit = |(column, cell): (usize, Cell<&str>)| match Parsed::of(cell) {
        Parsed::Empty | Parsed::Marker => true,
        Parsed::Word { .. } => matches!(Parsed::of(grid.get(row + 1, column)), Parsed::Number(_)),
        _ => false,
    };
    let has_word = grid.row(row).any(|cell| matches!(Parsed::of(cell), Parsed::Word { .. }));
    has_word && grid.filled(row + 1) > 1 && grid.row(row).enumerate().all(is_unit)
}

pub fn find(grid: &Grid) -> Layout {
    let first = first_row(grid);
    let header = Some(first).filter(|_| grid.height() > 0 && !is_like_next_rows(grid, first));
    // Files that were joined repeat it.
    let is_header = |row: usize| {
        header.is_some_and(|header| grid.filled(header) > 1 && grid.row(row).eq(grid.row(header)))
    };
    let start = header.map_or(first, |header| header + 1 + usize::from(is_units(grid, header + 1)));
    let rows = start..end_of_rows(grid, first);
    Layout { header, rows: rows.filter(|row| !is_header(*row)).map(|row| row as u32).collect() }
}
