//! How values cross between JavaScript and the engine.

#[macro_use]
mod macros;

mod error;
mod handle;
pub(crate) mod js;
mod read;
mod reply;
mod values;
mod write;

pub(crate) use error::{Error, MAX_ROWS, Result, check_rows};
pub(crate) use handle::Handle;
pub(crate) use read::{Arg, FromJs, Options};
pub(crate) use reply::Reply;
pub(crate) use values::{Flags, Floats, Indices, Points, Triangles};
pub(crate) use write::{Object, ToJs};

/// A definition whose fields are the keys of an option object. [`record!`] implements it.
pub(crate) trait Record {
    /// Overwrites the fields that `options` has.
    fn patch(&mut self, options: &mut Options<'_>) -> Result;
    fn write(&self, object: &Object);
}
