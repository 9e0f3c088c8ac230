use physics_design::Geometry;

use super::cbor::{Extent, Token, take_value};
use super::{At, Fields, Ids, refuse};
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::MAX_FILE_OBJECTS;

/// Bounds the recursion of whatever reads a value. It is also the most that `serde_json` reads.
const MAX_NESTING: usize = 127;

/// What one part of a file can refer to in another.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Links<'a> {
    pub(crate) meshes: &'a [Geometry],
    /// `None` until the entities have been read.
    pub(crate) entities: Option<&'a Ids>,
}

/// One stored value, which may hold anything.
#[derive(Clone, Copy, Debug)]
pub struct Value<'a> {
    /// Exactly one value, with all its lists and objects closed.
    bytes: &'a [u8],
    pub(crate) links: Links<'a>,
}

impl<'a> Value<'a> {
    /// Takes the root of a file off the front of `bytes`.
    pub(crate) fn take_root(bytes: &mut &'a [u8]) -> Result<Self> {
        let Extent { bytes, objects, nesting } = take_value(bytes)?;
        if nesting > MAX_NESTING {
            return refuse(format_args!("it is nested more than {MAX_NESTING} deep"));
        }
        // An empty object takes a hundred times more memory than bytes.
        if objects > MAX_FILE_OBJECTS {
            return Err(PhysicsError::LimitExceeded { what: "objects in a scene", limit: MAX_FILE_OBJECTS });
        }
        Ok(Self { bytes, links: Links::default() })
    }

    /// For what a `Writer` has just written, which no limit on files applies to.
    pub(crate) fn trusted(bytes: &'a [u8]) -> Self {
        Self { bytes, links: Links::default() }
    }

    pub(super) fn with_links(self, links: Links<'a>) -> Self {
        Self { links, ..self }
    }

    /// Reads an object. It is an error if `read` leaves a field.
    pub fn object<T>(self, read: impl FnOnce(&mut Fields<'a>) -> Result<T>) -> Result<T> {
        let mut fields = Fields::of(self)?;
        let value = read(&mut fields).map_err(|error| fields.locate(error))?;
        fields.finish().map(|()| value)
    }

    /// Reads a variant of an enum: its name alone, or an object whose one field has that name.
    pub fn variant(self) -> Result<(&'a str, Option<Self>)> {
        if let Token::Text(_) = self.token()? {
            return Ok((self.text()?, None));
        }
        let expected = "a name, or an object with one field";
        match self.contents(Token::Object, expected)?.take(3).collect::<Result<Vec<_>>>()?[..] {
            [name, value] => Ok((name.text()?, Some(value))),
            _ => self.mismatch(expected),
        }
    }

    /// The error for a [`variant`](Self::variant) that is not among `known`, or lacks or has a value wrongly.
    pub fn unknown_variant<T>(self, known: &[&str]) -> Result<T> {
        match self.variant()? {
            (name, None) if known.contains(&name) => {
                refuse(format_args!(r#"it needs a value: write {{"{name}": ...}}"#))
            }
            (name, Some(_)) if known.contains(&name) => {
                refuse(format_args!(r#"it takes no value: write "{name}""#))
            }
            (name, _) => refuse(unknown("variant", name, known)),
        }
    }

    /// Puts the name of a field or variant in front of the place of an error.
    pub fn within<T>(name: &str, outcome: Result<T>) -> Result<T> {
        outcome.at(name)
    }

    /// Reads each item of a list.
    pub(crate) fn list<T>(self, mut read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.contents(Token::List, "a list")?.enumerate();
        items.map(|(position, item)| item.and_then(&mut read).at_item("", position)).collect()
    }

    pub(crate) fn text(self) -> Result<&'a str> {
        let Token::Text(text) = self.token()? else { return self.mismatch("a string") };
        str::from_utf8(text).or_else(|_| refuse("it is not UTF-8 text"))
    }

    /// The value itself, or the start of its list or object.
    #[inline]
    pub(crate) fn token(self) -> Result<Token<'a>> {
        Token::take(&mut { self.bytes })
    }

    /// The values in a list, or the names and values in an object, whichever `opening` is.
    pub(crate) fn contents(
        self,
        opening: Token<'_>,
        expected: &str,
    ) -> Result<impl Iterator<Item = Result<Self>> + use<'a>> {
        if self.token()? != opening {
            return self.mismatch(expected);
        }
        let mut rest = &self.bytes[1..self.bytes.len() - 1];
        let mut next = move || (!rest.is_empty()).then(|| take_value(&mut rest));
        Ok(std::iter::from_fn(move || Some(next()?.map(|Extent { bytes, .. }| Self { bytes, ..self }))))
    }

    #[cold]
    pub(crate) fn mismatch<T>(self, expected: &str) -> Result<T> {
        let found = match self.token()? {
            Token::Null | Token::End => "null".to_owned(),
            Token::Bool(value) => value.to_string(),
            Token::Unsigned(number) => number.to_string(),
            Token::Negative(number) => format!("-{}", u128::from(number) + 1),
            Token::F32(number) => format!("{number:?}"),
            Token::F64(number) => format!("{number:?}"),
            Token::Text(text) => format!("the string {:?}", String::from_utf8_lossy(text)),
            Token::List => "a list".to_owned(),
            Token::Object => "an object".to_owned(),
        };
        refuse(format_args!("invalid type or value: {found}, expected {expected}"))
    }
}

/// A release may add fields and variants without a new format version, so an unknown one has two explanations.
pub(super) fn unknown(what: &str, name: &str, known: &[&str]) -> String {
    let known = if known.is_empty() { "none".to_owned() } else { format!("one of `{}`", known.join("`, `")) };
    format!("unknown {what} `{name}`: it is misspelt, or from a later release; expected {known}")
}
