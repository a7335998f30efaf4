//! Where an accepted widget came from: the edit that made it, its data, and its earlier versions.

use crate::storage::records::Owner;
use crate::words::Language;
use inlay_core::limits::{SUMMARY_BYTES, clip};
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Replacement {
    pub old: String,
    pub new: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct EarlierVersion {
    pub owner: Owner,
    /// What the edit that made it set.
    #[serde(default)]
    pub state: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Origins {
    pub edits: Vec<Replacement>,
    /// The model's sentence on them.
    pub summary: String,
    /// What each of its data's names refers to.
    pub references: Vec<String>,
    /// The keys of declared state that the model set.
    pub state: Map<String, Value>,
    /// The nearest first.
    pub earlier: Vec<EarlierVersion>,
}

impl Replacement {
    /// The words that differ, if they are few and are not code.
    fn reworded(&self) -> Option<(String, String)> {
        const LONGEST: usize = 60;
        let [old, new] =
            [&self.old, &self.new].map(|text| text.split(['<', '>']).collect::<Vec<_>>());
        let mut differing = old.iter().zip(&new).filter(|(before, after)| before != after);
        let (before, after) = differing.next().filter(|_| old.len() == new.len())?;
        let is_words = |text: &str| {
            (1..=LONGEST).contains(&text.trim().len())
                && !text.contains(['=', '{', '}', '(', ';', '"', '#', ':'])
        };
        (differing.next().is_none() && is_words(before) && is_words(after))
            .then(|| (before.trim().to_owned(), after.trim().to_owned()))
    }
}

impl Origins {
    /// What an edit changed, in a sentence.
    pub fn sentence(&self, words: Language) -> String {
        let reworded = if let [only] = &self.edits[..] { only.reworded() } else { None };
        match (clip(self.summary.trim(), SUMMARY_BYTES), reworded) {
            ("", Some((before, after))) => words.reworded(&before, &after),
            (summary, _) => summary.to_owned(),
        }
    }
}
