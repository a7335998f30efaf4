//! A random table comes back the same from each format, as each locale writes it.

use crate::columns;
use chrono::NaiveDate;
use encoding_rs::{Encoding, GBK, UTF_8, UTF_16LE, WINDOWS_1252};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::{Map, Value, json};

#[derive(Clone, Debug)]
enum Cell {
    Empty,
    Text(String),
    Cents(i64),
    Count(u32),
    Date(NaiveDate),
}

struct Locale {
    separator: u8,
    grouping: &'static str,
    decimal: &'static str,
    /// `#` is the digits.
    money: [&'static str; 2],
    date: &'static str,
    encoding: &'static Encoding,
    /// Enough of its language for the encoding to be known.
    name: &'static str,
}

#[rustfmt::skip]
const LOCALES: [Locale; 6] = [
    Locale { separator: b',', grouping: "", decimal: ".", money: ["#", "-#"], date: "%Y-%m-%d", encoding: UTF_8, name: "Name" },
    Locale { separator: b',', grouping: ",", decimal: ".", money: [" $# ", "($#)"], date: "%-m/%-d/%Y", encoding: UTF_8, name: "Name" },
    Locale { separator: b'\t', grouping: ",", decimal: ".", money: ["£#", "-£#"], date: "%d/%m/%Y", encoding: UTF_16LE, name: "Name" },
    Locale { separator: b';', grouping: ".", decimal: ",", money: ["# €", "-# €"], date: "%d.%m.%Y", encoding: WINDOWS_1252, name: "Größe für Käufer" },
    Locale { separator: b'|', grouping: "\u{202f}", decimal: ",", money: ["#", "−#"], date: "%-d %b %Y", encoding: UTF_8, name: "Libellé" },
    Locale { separator: b',', grouping: ",", decimal: ".", money: ["￥#", "-￥#"], date: "%Y年%-m月%-d日", encoding: GBK, name: "产品名称和销售地区" },
];

impl Cell {
    fn written(&self, locale: &Locale) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Date(date) => date.format(locale.date).to_string(),
            Self::Cents(cents) => {
                let whole = (cents.abs() / 100).to_string();
                let groups =
                    whole.as_bytes().rchunks(3).rev().map(|it| str::from_utf8(it).unwrap());
                let whole = groups.collect::<Vec<_>>().join(locale.grouping);
                let digits = format!("{whole}{}{:02}", locale.decimal, cents.abs() % 100);
                locale.money[usize::from(*cents < 0)].replace('#', &digits)
            }
        }
    }

    fn json(&self, date_mark: &str) -> Value {
        match self {
            Self::Empty => Value::Null,
            Self::Text(text) => json!(text),
            Self::Count(count) => json!(count),
            Self::Cents(cents) if cents % 100 == 0 => json!(cents / 100),
            Self::Cents(cents) => json!(*cents as f64 / 100.0),
            Self::Date(date) => json!(format!("{date_mark}{date}")),
        }
    }
}

/// Each row has a name. The first has every cell, and a date that tells the day from the month.
fn tables() -> impl Strategy<Value = Vec<Vec<Cell>>> {
    let text = || "x[a-z ,;|\t\"\n]{0,10}[a-z]".prop_map(Cell::Text);
    let cell = move |kind: u8, is_first: bool| {
        let filled = match kind {
            0 => text().boxed(),
            1 => (-9_999_999_999..9_999_999_999i64).prop_map(Cell::Cents).boxed(),
            2 => (0..1_000_000u32).prop_map(Cell::Count).boxed(),
            3 => "0[0-9]{3}".prop_map(Cell::Text).boxed(),
            _ => (1950..2050, 1..=12u32, if is_first { 13 } else { 1 }..=28u32)
                .prop_map(|(year, month, day)| {
                    Cell::Date(NaiveDate::from_ymd_opt(year, month, day).unwrap())
                })
                .boxed(),
        };
        if is_first { filled } else { prop_oneof![1 => Just(Cell::Empty), 5 => filled].boxed() }
    };
    (prop::collection::vec(0..5u8, 1..6), 1..25usize).prop_flat_map(move |(kinds, rows)| {
        let row = |index| {
            let others = kinds.iter().map(move |kind| cell(*kind, index == 0));
            [text().boxed()].into_iter().chain(others).collect::<Vec<_>>()
        };
        (0..rows).map(row).collect::<Vec<_>>()
    })
}

fn names(first: &str, rows: &[Vec<Cell>]) -> Vec<String> {
    let others =
        (1..rows[0].len()).map(|index| format!("Field {}", char::from(b'A' + index as u8)));
    [first.to_owned()].into_iter().chain(others).collect()
}

fn expected(names: &[String], rows: &[Vec<Cell>]) -> Value {
    let column = |index: usize| rows.iter().map(|row| row[index].json("@")).collect::<Value>();
    let columns = names.iter().enumerate().map(|(index, name)| (name.clone(), column(index)));
    columns.collect::<Map<_, _>>().into()
}

fn csv(names: &[String], rows: &[Vec<Cell>], locale: &Locale, title: &str) -> Vec<u8> {
    let mut builder = csv::WriterBuilder::new();
    builder.delimiter(locale.separator).terminator(csv::Terminator::CRLF);
    let mut writer = builder.from_writer(title.as_bytes().to_vec());
    writer.write_record(names.iter().map(|name| format!(" {name} "))).unwrap();
    for row in rows {
        writer.write_record(row.iter().map(|cell| cell.written(locale))).unwrap();
    }
    let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
    match locale.encoding == UTF_16LE {
        true => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        false => locale.encoding.encode(&text).0.into_owned(),
    }
}

fn workbook(names: &[String], rows: &[Vec<Cell>], title: &str) -> Vec<u8> {
    let (mut workbook, as_date) = (Workbook::new(), Format::new().set_num_format("d-mmm-yy"));
    let sheet =
        workbook.add_worksheet().write(0, 0, title).unwrap().write_row(2, 0, names).unwrap();
    for (row, cells) in (3..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            match (cell, cell.json("")) {
                (Cell::Date(_), Value::String(date)) => {
                    let date = ExcelDateTime::parse_from_str(&date).unwrap();
                    sheet.write_with_format(row, column, &date, &as_date)
                }
                (_, Value::String(text)) => sheet.write(row, column, text),
                (_, value) => sheet.write(row, column, value.as_f64()),
            }
            .unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn through_csv_in_each_locale(rows in tables(), title in "(Monthly report\r\n(\r\n)?)?") {
        for locale in &LOCALES {
            let names = names(locale.name, &rows);
            let bytes = csv(&names, &rows, locale, &title);
            prop_assert_eq!(columns(&bytes), expected(&names, &rows), "{}", String::from_utf8_lossy(&bytes));
        }
    }

    #[test]
    fn through_a_workbook_json_and_json_lines(rows in tables(), title in "(Monthly report)?") {
        let names = names("Name", &rows);
        let object = |row: &Vec<Cell>| {
            Value::Object(names.iter().cloned().zip(row.iter().map(|cell| cell.json(""))).collect())
        };
        let array = serde_json::to_vec_pretty(&rows.iter().map(object).collect::<Value>()).unwrap();
        let lines: String = rows.iter().map(|row| format!("{}\n", object(row))).collect();
        for bytes in [workbook(&names, &rows, &title), array, lines.into_bytes()] {
            prop_assert_eq!(columns(bytes), expected(&names, &rows));
        }
    }
}
