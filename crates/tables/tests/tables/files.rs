//! Encodings, workbooks, pictures, and what is refused.

use crate::{columns, read};
use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};
use inlay_core::limits::{TABLE_CELLS, UNZIPPED_BYTES};
use inlay_core::shape::Format;
use inlay_tables::{FileError, as_text};
use rust_xlsxwriter::{ExcelDateTime, Format as Style, Workbook};
use serde_json::json;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

fn input(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/inputs/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn zipped(name: &str, content: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(content).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn text_is_decoded_from_the_encodings_that_windows_saves() {
    for (encoding, text) in [
        (WINDOWS_1252, "Produit;Prix\nCafé crème;3,50 €\nThé glacé;2,00 €\n"),
        (GBK, "地区,销售额\n北京,100\n上海,200\n"),
        (SHIFT_JIS, "商品,売上\nりんご,100\nみかん,200\n"),
    ] {
        assert_eq!(as_text(&encoding.encode(text).0).unwrap(), text);
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(as_text(&utf16).unwrap(), text);
    }
    let late = format!("{}北京市,上海市,广州市", "a,b\n".repeat(50_000));
    assert_eq!(as_text(&GBK.encode(&late).0).unwrap(), late);
}

#[test]
fn each_kind_of_workbook_gives_the_same_rows() {
    let expected = json!({"Day": ["@2026-03-04", "@2026-03-25"], "Item": ["Tea", "咖啡"], "Amount": [1234.5, -123.45]});
    for name in ["sales.xlsx", "sales.xls", "sales.ods"] {
        assert_eq!(columns(input(name)), expected, "{name}");
    }
    let sheets =
        read(input("sales.xlsx")).unwrap().shape.tables.into_iter().flat_map(|it| it.sheet);
    assert_eq!(sheets.collect::<Vec<_>>(), ["Sales", "Cover", "Costs"]);
}

#[test]
fn a_merged_label_is_in_each_of_its_rows_and_a_merged_number_in_one() {
    let (mut workbook, plain) = (Workbook::new(), Style::new());
    workbook
        .add_worksheet()
        .set_hidden(true)
        .write_row(0, 0, ["a", "b"])
        .unwrap()
        .write_row(1, 0, [1, 2])
        .unwrap();
    let sheet = workbook.add_worksheet().set_active(true);
    sheet.merge_range(0, 1, 0, 4, "Spring", &plain).unwrap();
    sheet.write_row(2, 1, ["Region", "Budget", "Sold", "At"]).unwrap();
    sheet.merge_range(3, 1, 4, 1, "North", &plain).unwrap();
    sheet.merge_range(3, 2, 4, 2, "", &plain).unwrap().write(3, 2, 50).unwrap();
    sheet.write_column(3, 3, [1, 2]).unwrap();
    let time = ExcelDateTime::from_hms(9, 30, 0).unwrap();
    sheet.write_with_format(3, 4, &time, &Style::new().set_num_format("hh:mm")).unwrap();
    assert_eq!(
        columns(workbook.save_to_buffer().unwrap()),
        json!({"Region": ["North", "North"], "Budget": [50, null], "Sold": [1, 2], "At": ["09:30:00", null]})
    );
}

#[test]
fn a_picture_becomes_an_address_and_has_its_size() {
    for (name, media_type) in [("png", "png"), ("jpg", "jpeg"), ("webp", "webp"), ("gif", "gif")] {
        let bytes = input(&format!("red.{name}"));
        assert!(as_text(&bytes).unwrap().starts_with(&format!("data:image/{media_type};base64,")));
        let shape = read(&bytes).unwrap().shape;
        assert_eq!(
            (shape.format, shape.bytes),
            (Format::Picture { width: 48, height: 32 }, bytes.len())
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_for_what_it_is() {
    let workbook = input("sales.xlsx");
    for (bytes, cause) in [
        (b"%PDF-1.7\n%\xe2\xe3".to_vec(), "a PDF"),
        (input("encrypted.xlsx"), "an encrypted workbook"),
        (workbook[..workbook.len() / 2].to_vec(), "a corrupt or incomplete workbook"),
        (zipped("word/document.xml", b"<w/>"), "no workbook"),
        (input("red.png")[..14].to_vec(), "a corrupt picture"),
        (b"\x7fELF\0\0\x01".to_vec(), "a binary file"),
    ] {
        let error = read(bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_small_file_that_would_take_much_memory_is_refused() {
    let mut far = Workbook::new();
    far.add_worksheet().write_column(0, 0, 0..400).unwrap().write(400, 16_383, 1).unwrap();
    let wide = format!("{}1\n{}", ",".repeat(TABLE_CELLS / 1000), "1,1\n".repeat(1000));
    let sparse: String = (0..3000).map(|key| format!("{{\"{key}\": 1}}\n")).collect();
    for bytes in [far.save_to_buffer().unwrap(), wide.into_bytes(), sparse.into_bytes()] {
        assert_eq!(read(bytes).unwrap_err(), FileError::Cells);
    }

    let mut repeating = Workbook::new();
    repeating.add_worksheet().write_column(0, 0, vec!["x".repeat(32_000).as_str(); 2200]).unwrap();
    assert_eq!(read(repeating.save_to_buffer().unwrap()).unwrap_err(), FileError::CellText);

    let with_declared_size = |size: usize| {
        let mut archive = zipped("xl/workbook.xml", &[b' '; 5000]);
        let entry = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        archive[entry + 24..entry + 28].copy_from_slice(&(size as u32).to_le_bytes());
        read(archive).unwrap_err()
    };
    assert_eq!(with_declared_size(UNZIPPED_BYTES + 1), FileError::Unzipped);
    assert!(matches!(with_declared_size(10), FileError::Corrupt(_)));
}
