//! A widget's id is made from the seq of its call, so it needs no storage and survives a fork.

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

pub fn widget_id(call_seq: u64) -> String {
    format!("w{call_seq}")
}

/// Reads an id as a model writes it, in either case and with any space around it.
pub fn call_seq_of(id: &str) -> Option<u64> {
    let id = id.trim();
    id.get(1..)?.parse().ok().filter(|seq| widget_id(*seq).eq_ignore_ascii_case(id))
}

/// The seq that a JSON number names. A cast alone would take 1.5 for 1.
pub fn exact_seq(number: f64) -> Option<u64> {
    ((0.0..=MAX_SAFE_INTEGER).contains(&number) && number.fract() == 0.0).then_some(number as u64)
}
