//! Turns JSON into the stored form and back, token by token, without a tree in between.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};

use crate::stored::{Stored, Token, Value, Writer};

/// Writes the next value of a JSON text.
pub(super) struct FromJson<'a>(pub(super) &'a mut Writer);

impl<'de> DeserializeSeed<'de> for FromJson<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

macro_rules! copy {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E: de::Error>(self, value: $type) -> Result<(), E> {
            value.write(self.0);
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for FromJson<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    copy!(visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_f64: f64);

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.0.token(Token::Null);
        Ok(())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.0.text(text);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.0.token(Token::List);
        while items.next_element_seed(FromJson(self.0))?.is_some() {}
        self.0.token(Token::End);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        self.0.token(Token::Object);
        while fields.next_key_seed(FromJson(self.0))?.is_some() {
            fields.next_value_seed(FromJson(self.0))?;
        }
        self.0.token(Token::End);
        Ok(())
    }
}

pub(super) struct ToJson<'a>(pub(super) Value<'a>);

impl Serialize for ToJson<'_> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        let contents = |opening| {
            let values = self.0.contents(opening, "").map_err(S::Error::custom);
            values.map(|values| values.map(|value| value.map(ToJson).map_err(S::Error::custom)))
        };
        match self.0.token().map_err(S::Error::custom)? {
            Token::Null | Token::End => json.serialize_unit(),
            Token::Bool(value) => json.serialize_bool(value),
            Token::Unsigned(number) => json.serialize_u64(number),
            Token::Negative(number) => json.serialize_i128(!i128::from(number)),
            Token::F32(number) if survives_f64(number) => json.serialize_f32(number),
            Token::F32(number) => serialize_f64(json, number.into()),
            Token::F64(number) => serialize_f64(json, number),
            Token::Text(text) => json.serialize_str(&String::from_utf8_lossy(text)),
            Token::List => {
                let mut list = json.serialize_seq(None)?;
                contents(Token::List)?.try_for_each(|item| list.serialize_element(&item?))?;
                list.end()
            }
            Token::Object => {
                let (mut object, mut contents) = (json.serialize_map(None)?, contents(Token::Object)?);
                while let (Some(name), Some(value)) = (contents.next(), contents.next()) {
                    object.serialize_entry(name?.0.text().map_err(S::Error::custom)?, &value?)?;
                }
                object.end()
            }
        }
    }
}

/// JSON has no number that is not finite, so such a one becomes a string.
fn serialize_f64<S: Serializer>(json: S, number: f64) -> Result<S::Ok, S::Error> {
    if number.is_finite() { json.serialize_f64(number) } else { json.collect_str(&number) }
}

/// Whether the shortest digits of a number give it back when they are read as an `f64` first. For 7.038531e-26,
/// rounding twice gives its neighbour.
fn survives_f64(number: f32) -> bool {
    let digits = serde_json::to_string(&number).unwrap_or_default();
    digits.parse::<f64>().is_ok_and(|wide| wide as f32 == number)
}
