//! A widget's id is made from the seq of its call, so it needs no storage and survives a fork. The
//! call's result takes the next number. Stored conversations hold both, so neither can change.

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

pub fn widget_id(result_seq: u64) -> String {
    format!("w{}", result_seq.saturating_sub(1))
}

/// Reads an id as a model writes it, in either case and with any space around it.
pub fn result_seq_of(id: &str) -> Option<u64> {
    let id = id.trim();
    let result_seq = id.get(1..)?.parse::<u64>().ok()?.checked_add(1)?;
    widget_id(result_seq).eq_ignore_ascii_case(id).then_some(result_seq)
}

/// The seq that a JSON number names. A cast alone would take 1.5 for 1.
pub fn exact_seq(number: f64) -> Option<u64> {
    ((0.0..=MAX_SAFE_INTEGER).contains(&number) && number.fract() == 0.0).then_some(number as u64)
}
