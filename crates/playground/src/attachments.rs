//! The files that a widget's `data` may name: those that the user attached, and the sample's.

use std::collections::BTreeMap;

pub const SAMPLE: &str = "orders.csv";
const SAMPLE_ROWS: usize = 2000;

#[derive(Default)]
pub struct Attachments(BTreeMap<String, String>);

impl Attachments {
    pub fn is_data(name: &str) -> bool {
        [".csv", ".tsv"].iter().any(|ending| name.to_lowercase().ends_with(ending))
    }

    pub fn add(&mut self, name: String, text: String) {
        self.0.insert(name, text);
    }

    pub fn read(&self, name: &str) -> Option<String> {
        self.0.get(name).cloned().or_else(|| (name == SAMPLE).then(orders))
    }
}

fn orders() -> String {
    let regions = ["North", "South", "East", "West", "North", "East", "North"].iter().cycle();
    let row =
        |(order, region): (usize, &&str)| format!("\n{order},{region},{}", 20 + order * 37 % 180);
    (1..=SAMPLE_ROWS)
        .zip(regions)
        .map(row)
        .fold("order,region,amount".to_owned(), |all, row| all + &row)
}
