//! A widget's id is made from the seq of its call, so it needs no storage and survives a fork.

pub fn widget_id(call_seq: u64) -> String {
    format!("w{call_seq}")
}

/// Reads an id as a model writes it, in either case and with any space around it.
pub fn call_seq_of(id: &str) -> Option<u64> {
    let id = id.trim();
    id.get(1..)?.parse().ok().filter(|seq| widget_id(*seq).eq_ignore_ascii_case(id))
}
