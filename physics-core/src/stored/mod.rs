//! The stored form of values: one description of a type serves the state hash, snapshot bytes and scene files.
//!
//! A value is written as a tree of named fields, in CBOR. The hash is taken of such bytes, a snapshot holds them,
//! and a scene file is the same tree as JSON. A field that has its default is left out, and one that is missing gets
//! its default, so a new field needs no new format version. For the same reason, a name or a default never changes.
//!
//! Without the feature `serde` nothing is read, and the linker drops that half.
#![cfg_attr(not(feature = "serde"), allow(dead_code))]

mod cbor;
mod design;
mod fields;
mod ids;
mod macros;
mod meshes;
mod path;
mod std_types;
mod value;
mod writer;

#[cfg(feature = "serde")]
pub(crate) use cbor::Token;
pub use fields::Fields;
pub(crate) use ids::{FullId, Ids};
pub(crate) use macros::{stored_fields, stored_foreign};
#[cfg(feature = "serde")]
pub(crate) use meshes::has_mesh;
pub(crate) use path::{At, each, refuse};
pub(crate) use value::Links;
pub use value::Value;
pub use writer::Writer;

use crate::base::error::PhysicsError;

/// A type that a [`Subsystem`](crate::subsystem::Subsystem) can save, load and hash. Implement it with
/// [`stored!`](crate::stored!).
///
/// It is implemented for `bool`, `String`, the number types up to 64 bits, `Vec2`, `Vec3`, `Quat`,
/// [`Pose`](crate::Pose), [`Transform`](crate::Transform), [`Entity`](crate::Entity), [`ShapeId`](crate::ShapeId) and
/// [`JointId`](crate::JointId); and for `Option`, `Box`, `Vec`, arrays, pairs and `BTreeMap` of stored types. Every
/// bit of a number is kept, except that a scene file has only one NaN. `Some(None)` is read back as `None`.
pub trait Stored: Sized {
    /// Writes exactly one value.
    #[doc(hidden)]
    fn write(&self, out: &mut Writer);

    #[doc(hidden)]
    fn read(value: Value<'_>) -> Result<Self, PhysicsError>;

    /// True only if the two are equal to the bit. A needless false merely writes a field that has its default.
    #[doc(hidden)]
    fn is_same(&self, _other: &Self) -> bool {
        false
    }
}

/// A struct whose fields are stored in an object, which it may share with other structs.
pub trait Record: Sized {
    /// Writes the fields that do not have their default.
    fn write_fields(&self, out: &mut Writer);

    /// Takes its own fields, and leaves the others.
    fn read_fields(fields: &mut Fields<'_>) -> Result<Self, PhysicsError>;

    /// As [`Stored::is_same`].
    fn has_same_fields(&self, other: &Self) -> bool;
}
