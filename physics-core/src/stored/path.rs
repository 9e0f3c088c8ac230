//! Says where in the data an error lies. Each level puts its own name in front as the error passes up.

use std::fmt::Display;

use crate::base::error::{PhysicsError, Result};

/// An error whose place the callers fill in.
pub(crate) fn refuse<T>(cause: impl Display) -> Result<T> {
    Err(PhysicsError::InvalidData { path: String::new(), cause: cause.to_string() })
}

pub(crate) trait At: Sized {
    /// Says that an error is in `field`.
    fn at(self, field: impl Display) -> Self;

    /// Says that it is in one item of `list`.
    fn at_item(self, list: &str, position: usize) -> Self {
        self.at(format_args!("{list}[{position}]"))
    }
}

impl<T> At for Result<T> {
    fn at(self, field: impl Display) -> Self {
        self.map_err(|error| place(error, &field.to_string()))
    }
}

#[cold]
pub(super) fn place(error: PhysicsError, field: &str) -> PhysicsError {
    match error {
        PhysicsError::InvalidData { path, cause } => {
            let dot = if path.is_empty() || path.starts_with('[') { "" } else { "." };
            PhysicsError::InvalidData { path: format!("{field}{dot}{path}"), cause }
        }
        other => PhysicsError::InvalidData { path: field.to_owned(), cause: other.to_string() },
    }
}

/// Loads each item of the list called `name`.
pub(crate) fn each<I, T>(
    name: &str,
    list: impl IntoIterator<Item = I>,
    mut load: impl FnMut(I) -> Result<T>,
) -> Result<Vec<T>> {
    list.into_iter().enumerate().map(|(position, item)| load(item).at_item(name, position)).collect()
}
