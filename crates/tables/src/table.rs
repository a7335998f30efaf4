//! One sheet as named, typed columns, and its shape.

use crate::column::{self, Typed, Value};
use crate::grid::{Cell, Grid, Sheet};
use crate::layout::{self, Layout};
use crate::totals;
use inlay_core::limits::{COLUMN_NAME_BYTES, SHAPE_COLUMNS, clip};
use inlay_core::shape::{ColumnKind, ColumnShape, Doubt, TableShape};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

const DATE_NAMES: [&str; 6] = ["date", "day", "time", "datum", "日期", "时间"];
/// Excel's numbers for the days from 1954 to 2064.
const SERIALS: Range<f64> = 20_000.0..60_000.0;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Table<'a> {
    sheet: Option<&'a str>,
    rows: usize,
    columns: Vec<Column<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Column<'a> {
    name: String,
    /// Each cell is then the seconds from 1970 on the local clock, or in an array, in UTC.
    is_date: bool,
    /// `%` or a currency, if its numbers had one.
    unit: Option<String>,
    #[cfg_attr(feature = "typescript", ts(type = "unknown[]"))]
    cells: Cells<'a>,
}

/// One column of a grid's rows.
#[derive(Clone)]
struct Written<'a> {
    grid: &'a Grid,
    rows: Rc<[u32]>,
    column: usize,
}

impl<'a> Written<'a> {
    fn iter(&self) -> impl ExactSizeIterator<Item = Cell<&'a str>> {
        self.rows.iter().map(|row| self.grid.get(*row as usize, self.column))
    }
}

enum Cells<'a> {
    Typed(Vec<Value>),
    Text(Written<'a>),
    Json(Written<'a>),
}

/// `is_json` says that a number or a boolean stays one.
struct AsWritten<'a> {
    cell: Cell<&'a str>,
    is_json: bool,
}

impl Serialize for AsWritten<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.cell {
            Cell::Empty => serializer.serialize_none(),
            Cell::Json(json) => serde_json::from_str::<&RawValue>(json).ok().serialize(serializer),
            Cell::Number(number) if self.is_json => serializer.serialize_f64(number),
            Cell::Boolean(value) if self.is_json => serializer.serialize_bool(value),
            cell => serializer.serialize_str(&cell.written()),
        }
    }
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Typed(values) => values.serialize(serializer),
            Self::Text(cells) | Self::Json(cells) => {
                let is_json = matches!(self, Self::Json(_));
                serializer.collect_seq(cells.iter().map(|cell| AsWritten { cell, is_json }))
            }
        }
    }
}

/// Gives each column a name of its own, short enough for the receipt to have it whole.
#[derive(Default)]
struct Names(HashMap<String, usize>);

impl Names {
    fn add(&mut self, written: &str, position: usize) -> String {
        let name = match written.split_whitespace().collect::<Vec<_>>().join(" ") {
            name if name.is_empty() => format!("column {position}"),
            name => clip(&name, COLUMN_NAME_BYTES).trim_end().to_owned(),
        };
        let mut unique = name.clone();
        while self.0.contains_key(&unique) {
            let uses = self.0.entry(name.clone()).or_default();
            *uses += 1;
            unique = format!("{name} ({uses})");
        }
        self.0.insert(unique.clone(), 1);
        unique
    }
}

