//! Finds the text that a missed edit meant, in linear time.

use std::collections::HashMap;
use std::ops::Range;

/// The length of the runs of bytes that are compared.
const RUN: usize = 3;
/// Runs that agree on where the text starts, to within this, vote together.
const DRIFT: usize = 16;
/// The most that an error quotes of one place.
const QUOTED_BYTES: usize = 1200;
const STEP_BYTES: usize = 12;

/// Where most of `wanted` is. Spaces are passed over, since a model often misremembers them.
pub fn likeliest(source: &str, wanted: &str) -> Option<Range<usize>> {
    let solid = |text: &str| -> (Vec<usize>, Vec<u8>) {
        let kept = text.bytes().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace());
        kept.map(|(at, byte)| (at, byte.to_ascii_lowercase())).unzip()
    };
    let ((places, text), (_, wanted)) = (solid(source), solid(wanted));
    let runs: HashMap<&[u8], usize> = wanted.windows(RUN).zip(0..).collect();
    let starts = || {
        let start = |(run, at): (&[u8], usize)| Some(at.saturating_sub(*runs.get(run)?));
        text.windows(RUN).zip(0..).filter_map(start)
    };
    let mut votes = vec![0_usize; text.len()];
    starts().for_each(|start| votes.get_mut(start).into_iter().for_each(|count| *count += 1));
    let around = |at: usize| at.saturating_sub(DRIFT)..(at + DRIFT).min(votes.len());
    let score = |at: &usize| {
        let near: usize = votes.get(around(*at)).unwrap_or_default().iter().sum();
        (near + votes.get(*at).unwrap_or(&0), std::cmp::Reverse(*at))
    };
    let start = starts().max_by_key(score).filter(|at| score(at).0 * 3 >= runs.len())?;
    let end = places.get(start + wanted.len() - 1).map_or(source.len(), |last| last + 1);
    let start = *places.get(start)?;
    Some(start..end)
}

/// The place with a little on each side, and more until it is in the source only once.
pub fn unique_around(source: &str, place: Range<usize>) -> &str {
    let within = |margin: usize| {
        let start =
            (0..=place.start.saturating_sub(margin)).rfind(|at| source.is_char_boundary(*at));
        let rest = source.get(start.unwrap_or(0)..).unwrap_or_default();
        inlay_core::limits::clip(rest, (place.end + margin - start.unwrap_or(0)).min(QUOTED_BYTES))
    };
    let margins = (0..7).map(|doublings| STEP_BYTES << doublings);
    margins
        .map(within)
        .find(|text| source.find(text) == source.rfind(text))
        .unwrap_or(within(STEP_BYTES))
}
