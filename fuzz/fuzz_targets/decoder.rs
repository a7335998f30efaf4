//! Arguments read the same in any pieces, and as `serde_json` reads them where it can.
#![no_main]

use inlay_core::arguments::{Arguments, Tool};
use inlay_core::source::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let whole = Arguments::parse(Tool::ShowWidget, text);
    let mut pieces = Arguments::new(Tool::ShowWidget);
    text.split_inclusive(|_| true).for_each(|piece| pieces.push(piece));
    assert_eq!(whole.source().text(), pieces.source().text());
    assert_eq!((whole.title(), whole.fault()), (pieces.title(), pieces.fault()));
    assert_eq!(whole.is_complete(), pieces.is_complete());

    let value: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
    if let Some(code) = value["widget_code"].as_str().filter(|_| whole.fault().is_none()) {
        let mut expected = Source::new(usize::MAX);
        expected.push(code);
        expected.finish();
        assert!(whole.is_complete());
        assert_eq!(whole.source().text(), expected.text());
    }
});
