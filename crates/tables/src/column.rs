//! Decides a column's type from all of its cells. Where they could mean two things, it stays text.

use crate::grid::Cell;
use crate::{date, json, number};
use foldhash::fast::FixedState;
use inlay_core::shape::{ColumnKind, Doubt};
use serde::Serialize;
use std::collections::HashMap;

/// What people and programs write for "no value". In a column of text they stay, since `NA` is Namibia.
const MARKERS: &[&str] =
    &["n/a", "na", "n.a.", "nan", "nat", "null", "none", "nil", "\\n", "?", ".", "..", "...", "无"];
/// Past this many different cells, a column is not worth remembering.
const KNOWN_CELLS: usize = 4096;
const ERRORS: &[&str] = &["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// A number or a date, under each of two conventions. One that does not fit gives NaN.
#[derive(Clone, Copy, Debug)]
pub struct Ways {
    pub values: [f64; 2],
    /// If no cell settles it, the first is known to be meant.
    pub leans_first: bool,
    pub unit: Option<u8>,
    pub is_instant: bool,
    /// A date whose three parts have two digits each.
    pub is_all_short: bool,
}

impl Ways {
    pub fn only(value: f64) -> Self {
        Self {
            values: [value; 2],
            leans_first: false,
            unit: None,
            is_instant: false,
            is_all_short: false,
        }
    }
}

/// What one cell could be.
#[derive(Clone, Copy, Debug)]
pub enum Parsed {
    Empty,
    Marker,
    Number(Ways),
    Date(Ways),
    Boolean(bool),
    Json,
    /// Digits that a number would change, as in `007`.
    Code,
    Word {
        has_digit: bool,
    },
}

impl Parsed {
    pub fn of(cell: Cell<&str>) -> Self {
        match cell {
            Cell::Empty => Self::Empty,
            Cell::Text(text) => match number::plain(text) {
                Some(ways) => Self::Number(ways),
                None => Self::of_text(&number::narrowed(text)),
            },
            Cell::Number(number) => Self::Number(Ways::only(number)),
            Cell::Date(seconds) => Self::Date(Ways::only(seconds)),
            Cell::Boolean(value) => Self::Boolean(value),
            Cell::Json(_) => Self::Json,
        }
    }

    fn of_text(text: &str) -> Self {
        let is = |word: &&str| text.eq_ignore_ascii_case(word);
        // The accounting format writes a dash beside the currency sign.
        let is_dash = || text.contains(['-', '–', '—']) && !text.contains(char::is_alphabetic);
        match text {
            _ if ERRORS.contains(&text) => Self::Marker,
            _ if text.bytes().any(|byte| byte.is_ascii_digit()) => number::parse(text)
                .or_else(|| date::parse(text))
                .unwrap_or(Self::Word { has_digit: true }),
            _ if is(&"true") || is(&"false") => Self::Boolean(is(&"true")),
            _ if MARKERS.iter().any(is) || is_dash() => Self::Marker,
            _ => Self::Word { has_digit: false },
        }
    }

    fn ways(&self) -> Option<&Ways> {
        if let Self::Number(ways) | Self::Date(ways) = self { Some(ways) } else { None }
    }
}

/// A cell as the widget gets it. A date is its seconds, and an instant an array of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Null,
    Whole(i64),
    Fraction(f64),
    Instant([f64; 1]),
    Boolean(bool),
}

impl Value {
    fn of(ways: &Ways, way: usize) -> Self {
        match ways.values[way] {
            value if value.is_nan() => Self::Null,
            value if ways.is_instant => Self::Instant([value]),
            value if value as i64 as f64 == value => Self::Whole(value as i64),
            value => Self::Fraction(value),
        }
    }

    pub fn number(self) -> Option<f64> {
        match self {
            Self::Whole(value) => Some(value as f64),
            Self::Fraction(value) => Some(value),
            _ => None,
        }
    }
}

pub struct Typed {
    pub kind: ColumnKind,
    /// Absent where the cells stay as they were written.
    pub values: Option<Vec<Value>>,
    /// Which way its own cells show that its numbers are written.
    pub proven_way: Option<usize>,
}

impl Typed {
    fn as_written(kind: ColumnKind) -> Self {
        Self { kind, values: None, proven_way: None }
    }
}

/// Dates and labels repeat down a column, so each is parsed once.
#[derive(Default)]
struct Known<'a>(HashMap<&'a str, Parsed, FixedState>);

impl<'a> Known<'a> {
    fn parse(&mut self, cell: Cell<&'a str>) -> Parsed {
        match cell {
            Cell::Text(text) if self.0.len() < KNOWN_CELLS => {
                *self.0.entry(text).or_insert_with(|| Parsed::of(cell))
            }
            _ => Parsed::of(cell),
        }
    }
}

#[derive(Default)]
struct Counts {
    numbers: usize,
    dates: usize,
    booleans: usize,
    codes: usize,
    words: usize,
    /// Those of the words that have a digit, as `12A` does.
    near_misses: usize,
}