/// A column that leaves its decimal mark open is read again, with what the others and the separator show.
fn types_of(columns: &[(String, Written<'_>)], is_comma_separated: bool) -> Vec<Typed> {
    let mut types: Vec<_> =
        columns.iter().map(|(_, cells)| column::read(cells.iter(), None)).collect();
    let usual_way = match [0, 1].map(|way| types.iter().any(|typed| typed.proven_way == Some(way)))
    {
        [false, false] => is_comma_separated.then_some(0),
        [points, commas] => (points != commas).then_some(usize::from(commas)),
    };
    for (typed, (_, cells)) in types.iter_mut().zip(columns).filter(|_| usual_way.is_some()) {
        if typed.kind == (ColumnKind::Doubtful { doubt: Doubt::DecimalMark }) {
            *typed = column::read(cells.iter(), usual_way);
        }
    }
    types
}

pub fn read(sheet: &Sheet) -> (Table<'_>, TableShape) {
    let grid = &sheet.grid;
    let Layout { header, rows } = match sheet.keys {
        Some(_) => Layout { header: None, rows: (0..grid.height() as u32).collect() },
        None => layout::find(grid),
    };
    let rows: Rc<[u32]> = rows.into();
    let heading = |row| layout::headings(grid, row);
    let headings: Option<Vec<String>> = sheet.keys.clone().or_else(|| header.map(heading));
    let named = headings.as_deref().unwrap_or_default();

    let (mut names, mut written) = (Names::default(), Vec::new());
    for column in 0..grid.width().max(named.len()) {
        let cells = Written { grid, rows: rows.clone(), column };
        let name = named.get(column).map_or("", String::as_str);
        if !name.is_empty() || cells.iter().any(|cell| cell.is_filled()) {
            written.push((names.add(name, written.len() + 1), cells));
        }
    }
    let types = types_of(&written, sheet.is_comma_separated);

    let is_number = |typed: &&Typed| matches!(typed.kind, ColumnKind::Number { .. });
    let numbers = types.iter().filter(is_number).filter_map(|typed| typed.values.as_deref());
    let count = |rows: &[u32], is_counted: &dyn Fn(usize) -> bool| {
        rows.iter().filter(|row| is_counted(**row as usize)).count()
    };
    let above_last = rows.split_last().map_or(&[][..], |(_, above)| above);
    let shape = TableShape {
        sheet: sheet.name.as_deref().map(|name| clip(name, COLUMN_NAME_BYTES).to_owned()),
        is_hidden: sheet.is_hidden,
        rows: rows.len(),
        columns: written.iter().zip(&types).take(SHAPE_COLUMNS).map(shape_of).collect(),
        more_columns: written.len().saturating_sub(SHAPE_COLUMNS),
        lacks_header: headings.is_none() && !rows.is_empty(),
        left_out: grid.height() - rows.len() - usize::from(header.is_some()),
        overlong: count(&rows, &|row| header.is_some() && grid.row(row).len() > named.len()),
        ends_in_total: totals::ends_in_total(grid, &rows, numbers),
        next_header: layout::next_header(grid, &rows),
        subtotals: count(above_last, &|row| totals::is_labelled(grid, row)),
    };
    let columns = written.into_iter().zip(types).map(column_of).collect();
    (Table { sheet: sheet.name.as_deref(), rows: rows.len(), columns }, shape)
}

fn shape_of(((name, cells), typed): (&(String, Written<'_>), &Typed)) -> ColumnShape {
    let empty = cells.iter().filter(|cell| !cell.is_filled()).count();
    let nulls = typed.values.iter().flatten().filter(|value| **value == Value::Null).count();
    let misfits = nulls.saturating_sub(empty);
    let mut numbers = typed.values.iter().flatten().filter_map(|value| value.number());
    let may_be_serials = typed.kind == (ColumnKind::Number { unit: None })
        && DATE_NAMES.iter().any(|word| name.to_lowercase().contains(word))
        && numbers.all(|number| SERIALS.contains(&number));
    ColumnShape { name: name.clone(), kind: typed.kind.clone(), empty, misfits, may_be_serials }
}

fn column_of<'a>(((name, cells), typed): ((String, Written<'a>), Typed)) -> Column<'a> {
    let cells = match (typed.values, &typed.kind) {
        (Some(values), _) => Cells::Typed(values),
        (None, ColumnKind::Json { .. }) => Cells::Json(cells),
        (None, _) => Cells::Text(cells),
    };
    let is_date = typed.kind == ColumnKind::Date;
    let unit = if let ColumnKind::Number { unit } = typed.kind { unit } else { None };
    Column { name, is_date, unit, cells }
}
