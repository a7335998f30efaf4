//! JSON as people and Python write it: with comments, trailing commas, single quotes or `NaN`.

use serde_json::ser::{CompactFormatter, Formatter, Serializer};
use std::io::{self, Write};

const DEPTH: usize = 128;

/// Threat: the reader recurses, so a run of brackets would overflow the stack. It stops if this fails.
#[derive(Default)]
struct Shallow {
    depth: usize,
}

impl Shallow {
    fn enter(&mut self) -> io::Result<()> {
        self.depth += 1;
        if self.depth > DEPTH { Err(io::ErrorKind::InvalidData.into()) } else { Ok(()) }
    }
}

impl Formatter for Shallow {
    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.enter().and_then(|()| CompactFormatter.begin_array(writer))
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.depth -= 1;
        CompactFormatter.end_array(writer)
    }

    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.enter().and_then(|()| CompactFormatter.begin_object(writer))
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.depth -= 1;
        CompactFormatter.end_object(writer)
    }
}

fn strict_value(text: &str) -> Option<String> {
    let mut writer = Serializer::with_formatter(Vec::new(), Shallow::default());
    serde_transcode::transcode(&mut json5::Deserializer::from_str(text), &mut writer).ok()?;
    // Only this checks that nothing follows the value.
    json5::from_str::<serde::de::IgnoredAny>(text).ok()?;
    String::from_utf8(writer.into_inner()).ok()
}

/// The same as strict JSON, if it is one value, or one on each line. `NaN` becomes `null`.
pub fn to_strict(text: &str) -> Option<String> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    strict_value(text).or_else(|| lines.map(strict_value).collect())
}