/// `usual_way` is how the rest of the file writes numbers, if that is known.
pub fn read<'a>(
    cells: impl ExactSizeIterator<Item = Cell<&'a str>>,
    usual_way: Option<usize>,
) -> Typed {
    let (rows, mut counts) = (cells.len(), Counts::default());
    let (mut all, mut known) = (Vec::with_capacity(rows), Known::default());
    for cell in cells {
        let parsed = known.parse(cell);
        match parsed {
            Parsed::Empty | Parsed::Marker => {}
            Parsed::Number(_) => counts.numbers += 1,
            Parsed::Date(_) => counts.dates += 1,
            Parsed::Boolean(_) => counts.booleans += 1,
            Parsed::Code => counts.codes += 1,
            Parsed::Json => {
                return Typed::as_written(ColumnKind::Json {
                    outline: json::outline(&cell.written()),
                });
            }
            Parsed::Word { has_digit } => {
                counts.words += 1;
                counts.near_misses += usize::from(has_digit);
                // The rest cannot change it, but for JSON, which a column of text passes on too.
                if counts.words * 2 > rows {
                    return Typed::as_written(ColumnKind::Text);
                }
            }
        }
        all.push(parsed);
    }
    typed(&all, &counts, usual_way)
        .unwrap_or_else(|doubt| Typed::as_written(ColumnKind::Doubtful { doubt }))
}

fn typed(all: &[Parsed], counts: &Counts, usual_way: Option<usize>) -> Result<Typed, Doubt> {
    let Counts { numbers, dates, booleans, codes, words, near_misses } = *counts;
    let (most, filled) =
        (numbers.max(dates).max(booleans), numbers + dates + booleans + codes + words);
    if all.iter().all(|parsed| matches!(parsed, Parsed::Empty)) {
        return Ok(Typed::as_written(ColumnKind::Empty));
    } else if codes > 0 && dates <= codes + numbers {
        return Err(Doubt::Codes);
    } else if most == 0 {
        return Ok(Typed::as_written(ColumnKind::Text));
    } else if most * 2 <= filled {
        return Err(Doubt::Mixed);
    } else if most == booleans {
        let value = |parsed: &Parsed| match parsed {
            Parsed::Boolean(value) => Value::Boolean(*value),
            _ => Value::Null,
        };
        let values = Some(all.iter().map(value).collect());
        return Ok(Typed { values, ..Typed::as_written(ColumnKind::Boolean) });
    }

    let is_date = most == dates;
    let fitting = |parsed: &'_ Parsed| {
        parsed.ways().copied().filter(|_| matches!(parsed, Parsed::Date(_)) == is_date)
    };
    let chosen = choose(all.iter().filter_map(fitting), usual_way.filter(|_| !is_date));
    let (way, needing) =
        chosen.ok_or(if is_date { Doubt::DayOrMonth } else { Doubt::DecimalMark })?;
    let short_dates = all.iter().filter_map(fitting).filter(|ways| ways.is_all_short);
    if way == 0 && date::seem_year_first(short_dates.map(|ways| ways.values[0])) {
        return Err(Doubt::DayOrMonth);
    }
    // One is a slip. More `12A` among numbers are codes, which must not be lost as nulls.
    let tolerated = (most / 10).max(1);
    let strays = numbers + dates - most + needing[1 - way] + near_misses;
    if strays > tolerated || (!is_date && near_misses > (most / 1000).max(1)) {
        return Err(Doubt::Mixed);
    }
    let kind = match is_date {
        true => ColumnKind::Date,
        false => ColumnKind::Number { unit: unit_of(all.iter().filter_map(fitting))? },
    };
    let value = |parsed| fitting(parsed).map_or(Value::Null, |ways| Value::of(&ways, way));
    let values = Some(all.iter().map(value).collect());
    Ok(Typed { kind, values, proven_way: Some(way).filter(|way| needing[*way] > 0 && !is_date) })
}

/// The way that more cells need, and how many need each. Nothing, if it matters and is not known.
fn choose(
    cells: impl Iterator<Item = Ways>,
    usual_way: Option<usize>,
) -> Option<(usize, [usize; 2])> {
    let (mut needing, mut is_open, mut has_plain) = ([0, 0], false, false);
    let (mut leans_first, mut has_only_commas) = (true, true);
    for ways in cells {
        match ways.values {
            [_, second] if second.is_nan() => needing[0] += 1,
            [first, _] if first.is_nan() => needing[1] += 1,
            [first, second] if first != second => {
                is_open = true;
                leans_first &= ways.leans_first;
                has_only_commas &= first.abs() > second.abs();
            }
            _ => has_plain = true,
        }
    }
    let way = match needing {
        [0, 0] if !is_open || leans_first => 0,
        // `1.234` throughout may be from elsewhere than the other columns, as a program's output is.
        [0, 0] => usual_way.filter(|way| has_plain || (has_only_commas && *way == 0))?,
        [first, second] if first == second => return None,
        [first, second] => usize::from(first < second),
    };
    Some((way, needing))
}

/// Sums in two currencies cannot be added. Nor is it known whether `5` beside `5%` is a percentage.
fn unit_of(cells: impl Iterator<Item = Ways>) -> Result<Option<String>, Doubt> {
    let (mut found, mut has_bare) = (None, false);
    for Ways { unit, values, .. } in cells {
        match unit {
            Some(unit) if *found.get_or_insert(unit) != unit => return Err(Doubt::Units),
            Some(_) => {}
            None => has_bare |= !values.contains(&0.0),
        }
    }
    match found.map(number::unit_name) {
        Some("%") if has_bare => Err(Doubt::Units),
        unit => Ok(unit.map(str::to_owned)),
    }
}
