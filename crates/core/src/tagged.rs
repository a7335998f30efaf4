//! Reads `{"type": "name", …fields}` as an enum's variant.
//!
//! serde's own `tag` attribute reads the same, but it first copies the message into a tree, and
//! the code for that is 10 KB of the card's download.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, StrDeserializer};
use serde::de::{Deserialize, Deserializer, Error};
use serde_json::value::RawValue;

/// An enum with serde's default reader, which wants `"name"` or `{"name": fields}`.
pub(crate) trait Variants: Sized {
    fn read<'de, D: Deserializer<'de>>(variant: D) -> Result<Self, D::Error>;
}

pub(crate) fn read<'de, T: Variants, D: Deserializer<'de>>(message: D) -> Result<T, D::Error> {
    #[derive(serde::Deserialize)]
    struct Tag {
        r#type: String,
    }
    let fields = Box::<RawValue>::deserialize(message)?;
    let variant = serde_json::from_str(fields.get()).and_then(|Tag { r#type: name }| {
        let entry = MapDeserializer::new(std::iter::once((name.as_str(), &*fields)));
        T::read(MapAccessDeserializer::new(entry)).or_else(|error| {
            T::read(StrDeserializer::<serde_json::Error>::new(&name)).or(Err(error))
        })
    });
    variant.map_err(D::Error::custom)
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
