use inlay_tables::read_inline;

#[test]
fn indented_rows_are_read_with_any_separator_and_a_decimal_point() {
    for separator in [",", ";", "\t", "，"] {
        let text = "\n  月份|Sales|Share\n  Jan|1.250|5%\n  Feb||7.5%\n".replace('|', separator);
        let rows = read_inline(&text);
        assert_eq!(rows.names, ["月份", "Sales", "Share"]);
        assert_eq!(rows.labels, ["Jan", "Feb"]);
        assert_eq!(rows.series, [[Some(1.25), None], [Some(0.05), Some(0.075)]]);
        assert_eq!((rows.units, rows.problems.len()), (vec!["", "%"], 0));
    }
}

#[test]
fn a_fence_or_a_markdown_table_gives_the_same_rows_at_each_line() {
    let clean = ["\"Sales, net\",Q1,Q2", "", "North,$1200,", "South,,$7"];
    for written in [
        ["```csv\n\"Sales, net\",Q1,Q2", "", "North,$1200,", "South,,$7\n```"],
        ["\u{feff}\"Sales, net\",Q1,Q2", "", "North,$1.2K,", "South,,$7"],
        ["| Sales, net | Q1 | Q2 |", "|---|---|---|", "| North | $1,200 | |", "| South | | $7 |"],
        ["  |Sales, net|Q1|Q2", "  |:-|-:|-:", "  |North|$1200|", "  |South||$7"],
        ["Sales, net | Q1 | Q2", "--- | --- | ---", "North | $1200 |", "South | | $7"],
    ] {
        for lines in 1..=clean.len() {
            let [found, expected] =
                [written, clean].map(|all| read_inline(&all[..lines].join("\n")));
            assert_eq!(found, expected, "{written:?}");
        }
    }
    assert_eq!(read_inline(&clean.join("\n")).series, [[Some(1200.0), None], [None, Some(7.0)]]);
}

#[test]
fn x_has_places_only_if_all_of_it_is_numbers_or_all_dates() {
    let kind = |text| {
        let rows = read_inline(text);
        (rows.places.is_some(), rows.has_dates)
    };
    assert_eq!(kind("x,y\n2020,1\n2025,2"), (true, false));
    assert_eq!(kind("x,y\n2020-01-31,1\n2020-02-29,2"), (true, true));
    assert_eq!(kind("x,y\n3.9,1\n3.10,2"), (false, false));
    assert_eq!(kind("x,y\n0.5,1\n0.25,2"), (true, false));
    assert_eq!(kind("x,y\n0.5,1\n0.75,2"), (true, false));
    assert_eq!(kind("x,y\n2020,1\nlater,2"), (false, false));
}

#[test]
fn a_problem_names_its_row_and_not_its_text() {
    let rows = read_inline("x,y\na,1\nb,private");
    assert_eq!(rows.series, [[Some(1.0), None]]);
    assert_eq!(rows.problems, ["in row 2, column 2 is not a number"]);
}

#[test]
fn a_row_with_too_many_cells_has_no_values() {
    let rows = read_inline("x,y\na,1,200");
    assert!(rows.problems[0].starts_with("row 1 has 3 cells"));
    assert_eq!(rows.series, [[None]]);
}

#[test]
fn a_missing_header_is_a_problem_but_a_year_is_a_name() {
    assert!(read_inline("Apples,5\nPears,7").problems[0].contains("must be a header"));
    assert!(read_inline("Fruit,2024\nPears,7").problems.is_empty());
}
