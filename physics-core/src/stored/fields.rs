use smallvec::SmallVec;

use super::cbor::Token;
use super::value::unknown;
use super::{At, Links, Record, Stored, Value, refuse};
use crate::base::error::{PhysicsError, Result};

/// Far more than any object has. It keeps the search for a field short.
const MAX_FIELDS: usize = 1024;

/// The fields of a stored object, to be taken by name in any order.
#[derive(Debug, Default)]
pub struct Fields<'a> {
    /// Those that have not been taken.
    left: SmallVec<[(&'a str, Value<'a>); 8]>,
    /// The names that have been asked for, for error messages.
    known: SmallVec<[&'static str; 32]>,
}

impl<'a> Fields<'a> {
    pub(crate) fn of(object: Value<'a>) -> Result<Self> {
        let (mut contents, mut left) = (object.contents(Token::Object, "an object")?, SmallVec::new());
        while let Some(name) = contents.next() {
            if left.len() == MAX_FIELDS {
                return refuse(format_args!("it has more than {MAX_FIELDS} fields"));
            }
            left.push((name?.text()?, contents.next().unwrap_or_else(|| refuse("a field has no value"))?));
        }
        Ok(Self { left, known: SmallVec::new() })
    }

    /// Reads a field that must be there.
    pub fn get<T: Stored>(&mut self, name: &'static str) -> Result<T> {
        self.read(name, T::read)?.map_or_else(|| refuse(format_args!("missing field `{name}`")), Ok)
    }

    /// Reads a field that is `default` if it is missing.
    pub fn get_or<T: Stored>(&mut self, name: &'static str, default: T) -> Result<T> {
        Ok(self.read(name, T::read)?.unwrap_or(default))
    }

    /// Reads a field that holds a record. If it is missing, all fields of that record are.
    pub(crate) fn record<T: Record>(&mut self, name: &'static str) -> Result<T> {
        let found = self.read(name, |value| value.object(T::read_fields))?;
        found.map_or_else(|| T::read_fields(&mut Self::default()).at(name), Ok)
    }

    /// Hands a field to `read`, if it is there.
    pub(crate) fn read<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.take(name).map(read).transpose().at(name)
    }

    /// Reads each object of a list, which is empty if it is missing.
    pub(crate) fn objects<T>(
        &mut self,
        name: &'static str,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.read(name, |list| list.list(|item| item.object(&mut read)))?.unwrap_or_default())
    }

    pub(crate) fn take(&mut self, name: &'static str) -> Option<Value<'a>> {
        self.known.push(name);
        let position = self.left.iter().position(|&(other, _)| other == name)?;
        Some(self.left.remove(position).1)
    }

    /// The names of the fields that have not been taken.
    pub(crate) fn names_left(&self) -> impl Iterator<Item = &'a str> {
        self.left.iter().map(|&(name, _)| name)
    }

    /// The same fields, whose values can now refer to `links`.
    pub(crate) fn with_links<'b>(self, links: Links<'b>) -> Fields<'b>
    where
        'a: 'b,
    {
        let left = self.left.into_iter().map(|(name, value)| (name, value.with_links(links)));
        Fields { left: left.collect(), known: self.known }
    }

    /// Gives a refused value the place of its field, if the name in the error tells which that is.
    pub(crate) fn locate(&self, error: PhysicsError) -> PhysicsError {
        let PhysicsError::InvalidValue { name, .. } = error else { return error };
        let joined = name.replace(' ', "_");
        let mut guesses = [joined.as_str()].into_iter().chain(name.split(' ')).chain(name.split('_'));
        match guesses.find(|guess| self.known.contains(guess)) {
            Some(field) => super::path::place(error, field),
            None => error,
        }
    }

    /// Refuses any field that has not been taken, so that nothing is dropped in silence.
    pub(crate) fn finish(self) -> Result {
        match self.names_left().next() {
            Some(name) if self.known.contains(&name) => refuse(format_args!("duplicate field `{name}`")),
            Some(name) => refuse(unknown("field", name, &self.known)).at(name),
            None => Ok(()),
        }
    }
}
