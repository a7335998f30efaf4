//! Writes the model's list of libraries, so that a host carries neither manifest nor resolver.

use std::path::PathBuf;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // A change to the manifest rebuilds `inlay-libraries`, and so this script.
    println!("cargo::rerun-if-changed=build.rs");
    let directory = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(directory.join("libraries.md"), inlay_libraries::offers())?;
    Ok(fs::write(directory.join("stand-ins.tsv"), inlay_libraries::stand_ins())?)
}
