//! The rows that a model writes inside a chart. They are read as a file's are, but the header is
//! always the first line, and numbers always have a decimal point.

use crate::column::{self, Parsed, Value};
use crate::grid::{Cell, Grid};
use crate::{delimited, number};
use inlay_core::limits::{FIRST_YEAR, LAST_YEAR};
use inlay_core::shape::ColumnKind;
use serde::Serialize;

const PROBLEMS: usize = 3;
/// 3.9 and 3.12 are versions, and 0.5 and 0.25 are not.
const VERSION_STEP: u32 = 5;

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct InlineRows {
    pub names: Vec<String>,
    /// The first column, as it was written.
    pub labels: Vec<String>,
    /// The same, if each is a number, or each a date. A date is as in a table's column.
    #[cfg_attr(feature = "typescript", ts(type = "unknown[] | null"))]
    pub places: Option<Vec<Value>>,
    pub has_dates: bool,
    /// The first column's `%` or currency, or nothing.
    pub x_unit: &'static str,
    /// Each other column.
    pub series: Vec<Vec<Option<f64>>>,
    /// Each one's `%` or currency, or nothing.
    pub units: Vec<&'static str>,
    /// For the model. They name a row by its number, since its text may be the user's.
    pub problems: Vec<String>,
}

impl InlineRows {
    fn note(&mut self, problem: String) {
        if self.problems.len() < PROBLEMS {
            self.problems.push(problem);
        }
    }

    fn add_series(&mut self, grid: &Grid, column: usize) {
        let (mut values, mut unit) = (Vec::new(), "");
        for row in 1..grid.height() {
            values.push(match Parsed::of(grid.get(row, column)) {
                // Its cells have slipped, so any number in them would be wrong.
                _ if grid.row(row).len() > self.names.len() => None,
                Parsed::Number(ways) if !ways.values[0].is_nan() => {
                    unit = ways.unit.map_or(unit, number::unit_name);
                    Some(ways.values[0])
                }
                Parsed::Empty | Parsed::Marker => None,
                _ => {
                    self.note(format!("in row {row}, column {} is not a number", column + 1));
                    None
                }
            });
        }
        self.series.push(values);
        self.units.push(unit);
    }

    fn add_places(&mut self, grid: &Grid) {
        let cells = (1..grid.height()).map(|row| grid.get(row, 0));
        self.labels = cells.clone().map(|cell| cell.written().into_owned()).collect();
        let as_number = |cell: Cell<&str>| match Parsed::of(cell) {
            Parsed::Number(ways) if !ways.values[0].is_nan() => {
                self.x_unit = ways.unit.map_or(self.x_unit, number::unit_name);
                Some(Value::Fraction(ways.values[0]))
            }
            _ => None,
        };
        if are_versions(&self.labels) {
            return;
        }
        self.places = cells.clone().map(as_number).collect();
        if self.places.is_none() {
            let typed = column::read(cells, None);
            let is_whole = |dates: &Vec<Value>| {
                typed.kind == ColumnKind::Date && !dates.contains(&Value::Null)
            };
            self.places = typed.values.clone().filter(is_whole);
            self.has_dates = self.places.is_some();
        }
    }
}

/// They rise as 3.9 and 3.10 do, which as numbers fall.
fn are_versions(labels: &[String]) -> bool {
    let version = |label: &String| {
        let (major, minor) = label.split_once('.')?;
        Some((major.parse::<u32>().ok()?, minor.parse::<u32>().ok()?))
    };
    let Some(versions) = labels.iter().map(version).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let is_next =
        |pair: &[(u32, u32)]| pair[0].0 < pair[1].0 || pair[1].1 - pair[0].1 <= VERSION_STEP;
    versions.is_sorted()
        && versions.windows(2).all(is_next)
        && !labels.iter().map(|label| label.parse::<f64>().ok()).is_sorted()
}

/// A year may name a series.
fn is_value(name: &str) -> bool {
    let years = f64::from(FIRST_YEAR)..=f64::from(LAST_YEAR);
    name.parse::<f64>().is_ok_and(|number| !years.contains(&number))
}

pub fn read_inline(text: &str) -> InlineRows {
    // Models indent them with the markup, and may fence them. A fence is not closed until the last row.
    let lines = text.lines().map(|line| line.trim_matches([' ', '\u{feff}']));
    let lines: Vec<&str> = lines.filter(|line| !line.starts_with("```")).collect();
    let mut rows = InlineRows::default();
    let mut text = lines.join("\n").trim_start_matches('\n').to_owned();
    if text.lines().next().is_some_and(|header| header.contains('，') && !header.contains(',')) {
        text = text.replace('，', ",");
    }
    let grid = match delimited::read_by_header(&text) {
        Ok(grid) => grid,
        Err(error) => return InlineRows { problems: vec![error.to_string()], ..rows },
    };
    rows.names = grid.row(0).map(|cell| cell.written().into_owned()).collect();
    let width = rows.names.len();
    if width == 2 && is_value(&rows.names[1]) {
        rows.note("the first line must be a header, and not a row".to_owned());
    }
    if let Some(row) = (1..grid.height()).find(|row| grid.row(*row).len() > width) {
        rows.note(format!(
            "row {row} has {} cells, and the header {width}. Write numbers with no commas, and quote a name that has one",
            grid.row(row).len()
        ));
    }
    rows.add_places(&grid);
    (1..width).for_each(|column| rows.add_series(&grid, column));
    rows
}
