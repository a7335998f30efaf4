//! Writes the model's list of libraries, so that a host carries neither manifest nor resolver.

use std::path::Path;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // A change to the manifest rebuilds `inlay-libraries`, and so this script.
    println!("cargo::rerun-if-changed=build.rs");
    let list = Path::new(&env::var("OUT_DIR")?).join("libraries.md");
    Ok(fs::write(list, inlay_libraries::offers())?)
}
