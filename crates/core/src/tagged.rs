//! Reads `{"type": "name", …fields}` as an enum's variant.
//!
//! serde's own `tag` attribute reads the same, but it first copies the message into a tree, and
//! the code for that is 10 KB of the card's download.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, StrDeserializer};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

/// An enum with serde's default reader, which wants `"name"` or `{"name": fields}`.
pub(crate) trait Variants: Sized {
    fn read<'de, D: Deserializer<'de>>(variant: D) -> Result<Self, D::Error>;
}

/// An object's members, each still as JSON. With the object read here, once, no variant needs
/// its own copy of the code that reads one.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, Box<RawValue>)>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

pub(crate) fn read<'de, T: Variants, D: Deserializer<'de>>(message: D) -> Result<T, D::Error> {
    variant(&message.deserialize_map(Members)?).map_err(D::Error::custom)
}

fn variant<T: Variants>(members: &[(String, Box<RawValue>)]) -> serde_json::Result<T> {
    let mut tags = members.iter().filter(|(key, _)| key == "type");
    let (_, tag) = tags.next().ok_or_else(|| Error::missing_field("type"))?;
    if tags.next().is_some() {
        return Err(Error::duplicate_field("type"));
    }
    let name = String::deserialize(&**tag)?;
    let fields = MapDeserializer::new(members.iter().map(member));
    let entry = MapDeserializer::new(std::iter::once((name.as_str(), fields)));
    T::read(MapAccessDeserializer::new(entry))
        .or_else(|error| T::read(StrDeserializer::<serde_json::Error>::new(&name)).or(Err(error)))
}

fn member((key, value): &(String, Box<RawValue>)) -> (&str, &RawValue) {
    (key, value)
}

/// For an enum that derives `Deserialize` with `#[serde(remote = "Self")]`.
macro_rules! read_by_type {
    ($name:ty) => {
        impl $crate::tagged::Variants for $name {
            fn read<'de, D: serde::Deserializer<'de>>(variant: D) -> Result<Self, D::Error> {
                Self::deserialize(variant)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(message: D) -> Result<Self, D::Error> {
                $crate::tagged::read(message)
            }
        }
    };
}
pub(crate) use read_by_type;
