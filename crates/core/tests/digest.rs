//! The digest, from what a frame read.

#![allow(clippy::unwrap_used, reason = "a test helper should fail loudly")]

use inlay_core::limits::DIGEST_BYTES;
use inlay_core::report::digest::{items_not_in, shortened, write};
use serde_json::{Value, json};

fn digest(shown: Value, source: &str) -> String {
    write(&serde_json::from_value(shown).unwrap(), 300, source)
}

fn texts(all: impl IntoIterator<Item = String>) -> Vec<Value> {
    all.into_iter().map(|text| json!({ "text": text, "isDrawn": false })).collect()
}

#[test]
fn a_cut_never_splits_a_number_or_a_word() {
    for (text, whole) in [
        (
            "Total interest: £196,529 in all",
            vec![
                "…",
                "Total…",
                "Total interest:…",
                "Total interest: £196,529…",
                "Total interest: £196,529 in…",
            ],
        ),
        ("Prix 1 815,50 euros", vec!["…", "Prix…", "Prix 1 815,50…"]),
        ("利息22.32万元整", vec!["…", "利…", "利息…", "利息22.32万…", "利息22.32万元…"]),
    ] {
        for length in 0..text.chars().count() {
            let cut = shortened(text, length);
            assert!(whole.contains(&cut.as_str()), "{cut}");
        }
        assert_eq!(shortened(text, 99), text);
    }
}

#[test]
fn results_come_before_prose_and_what_is_left_out_is_counted() {
    let prose: Vec<_> =
        (0..60).map(|_| "A sentence that the model wrote about loans.".to_owned()).collect();
    let series = json!({ "name": "Owed", "count": 26, "points": ["0 = 9", "25 = 0"], "range": ["25 = 0", "0 = 9"] });
    let all = texts(prose.iter().cloned().chain(["Total · £196,529".to_owned()]));
    let shown = json!({ "texts": all, "textCount": 70, "smallestText": 73, "outOfView": [35, 0], "charts": [{ "name": "", "series": [series] }] });
    let digest = digest(shown, &prose[0]);
    let items: Vec<_> = digest.split(" | ").collect();
    assert_eq!(
        items[..3],
        [
            "300 px high; smallest text 7.3 px; 35% of a box is out of view to the side",
            "Total · £196,529",
            "chart “Owed”: 26 points from 0 = 9 to 25 = 0, lowest 25 = 0, highest 0 = 9",
        ]
    );
    assert_eq!(*items.last().unwrap(), format!("{} more left out", 71 - (items.len() - 2)));
}

#[test]
fn it_is_bounded_whatever_the_frame_sends_and_every_series_has_its_range_first() {
    let long = "图 | ".repeat(5000);
    let series = |name: &str| json!({ "name": name, "count": 12, "points": vec!["A long name = 123456"; 12], "range": ["a = 1", "b = 2"] });
    let most = u32::MAX;
    let shown = json!({
        "texts": texts(vec![long.clone(); 400]), "textCount": most, "contentHeight": most, "smallestText": most,
        "outOfView": [most, most], "drawings": most, "controls": most,
        "charts": [{ "name": "", "series": (["A", "B", "C", "D", "E", "F"].map(series)) }],
        "tables": [{ "count": 0, "rows": [long] }, { "count": most, "rows": [] }],
    });
    let digest = digest(shown, "");
    assert!(digest.len() <= DIGEST_BYTES && digest.matches("chart “").count() == 6, "{digest}");
}

#[test]
fn a_difference_leaves_out_the_outline_and_the_count() {
    let (old, new) =
        ("9 px high | a | b | 3 more left out", "8 px high | b | c | d | 4 more left out");
    assert_eq!([items_not_in(new, old, 99), items_not_in(old, new, 99)], ["c | d", "a"]);
    assert_eq!(items_not_in(new, old, 1), "c | …");
}
