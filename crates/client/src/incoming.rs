//! Reads a frame's message from the value that the browser parsed.
//!
//! `serde_json` and `serde-wasm-bindgen` word their errors, which costs a tenth of the card's
//! download. Nobody reads why a forged message was dropped, so this error has no words.

use crate::glue::{from_json, property};
use js_sys::{Array, Object};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error, IntoDeserializer, Visitor};
use std::fmt::{self, Display};
use wasm_bindgen::{JsCast, JsValue};

pub fn read<T: DeserializeOwned>(json: &str) -> Option<T> {
    T::deserialize(Parsed(from_json(json))).ok()
}

#[derive(Debug)]
struct Malformed;

impl Display for Malformed {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Malformed {}

impl Error for Malformed {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

struct Parsed(JsValue);

impl Parsed {
    fn entries(self) -> Result<impl Iterator<Item = (Self, Self)>, Malformed> {
        let object = self.0.is_object().then_some(self.0).ok_or(Malformed)?;
        Ok(Object::keys::<JsValue>(object.unchecked_ref()).into_iter().map(move |key| {
            let value = property(&object, &key.as_string().unwrap_or_default());
            (Self(key), Self(value))
        }))
    }
}

impl IntoDeserializer<'_, Malformed> for Parsed {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Parsed {
    type Error = Malformed;

    /// Every number on this wire is a whole one.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Malformed> {
        if let Some(text) = self.0.as_string() {
            visitor.visit_string(text)
        } else if let Some(number) = self.0.as_f64() {
            visitor.visit_u32(number as u32)
        } else if let Some(flag) = self.0.as_bool() {
            visitor.visit_bool(flag)
        } else {
            Err(Malformed)
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Malformed> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Malformed> {
        let items: Array = self.0.dyn_into().or(Err(Malformed))?;
        visitor.visit_seq(SeqDeserializer::new(items.into_iter().map(Self)))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Malformed> {
        visitor.visit_map(MapDeserializer::new(self.entries()?))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Malformed> {
        match self.0.as_string() {
            Some(name) => visitor.visit_enum(name.into_deserializer()),
            None => visitor
                .visit_enum(MapAccessDeserializer::new(MapDeserializer::new(self.entries()?))),
        }
    }

    /// A struct's variant asks for its fields in this way.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Malformed> {
        self.deserialize_struct("", &[], visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct identifier ignored_any
    }
}
