//! Separators, headers, and the lines around a table.

use crate::{columns, read, shape};
use inlay_core::shape::Format;
use serde_json::json;

#[test]
fn a_table_is_the_same_however_it_is_laid_out() {
    for (text, left_out) in [
        ("Item,Amount\nTea,1.5\nCoffee,20", 0),
        ("\u{feff} Item ;\" Amount \"\r\nTea;1,5\r\n;\r\n\r\nCoffee;20\r\n", 0),
        ("sep=:\nItem:Amount\rTea:1.5\rCoffee:20", 0),
        ("| Item | Amount |\n|---|--:|\n| Tea | 1.5 |\n| Coffee | 20 |", 0),
        ("```csv\nItem,Amount\nTea,1.5\nCoffee,20\n```\n", 0),
        ("Item, Amount\n\"Tea\", \"1.5\"\nCoffee, 20", 0),
        ("项目报告\n\t\n\tItem\tAmount\t\n\tTea\t1.5\t\n\tCoffee\t20\t", 1),
        ("Sales report, first quarter\n\nItem,Amount\nTea,1.5\nCoffee,20", 1),
        ("Account,12\nExported,2026-01-01\nItem,Amount\nTea,1.5\nCoffee,20", 2),
        ("# made by hand, twice\nItem,Amount\nTea,1.5\nCoffee,20\n\nSource: the till", 2),
        ("Item,Amount\nTea,1.5\nCoffee,20\nSource: the till", 1),
        ("Item,Amount\n,kg\nTea,1.5\nItem,Amount\nCoffee,20", 2),
    ] {
        assert_eq!(
            columns(text),
            json!({"Item": ["Tea", "Coffee"], "Amount": [1.5, 20]}),
            "{text}"
        );
        assert_eq!(shape(text).left_out, left_out, "{text}");
    }
}

#[test]
fn no_row_of_data_is_taken_for_a_header_or_a_note() {
    for (text, expected) in [
        ("Tea,1.5\nCoffee,20", json!({"column 1": ["Tea", "Coffee"], "column 2": [1.5, 20]})),
        ("Item,2025,2026\nTea,1,2", json!({"Item": ["Tea"], "2025": [1], "2026": [2]})),
        ("Item,2026-01-01\nTea,1", json!({"Item": ["Tea"], "2026-01-01": [1]})),
        (",a,a,a (2)\n0,1,2,3", json!({"column 1": [0], "a": [1], "a (2)": [2], "a (2) (2)": [3]})),
        ("a,b\nx,pending\ny,1\nz,2", json!({"a": ["x", "y", "z"], "b": [null, 1, 2]})),
        ("a,b\nx,1\ny,", json!({"a": ["x", "y"], "b": [1, null]})),
        ("a,b\n\nx,p\n\ny,q\n\nz,", json!({"a": ["x", "y", "z"], "b": ["p", "q", null]})),
        (
            "Al,a@x.org\nBo,b@x.org",
            json!({"column 1": ["Al", "Bo"], "column 2": ["a@x.org", "b@x.org"]}),
        ),
        (
            ",Q1,,Q2,\nr,n,m,n,m\nx,1,2,3,4",
            json!({"r": ["x"], "Q1 n": [1], "Q1 m": [2], "Q2 n": [3], "Q2 m": [4]}),
        ),
        ("Amount\n1,5\n2,25", json!({"Amount": [1.5, 2.25]})),
        ("Report\n\nAmount\n1\n2", json!({"Amount": [1, 2]})),
        ("[id],\"two\nlines\"\n=\"007\",\"a\nb\"", json!({"[id]": ["007"], "two lines": ["a\nb"]})),
    ] {
        assert_eq!(columns(text), expected, "{text}");
    }
    assert!(shape("Tea,1.5\nCoffee,20").lacks_header);
    assert_eq!(shape("a,b\nx,1\ny,1,234\nz,2").overlong, 1);
}

#[test]
fn a_total_stays_among_the_rows_and_is_pointed_out() {
    for (rows, is_total) in [
        ("x,1\ny,2\nTotal,4", true),
        ("x,1\ny,2\n合计：,3", true),
        ("x,1.1\ny,2.2\n,3.3", true),
        ("x,1\ny,2\nz,5\nAll,8", true),
        ("x,1\ny,2\nz,3", false),
        ("x,1\ny,2\nTotal Energies,7", false),
    ] {
        let shape = shape(format!("name,value\n{rows}"));
        assert_eq!((shape.ends_in_total, shape.rows), (is_total, rows.lines().count()), "{rows}");
    }
    let signed = shape("a,b\nx,1\ny,2\n合计,3\n制表人 张三,审核 李四");
    assert_eq!((signed.ends_in_total, signed.rows, signed.left_out), (true, 3, 1));
    assert_eq!(shape("a,b\nx,1\ny,2\n\nc,d\nz,3").next_header, Some(2));
    assert_eq!(shape("a,b\nx,1\nNorth Total,1\ny,2").subtotals, 1);
}

#[test]
fn text_that_is_no_table_has_only_its_cause_in_the_shape() {
    for (text, cause) in [
        ("", "empty"),
        ("API_KEY=hunter2\nMODE=on", "no columns"),
        ("Dear all, hunter2 is the word.\nSee you\nsoon, or later, or never.\nBye", "no columns"),
        ("<table><td>hunter2", "HTML"),
        ("a,b\r\nx,1\r\n\"hunter2,2\r\nz,3\r\n", "line 3 is never closed"),
    ] {
        let shape = read(text).unwrap().shape;
        assert!(
            matches!(&shape.format, Format::Text { problem, .. } if problem.contains(cause)),
            "{shape:?}"
        );
        assert!(!format!("{shape:?}").contains("hunter2"));
    }
}
