//! Whatever a text holds, its shape and its tables agree, and they are safe inside a script element.
#![no_main]

use serde_json::Value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A workbook or a picture is read by a library.
    let Some(Ok(reading)) = (!text.starts_with("data:")).then(|| inlay_tables::read(text)) else {
        return;
    };
    assert!(!reading.tables.contains(['<', '\n', '\r']));
    // A nested value is copied as written, and may be too deep or too large for a `Value`.
    let Ok(all) = serde_json::from_str::<Value>(&reading.tables) else { return };
    let Some(shape) = reading.shape.tables.first() else { return };
    let table = &all["tables"][all["default"].as_u64().unwrap_or_default() as usize];
    for (index, column) in shape.columns.iter().enumerate() {
        let cells = table["columns"][index]["cells"].as_array().cloned().unwrap_or_default();
        let nulls = cells.iter().filter(|cell| cell.is_null()).count();
        assert_eq!(table["columns"][index]["name"], column.name);
        assert_eq!((cells.len(), nulls), (shape.rows, column.empty + column.misfits));
    }
});
