//! Rewrites what an SVG file may hold and an HTML parser cannot read.

use crate::substitute::substitute;
use crate::tags::tags;

/// These bound the time that expanding takes, and the size that it gives.
const ENTITIES: usize = 32;
const ENTITY_BYTES: usize = 256;

/// An HTML parser ends the doctype at the subset's first `>`, and knows none of its entities.
pub(super) fn without_subset(text: &str) -> Option<String> {
    let (before, doctype) = text.split_once("<!DOCTYPE svg")?;
    let (identifier, subset) = doctype.split_once("[")?;
    let (mut declarations, after) = subset.split_once("]")?;
    let drawing = after.trim_start().strip_prefix(">")?;
    if !text.starts_with("<") || tags(before).next().is_some() || identifier.contains(">") {
        return None;
    }
    let mut drawing = drawing.trim_start().to_owned();
    let longest = drawing.len() + ENTITY_BYTES * 1024;
    for _ in 0..ENTITIES {
        let Some((_, entity)) = declarations.split_once("<!ENTITY ") else { break };
        let (name, value) = entity.trim_start().split_once(" ")?;
        let (quote, value) = value.trim_start().split_at_checked(1)?;
        let (value, rest) = value.split_once(quote)?;
        // An outside entity has no value here.
        if !matches!(quote, "\"" | "'") || value.len() > ENTITY_BYTES || drawing.len() > longest {
            return None;
        }
        drawing = drawing.replace(&format!("&{name};"), value);
        declarations = rest;
    }
    (!declarations.contains("<!ENTITY ")).then_some(drawing)
}

/// `<svg:svg>`, or `<ns0:svg>` as Python writes it.
pub(super) fn without_prefix(text: &str) -> Option<String> {
    let root = tags(text).next().filter(|_| text.starts_with("<"))?;
    let prefix = root.name.strip_suffix(":svg").filter(|prefix| prefix.len() <= ENTITY_BYTES)?;
    let (open, close) = (format!("<{prefix}:"), format!("</{prefix}:"));
    // XLink may have any prefix too, which is left as an attribute that means nothing.
    Some(substitute(text, &[(&open, "<"), (&close, "</"), (":href=", " href=")]))
}
