#![allow(clippy::unwrap_used, reason = "a test helper should fail loudly")]

mod columns;
mod files;
mod inline;
mod json;
mod layout;
mod round_trip;

use inlay_core::shape::TableShape;
use inlay_tables::{FileError, Reading};
use serde_json::{Map, Value};

fn read(bytes: impl AsRef<[u8]>) -> Result<Reading, FileError> {
    inlay_tables::read(&inlay_tables::as_text(bytes.as_ref())?)
}

fn shape(bytes: impl AsRef<[u8]>) -> TableShape {
    read(bytes).unwrap().shape.tables.remove(0)
}

/// The default table, as an object of columns. A date is written out, and an instant ends in `Z`.
fn columns(bytes: impl AsRef<[u8]>) -> Value {
    let all: Value = serde_json::from_str(&read(bytes).unwrap().tables).unwrap();
    let date = |cell: &Value| {
        let Some(seconds) = cell.as_f64().or(cell[0].as_f64()) else { return Value::Null };
        let moment = chrono::DateTime::from_timestamp_millis((seconds * 1000.0).round() as i64);
        let text = moment.unwrap().naive_utc().to_string().replace(" 00:00:00", "");
        format!("@{text}{}", if cell.is_array() { "Z" } else { "" }).into()
    };
    let column = |column: &Value| {
        let cells = column["cells"].as_array().unwrap().iter();
        let cells =
            cells.map(|cell| if column["isDate"] == true { date(cell) } else { cell.clone() });
        (column["name"].as_str().unwrap().to_owned(), cells.collect())
    };
    let table = &all["tables"][all["default"].as_u64().unwrap() as usize];
    table["columns"].as_array().into_iter().flatten().map(column).collect::<Map<_, _>>().into()
}
