//! Notices rows that look like totals. They stay among the rows, and the model is told.

use crate::column::Value;
use crate::grid::{Cell, Grid};

/// Each is a whole label. "Total Energies" and "Sum 41" are names.
const LABELS: &[&str] = &[
    "total",
    "totals",
    "grand total",
    "subtotal",
    "sub-total",
    "sub total",
    "sum",
    "totale",
    "totaal",
    "totalt",
    "summe",
    "gesamt",
    "gesamtsumme",
    "summa",
    "итого",
    "合计",
    "总计",
    "小计",
    "合計",
    "総計",
    "總計",
    "小計",
];
/// Half of a hundredth, since each figure may have been rounded.
const ROUNDING: f64 = 0.005;

/// Excel's own subtotals read "North Total".
pub fn is_labelled(grid: &Grid, row: usize) -> bool {
    let label = grid.row(row).take(3).find(Cell::is_filled);
    let Some(Cell::Text(label)) = label else { return false };
    if label.starts_with(|c: char| c.is_ascii_digit()) && !label.ends_with("Total") {
        return false;
    }
    let label = label.trim_end_matches([':', '：', ' ']);
    label.ends_with(" Total")
        || LABELS.iter().any(|word| label.eq_ignore_ascii_case(word))
        || label == "Итого"
}

/// Whether a column's last number is the sum of two or more above it. Nothing, if it has none.
fn ends_in_sum(values: &[Value]) -> Option<bool> {
    let (last, above) = values.split_last()?;
    let (last, numbers) = (last.number()?, above.iter().filter_map(|value| value.number()));
    let (count, sum) = numbers.fold((0.0, 0.0), |(count, sum), number| (count + 1.0, sum + number));
    let slack = (ROUNDING * count).min(last.abs() / 1000.0);
    Some(count > 1.0 && last != 0.0 && (sum - last).abs() <= slack)
}

/// `numbers` are the columns of numbers. 1, 2, 3 adds up by chance, so a full row needs a longer table.
pub fn ends_in_total<'a>(
    grid: &Grid,
    rows: &[u32],
    numbers: impl Iterator<Item = &'a [Value]>,
) -> bool {
    let [.., above, last] = *rows else { return false };
    let (above, last) = (above as usize, last as usize);
    let sums: Vec<bool> = numbers.filter_map(ends_in_sum).collect();
    let has_blanks = grid.filled(last) < grid.filled(above);
    let adds_up = sums.contains(&true) && (has_blanks || rows.len() > 3);
    !sums.is_empty() && (adds_up || is_labelled(grid, last))
}
