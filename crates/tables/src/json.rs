//! Reads JSON and JSON Lines: the arrays of rows in them, and an outline of the rest.

use crate::error::FileError;
use crate::grid::{Cell, Grid, Room, Sheet};
use crate::loose_json;
use indexmap::IndexSet;
use inlay_core::limits::{COLUMN_NAME_BYTES, SHAPE_TABLES, TABLE_CELLS, clip};
use inlay_core::pasted::without_opening_lines;
use inlay_core::shape::Format;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::cmp::Reverse;

/// How far in to look for an array of rows, and to outline.
const DEPTH: usize = 4;
const KEYS_PER_OBJECT: usize = 30;
const KEYS_IN_ALL: usize = 100;
/// Past this a double no longer holds each whole number, so one that is an id would change.
const EXACT: f64 = 9_007_199_254_740_992.0;

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// An object's members in their order, with the values unread.
struct Members<'a>(Vec<(Text<'a>, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn members(json: &str) -> Option<Vec<(Text<'_>, &RawValue)>> {
    Some(serde_json::from_str::<Members<'_>>(json).ok()?.0)
}

fn items(json: &str) -> Option<Vec<&RawValue>> {
    serde_json::from_str(json).ok()
}

fn set(grid: &mut Grid, column: usize, value: &RawValue, room: &Room) -> Result<(), FileError> {
    let json = value.get();
    let text = json.starts_with('"').then(|| serde_json::from_str::<Text<'_>>(json).ok()).flatten();
    let is_exact = |number: &f64| number.abs() < EXACT || json.contains(['.', 'e', 'E']);
    let cell = match (&text, json) {
        (Some(Text(text)), _) => Cell::text(text),
        (_, "null") => Cell::Empty,
        (_, "true" | "false") => Cell::Boolean(json == "true"),
        _ if json.starts_with(['{', '[', '"']) => Cell::Json(json),
        _ => match json.parse::<f64>() {
            Ok(number) if number.is_finite() && is_exact(&number) => Cell::Number(number),
            _ => Cell::Text(json),
        },
    };
    grid.set(column, cell, room)
}

/// Rows are objects, arrays, or single values.
fn sheet_of(rows: &[&RawValue], room: &mut Room) -> Result<Sheet, FileError> {
    let (mut grid, mut keys) = (Grid::default(), IndexSet::<String>::new());
    let are_arrays = !rows.is_empty() && rows.iter().all(|row| row.get().starts_with('['));
    for row in rows {
        if are_arrays {
            for (column, value) in items(row.get()).into_iter().flatten().enumerate() {
                set(&mut grid, column, value, room)?;
            }
        } else if row.get() != "null" {
            let members = members(row.get()).unwrap_or_else(|| vec![(Text("value".into()), *row)]);
            for (index, (Text(key), value)) in members.into_iter().enumerate() {
                let key = key.trim();
                let column = match keys.get_index(index) {
                    Some(usual) if usual == key => index,
                    _ => keys.insert_full(key.to_owned()).0,
                };
                set(&mut grid, column, value, room)?;
            }
        }
        grid.end_row();
    }
    // A key that is always null has no cell in the grid, and still one in each row.
    if keys.len().saturating_mul(grid.height()) > TABLE_CELLS {
        return Err(FileError::Cells);
    }
    grid.take_from(room);
    Ok(Sheet { grid, keys: (!are_arrays).then(|| keys.into_iter().collect()), ..Sheet::default() })
}

/// The arrays of objects under an object's keys, as in an API's `{"data": [...]}`.
fn find_rows<'a>(json: &'a str, path: &[&str], found: &mut Vec<(String, Vec<&'a RawValue>)>) {
    for (Text(key), value) in members(json).into_iter().flatten() {
        let path = [path, &[&key]].concat();
        match items(value.get()) {
            Some(rows) if rows.first().is_some_and(|row| row.get().starts_with('{')) => {
                found.push((path.join("."), rows));
            }
            None if path.len() < DEPTH => find_rows(value.get(), &path, found),
            _ => {}
        }
    }
}

fn sheets_under(object: &str) -> Result<Vec<Sheet>, FileError> {
    let (mut found, mut room) = (Vec::new(), Room::default());
    find_rows(object, &[], &mut found);
    found.sort_by_key(|(_, rows)| Reverse(rows.len()));
    let named = |(name, rows): (String, Vec<&RawValue>)| {
        Ok(Sheet { name: Some(name), ..sheet_of(&rows, &mut room)? })
    };
    found.into_iter().take(SHAPE_TABLES).map(named).collect()
}

fn values_in(text: &str) -> serde_json::Result<Vec<&RawValue>> {
    serde_json::Deserializer::from_str(text).into_iter().collect()
}

/// Nothing, if the text is not meant as JSON. A CSV's header may begin with a bracket.
pub fn read(text: &str) -> Option<Result<(Format, Vec<Sheet>), FileError>> {
    let json = without_opening_lines(text);
    let after_bracket = json.strip_prefix(['{', '['])?.trim_start();
    let error = match values_in(json) {
        Ok(values) => return read_values(values),
        Err(error) => error,
    };
    match loose_json::to_strict(json) {
        Some(strict) => read_values(values_in(&strict).ok()?),
        None if !after_bracket.starts_with(['{', '[', '"', '\'', '/']) => None,
        None => Some(Err(FileError::NoTable(format!("it is not valid JSON: {error}")))),
    }
}

fn read_values(values: Vec<&RawValue>) -> Option<Result<(Format, Vec<Sheet>), FileError>> {
    let is_flat = |object: &str| {
        let members = members(object).unwrap_or_default();
        members.len() <= KEYS_PER_OBJECT
            && members.iter().all(|(_, value)| !value.get().starts_with(['{', '[']))
    };
    let rows = match values.as_slice() {
        [array] if array.get().starts_with('[') => items(array.get())?,
        [object] if !is_flat(object.get()) => {
            let format = Format::Json { outline: Some(outline(object.get())) };
            return Some(sheets_under(object.get()).map(|sheets| (format, sheets)));
        }
        _ => values,
    };
    let sheet = sheet_of(&rows, &mut Room::default());
    Some(sheet.map(|sheet| (Format::Json { outline: None }, vec![sheet])))
}

/// Its keys, with each value's type in the value's place. An array is its length, and its first item.
pub fn outline(json: &str) -> Value {
    outline_within(json, DEPTH, &mut { KEYS_IN_ALL })
}

fn outline_within(json: &str, depth: usize, keys_left: &mut usize) -> Value {
    match json.as_bytes().first() {
        Some(b'{') if depth > 0 && *keys_left > 0 => {
            let members = members(json).unwrap_or_default();
            let shown = members.len().min(KEYS_PER_OBJECT).min(*keys_left);
            *keys_left -= shown;
            let mut outline = Map::new();
            for (Text(key), value) in &members[..shown] {
                let inner = outline_within(value.get(), depth - 1, keys_left);
                outline.insert(clip(key, COLUMN_NAME_BYTES).to_owned(), inner);
            }
            if shown < members.len() {
                outline
                    .insert("…".to_owned(), format!("{} more keys", members.len() - shown).into());
            }
            outline.into()
        }
        Some(b'[') if depth > 0 => {
            let items = items(json).unwrap_or_default();
            let first = items.first().map(|item| outline_within(item.get(), depth - 1, keys_left));
            [format!("array of {}", items.len()).into()].into_iter().chain(first).collect::<Value>()
        }
        Some(b'{') => "object".into(),
        Some(b'[') => "array".into(),
        Some(b'"') => "string".into(),
        Some(b't' | b'f') => "boolean".into(),
        Some(b'n') => "null".into(),
        _ => "number".into(),
    }
}
