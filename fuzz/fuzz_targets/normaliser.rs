//! A source normalises the same in any pieces, and what is made from it keeps its guards and lines.
#![no_main]

use inlay_core::inert::InertFilter;
use inlay_core::live::live_page;
use inlay_core::source::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [mut whole, mut pieces] = [Source::new(usize::MAX), Source::new(usize::MAX)];
    whole.push(text);
    whole.finish();
    let (mut filter, mut inert) = (InertFilter::default(), String::new());
    for piece in text.split_inclusive(|_| true) {
        pieces.push(piece);
        assert!(whole.is_rewritten() || whole.text().starts_with(pieces.text()));
        inert += &filter.push(piece);
    }
    pieces.finish();
    assert_eq!((whole.text(), whole.kind()), (pieces.text(), pieces.kind()));

    let inert = (inert + &filter.finish()).to_ascii_lowercase();
    for tag in ["<link", "<meta", "<iframe", "<base"] {
        assert!(!inert.split(tag).skip(1).any(|rest| rest.starts_with([' ', '\n', '/', '>'])));
    }

    let live_lines = live_page(whole.text()).matches('\n').count();
    assert_eq!(live_lines, whole.text().matches('\n').count());
});
