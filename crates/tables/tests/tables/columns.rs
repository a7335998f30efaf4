//! What a column's cells become.

use crate::{columns, shape};
use inlay_core::shape::{ColumnKind, ColumnShape, Doubt};
use serde_json::{Value, json};

/// `cells` are separated by `|`.
fn column(cells: &str) -> (Value, ColumnShape) {
    let text: String = cells.split('|').map(|cell| format!("\nx\t{cell}")).collect();
    let text = format!("name\tvalue{text}");
    (columns(&text)["value"].take(), shape(&text).columns.remove(1))
}

#[test]
fn numbers_are_read_as_they_are_written() {
    for (cells, expected) in [
        (" $1,234.50 |($123.45)|-$5|$-6|$ (7)|8-", json!([1234.5, -123.45, -5, -6, -7, -8])),
        ("1.234,56 €|-0,5 €|1 000,25 €|1\u{202f}000 EUR", json!([1234.56, -0.5, 1000.25, 1000])),
        ("12.5%|7 %|-0.07%|0", json!([0.125, 0.07, -0.0007, 0])),
        ("1'234.50|−3|+4|.5|1.5E+03|2e-2", json!([1234.5, -3, 4, 0.5, 1500, 0.02])),
        ("₹12,34,567|Rs. 50", json!([1234567, 50])),
        ("￥１，２００．５|30元", json!([1200.5, 30])),
        ("$1,234|$12,500", json!([1234, 12500])),
        (
            "$950K|($1.2B)|$3 million|$4.1bn|$7",
            json!([950_000, -1_200_000_000, 3_000_000, 4_100_000_000u64, 7]),
        ),
        ("1,5 M€|20k €|3 €", json!([1_500_000, 20_000, 3])),
        ("3.5万|1.2亿元|2万亿|800", json!([35_000, 120_000_000, 2_000_000_000_000u64, 800])),
        ("5m|12B|300K", json!(["5m", "12B", "300K"])),
        ("5k%|2万%", json!(["5k%", "2万%"])),
        ("5 kr|6 SEK", json!([5, 6])),
        ("1.234|0.567", json!([1.234, 0.567])),
        ("1.234|1.234.567", json!([1234, 1234567])),
        ("1,234|2,5", json!([1.234, 2.5])),
        ("TRUE|false|", json!([true, false, null])),
    ] {
        let (found, shape) = column(cells);
        assert_eq!((found, shape.misfits), (expected, 0), "{cells}");
    }
    assert_eq!(column("US$1|$2").1.kind, ColumnKind::Number { unit: Some("$".into()) });
}

#[test]
fn dates_are_read_in_their_usual_spellings() {
    let spellings = "2026-03-04|2026/3/4|2026.03.04|2026年3月4日|04.03.2026|4.3.2026|4-Mar-26|4 March 2026|\
        Mar 4, 2026|March 4th, 2026|Wed, 04 Mar 2026|2026-Mar-04";
    for spelling in spellings.split('|') {
        assert_eq!(column(spelling).0, json!(["@2026-03-04"]), "{spelling}");
    }
    for (cells, expected) in [
        ("3/4/2026|3/25/2026", json!(["@2026-03-04", "@2026-03-25"])),
        ("31/12/24|31/12/25", json!(["@2024-12-31", "@2025-12-31"])),
        ("3/4/26|25/4/99", json!(["@2026-04-03", "@1999-04-25"])),
        (
            "3/25/2026 12:05 AM|3/25/2026 1:05:09 pm",
            json!(["@2026-03-25 00:05:00", "@2026-03-25 13:05:09"]),
        ),
        (
            "2026-03-04T10:00:00.250|2026/3/4 下午 2:30",
            json!(["@2026-03-04 10:00:00.250", "@2026-03-04 14:30:00"]),
        ),
        (
            "2026-03-04T10:00:00Z|2026-03-04 10:00:00+05:30",
            json!(["@2026-03-04 10:00:00Z", "@2026-03-04 04:30:00Z"]),
        ),
        ("2026-02-27|2026-02-28|2026-02-30", json!(["@2026-02-27", "@2026-02-28", null])),
    ] {
        assert_eq!(column(cells).0, expected, "{cells}");
    }
}

#[test]
fn a_column_that_could_mean_two_things_stays_text_with_the_reason() {
    for (cells, doubt) in [
        ("007|120|450", Doubt::Codes),
        ("12345678901234567890|1", Doubt::Codes),
        ("+4915112345678|+4915112345679", Doubt::Codes),
        ("1.234|5.678", Doubt::DecimalMark),
        ("1,234|5,678", Doubt::DecimalMark),
        ("3/4/2026|5/6/2026", Doubt::DayOrMonth),
        ("13/4/2026|4/13/2026|5/6/2026", Doubt::DayOrMonth),
        ("26/03/14|26/03/15|26/03/16", Doubt::DayOrMonth),
        ("$5|€6", Doubt::Units),
        ("5%|6", Doubt::Units),
        ("1|2|3|4A|5B", Doubt::Mixed),
        ("1|one|two|2", Doubt::Mixed),
    ] {
        let (found, shape) = column(cells);
        assert_eq!(
            (found, shape.kind),
            (cells.split('|').collect(), ColumnKind::Doubtful { doubt })
        );
    }
    for cells in [
        "192.168.100.101|192.168.100.102",
        "NA|DE",
        "1.2.10|1.3.11",
        "09:30|10:00",
        "2026-03|2026-04",
        "PHP101|PHP102",
    ] {
        assert_eq!(column(cells).0, cells.split('|').collect::<Value>());
    }
}

#[test]
fn the_rest_of_the_file_settles_a_mark_unless_a_point_is_open_throughout() {
    assert_eq!(columns("a,b\nx,\"1,234\"\ny,\"5,678\"")["b"], json!([1234, 5678]));
    assert_eq!(columns("a,b\n\"1,5\",\"1,234\"\n2,\"5,678\"")["b"], json!(["1,234", "5,678"]));
    assert_eq!(columns("a;b\n1,5;1.500\n2;12")["b"], json!([1500, 12]));
    assert_eq!(columns("a;b\n1,5;1.500\n2;2.500")["b"], json!(["1.500", "2.500"]));
    assert_eq!(columns("a,b\n1.5,1.500\n2,2.500")["b"], json!(["1.500", "2.500"]));
}

#[test]
fn a_cell_that_does_not_fit_is_null_and_counted_apart_from_empty_ones() {
    let (found, shape) = column("10|n/a||pending|#DIV/0!| $ - |30|4O|50");
    assert_eq!(found, json!([10, null, null, null, null, null, 30, null, 50]));
    assert_eq!((shape.empty, shape.misfits), (1, 5));
}

#[test]
fn numbers_that_may_be_excels_dates_stay_numbers_and_are_pointed_out() {
    let columns = shape("Order date,Salary,Days\n46037,46037,3\n46056,46056,4").columns;
    assert_eq!(
        columns.iter().map(|it| it.may_be_serials).collect::<Vec<_>>(),
        [true, false, false]
    );
}
