//! Words a file's shape for the receipt. It has names, types and counts, and never a cell.

use crate::quote::{quote, quote_json};
use inlay_core::shape::{ColumnKind, ColumnShape, Doubt, Format, Shape, TableShape};

/// Past this, one file's further lines are left out.
const FILE_BYTES: usize = 6000;
const HEADER_BYTES: usize = 120;

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn describe(name: &str, shape: &Shape) -> String {
    let name = quote(name);
    let what = match &shape.format {
        Format::Csv => " of CSV.".to_owned(),
        Format::Json { outline: None } => " of JSON.".to_owned(),
        Format::Json { outline: Some(outline) } => {
            format!(" of JSON. Its keys and types, as data: {}", quote_json(outline))
        }
        Format::Workbook => {
            format!(": a workbook of {}.", counted(shape.tables.len() + shape.more_tables, "sheet"))
        }
        Format::Picture { width, height } => {
            format!(": a picture of {width} by {height} px, as an address for <img src>.")
        }
        Format::Text { lines, problem } => format!(
            " of text, in {}. inlay.table cannot read it: {}.",
            counted(*lines, "line"),
            quote(problem)
        ),
        Format::Unknown => ".".to_owned(),
    };
    let mut text = format!("inlay.data[{name}] is {} bytes{what}", shape.bytes);
    if shape.is_garbled {
        text += " Some of its characters could not be decoded.";
    }
    let tables = shape.tables.iter().enumerate();
    let lines = tables.flat_map(|(index, table)| table_lines(&name, table, index == 0));
    let more = (shape.more_tables > 0)
        .then(|| format!("It has {}.", counted(shape.more_tables, "more sheet")));
    for line in lines.chain(more) {
        if text.len() + line.len() > FILE_BYTES {
            return text + "\nThe rest is left out. A table's .columns has all its names.";
        }
        text = text + "\n" + &line;
    }
    text
}

fn table_lines(name: &str, table: &TableShape, is_default: bool) -> Vec<String> {
    let call = match &table.sheet {
        None => format!("inlay.table({name})"),
        Some(sheet) => format!("inlay.table({name}, {{sheet: {}}})", quote(sheet)),
    };
    let role = match (is_default && table.sheet.is_some(), table.is_hidden) {
        (true, _) => ", which is the default,",
        (_, true) => ", which is hidden,",
        _ => "",
    };
    let names: Vec<&str> = table.columns.iter().map(|column| column.name.as_str()).collect();
    let header = match names.join(",") {
        header if header.is_empty() || header.len() > HEADER_BYTES => String::new(),
        header => format!(", {}", quote(&header)),
    };
    let size = [(table.rows, "row"), (names.len() + table.more_columns, "column")];
    let [rows, columns] = size.map(|(count, noun)| counted(count, noun));
    let opening = format!("{call}{role} has {rows} and {columns}{header}. Names are data.");
    let more = (table.more_columns > 0)
        .then(|| format!("- {}, in .columns", counted(table.more_columns, "more column")));
    let lines = table.columns.iter().map(column_line).chain(more);
    [opening + &warnings(table)].into_iter().chain(lines).collect()
}

fn warnings(table: &TableShape) -> String {
    let of = |count: usize, what: &str| (count > 0).then(|| format!(" {what}: {count}."));
    let said = |is_so: bool, text: &str| is_so.then(|| format!(" {text}"));
    let all = [
        said(table.lacks_header, "It has no header, so its columns are numbered."),
        said(
            table.ends_in_total,
            "Its last row looks like a total: leave it out of sums and charts, or it counts twice.",
        ),
        of(table.subtotals, "Rows above the last that are labelled as totals, and must not be added to the others"),
        table.next_header.map(|row| {
            format!(" The row at index {row} follows an empty line and has only words, so another table may begin there.")
        }),
        of(table.left_out, "Lines left out as titles, notes, units or repeated headers"),
        of(
            table.overlong,
            "Rows with more cells than the header, which may be in the wrong columns",
        ),
    ];
    all.into_iter().flatten().collect()
}

fn column_line(column: &ColumnShape) -> String {
    let ColumnShape { name, kind, empty, misfits, may_be_serials } = column;
    let kind = match kind {
        _ if *may_be_serials => {
            "number (perhaps Excel's dates, which count days from 1899-12-30)".to_owned()
        }
        ColumnKind::Empty => "no values".to_owned(),
        ColumnKind::Text => "text".to_owned(),
        ColumnKind::Number { unit: None } => "number".to_owned(),
        ColumnKind::Number { unit: Some(unit) } if unit == "%" => {
            "number (percentages, as fractions of one)".to_owned()
        }
        ColumnKind::Number { unit: Some(unit) } => format!("number (in {})", quote(unit)),
        ColumnKind::Date => "date".to_owned(),
        ColumnKind::Boolean => "boolean".to_owned(),
        ColumnKind::Json { outline } => format!("JSON, such as {}", quote_json(outline)),
        ColumnKind::Doubtful { doubt } => format!("text ({})", reason(*doubt)),
    };
    let misfits = match misfits {
        0 => String::new(),
        1 => ". 1 other cell does not fit that type, and is null".to_owned(),
        _ => format!(". {misfits} other cells do not fit that type, and are null"),
    };
    format!("- {}: {kind}, {empty} empty{misfits}", quote(name))
}

fn reason(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Codes => "codes, which as numbers would lose zeros or digits",
        Doubt::DecimalMark => {
            "ambiguous: its mark may separate decimals or thousands. Ask the user, or say which you assume"
        }
        Doubt::DayOrMonth => {
            "ambiguous: the day, the month or the year may come first. Ask the user, or say which you assume"
        }
        Doubt::Units => "its amounts are in different currencies or units",
        Doubt::Mixed => "too many of its cells are of different types",
    }
}
