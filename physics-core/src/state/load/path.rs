//! Says where in the data an error lies. Each level puts its own name in front as the error passes up.

use std::fmt::Display;

use crate::error::{PhysicsError, Result};
use crate::state::record::Fields;

/// An error whose place the callers fill in.
pub(super) fn refuse<T>(cause: impl Display) -> Result<T> {
    Err(PhysicsError::InvalidData { path: String::new(), cause: cause.to_string() })
}

pub(super) trait At<T>: Sized {
    fn at(self, field: impl Display) -> Result<T>;

    /// Names the field of `R` that a refused value is about, if its name tells.
    fn in_fields_of<R: Fields>(self) -> Result<T>;

    fn at_item(self, list: &str, position: usize) -> Result<T> {
        self.at(format_args!("{list}[{position}]"))
    }
}

impl<T> At<T> for Result<T> {
    fn at(self, field: impl Display) -> Self {
        self.map_err(|error| match error {
            PhysicsError::InvalidData { path, cause } => {
                let dot = if path.is_empty() { "" } else { "." };
                PhysicsError::InvalidData { path: format!("{field}{dot}{path}"), cause }
            }
            other => PhysicsError::InvalidData { path: field.to_string(), cause: other.to_string() },
        })
    }

    fn in_fields_of<R: Fields>(self) -> Self {
        let Err(PhysicsError::InvalidValue { name, .. }) = self else { return self };
        let joined = name.replace(' ', "_");
        let mut guesses = [joined.as_str()].into_iter().chain(name.split(' '));
        match guesses.find(|guess| R::FIELDS.contains(guess)) {
            Some(field) => self.at(field),
            None => self,
        }
    }
}

/// Loads each item of a list.
pub(super) fn each<'a, R: Fields, T>(
    name: &str,
    list: &'a [R],
    mut load: impl FnMut(&'a R) -> Result<T>,
) -> Result<Vec<T>> {
    list.iter()
        .enumerate()
        .map(|(position, item)| load(item).in_fields_of::<R>().at_item(name, position))
        .collect()
}

/// Loads a part that may be absent.
pub(super) fn optional<R: Fields, T>(
    name: &str,
    part: Option<&R>,
    load: impl FnOnce(&R) -> Result<T>,
) -> Result<Option<T>> {
    part.map(load).transpose().in_fields_of::<R>().at(name)
}
