//! Threat: calamine holds all of an `.xls` or `.ods` sheet before we can count its cells, and a few
//! kilobytes can ask for gigabytes. So the module's memory has an end, at which it traps.

const MEMORY_BYTES: usize = 768 << 20;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-cdylib=--max-memory={MEMORY_BYTES}");
    }
}
