//! The stored form of numbers, strings and collections.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::cbor::Token;
use super::{At, Stored, Value, Writer, refuse};
use crate::base::error::Result;

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            fn write(&self, out: &mut Writer) {
                let number = *self as i128;
                out.token(if number < 0 { Token::Negative(!number as u64) } else { Token::Unsigned(number as u64) });
            }

            fn read(value: Value<'_>) -> Result<Self> {
                let number = match value.token()? {
                    Token::Unsigned(number) => Self::try_from(number).ok(),
                    Token::Negative(number) => Self::try_from(!i128::from(number)).ok(),
                    // Some programs write 2 as 2.0. From 2^53 on, such a number may have been rounded.
                    Token::F64(number) if number.fract() == 0.0 && number.abs() < (1_u64 << 53) as f64 => {
                        Self::try_from(number as i64).ok()
                    }
                    _ => None,
                };
                number.map_or_else(|| value.mismatch(&format!("a whole number from {} to {}", Self::MIN, Self::MAX)), Ok)
            }

            fn is_same(&self, other: &Self) -> bool {
                self == other
            }
        }
    )*};
}
integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

macro_rules! floats {
    ($($type:ty: $token:ident),*) => {$(
        impl Stored for $type {
            fn write(&self, out: &mut Writer) {
                out.token(Token::$token(*self));
            }

            fn read(value: Value<'_>) -> Result<Self> {
                Ok(match value.token()? {
                    Token::F32(number) => number as Self,
                    Token::F64(number) => number as Self,
                    Token::Unsigned(number) => number as Self,
                    Token::Negative(number) => !i128::from(number) as Self,
                    // JSON has no numbers for these.
                    Token::Text(b"inf") => Self::INFINITY,
                    Token::Text(b"-inf") => Self::NEG_INFINITY,
                    Token::Text(b"NaN") => Self::NAN,
                    _ => return value.mismatch("a number"),
                })
            }

            fn is_same(&self, other: &Self) -> bool {
                self.to_bits() == other.to_bits()
            }
        }
    )*};
}
floats!(f32: F32, f64: F64);

impl Stored for bool {
    fn write(&self, out: &mut Writer) {
        out.token(Token::Bool(*self));
    }

    fn read(value: Value<'_>) -> Result<Self> {
        if let Token::Bool(flag) = value.token()? { Ok(flag) } else { value.mismatch("true or false") }
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

impl Stored for String {
    fn write(&self, out: &mut Writer) {
        out.text(self);
    }

    fn read(value: Value<'_>) -> Result<Self> {
        value.text().map(str::to_owned)
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

impl Stored for Cow<'static, str> {
    fn write(&self, out: &mut Writer) {
        out.text(self);
    }

    fn read(value: Value<'_>) -> Result<Self> {
        String::read(value).map(Self::Owned)
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, out: &mut Writer) {
        match self {
            Some(value) => value.write(out),
            None => out.token(Token::Null),
        }
    }

    fn read(value: Value<'_>) -> Result<Self> {
        if value.token()? == Token::Null { Ok(None) } else { T::read(value).map(Some) }
    }

    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Some(a), Some(b)) => a.is_same(b),
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}

impl<T: Stored> Stored for Box<T> {
    fn write(&self, out: &mut Writer) {
        T::write(self, out);
    }

    fn read(value: Value<'_>) -> Result<Self> {
        T::read(value).map(Self::new)
    }

    fn is_same(&self, other: &Self) -> bool {
        T::is_same(self, other)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, out: &mut Writer) {
        out.list(self, |out, item| item.write(out));
    }

    fn read(value: Value<'_>) -> Result<Self> {
        value.list(T::read)
    }

    fn is_same(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(a, b)| a.is_same(b))
    }
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    fn write(&self, out: &mut Writer) {
        out.list(self, |out, item| item.write(out));
    }

    fn read(value: Value<'_>) -> Result<Self> {
        let wrong_length =
            |items: Vec<T>| refuse(format_args!("invalid length {}, expected a list of {N}", items.len()));
        value.list(T::read)?.try_into().or_else(wrong_length)
    }

    fn is_same(&self, other: &Self) -> bool {
        self.iter().zip(other).all(|(a, b)| a.is_same(b))
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, out: &mut Writer) {
        write_pair(out, (&self.0, &self.1));
    }

    fn read(value: Value<'_>) -> Result<Self> {
        match value.contents(Token::List, "a list of 2")?.take(3).collect::<Result<Vec<_>>>()?[..] {
            [a, b] => Ok((A::read(a).at_item("", 0)?, B::read(b).at_item("", 1)?)),
            _ => refuse("invalid length, expected a list of 2"),
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        self.0.is_same(&other.0) && self.1.is_same(&other.1)
    }
}

/// A list of pairs, since a key need not be a string.
impl<K: Stored + Ord, V: Stored> Stored for BTreeMap<K, V> {
    fn write(&self, out: &mut Writer) {
        out.list(self, write_pair);
    }

    fn read(value: Value<'_>) -> Result<Self> {
        let mut map = Self::new();
        value.list(|pair| {
            let (key, value) = Stored::read(pair)?;
            map.insert(key, value).map_or(Ok(()), |_| refuse("its key is listed twice"))
        })?;
        Ok(map)
    }

    fn is_same(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(a, b)| a.0.is_same(b.0) && a.1.is_same(b.1))
    }
}

fn write_pair(out: &mut Writer, (a, b): (&impl Stored, &impl Stored)) {
    out.token(Token::List);
    a.write(out);
    b.write(out);
    out.token(Token::End);
}
