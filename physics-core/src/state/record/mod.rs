//! Version 1 of the stored formats. `docs/scene-format.md` describes it.
//!
//! These types are the format, and hold nothing of the engine's own, so refactoring the engine cannot change a
//! file. Names and defaults are part of the text form, and the order of fields and variants is part of the bytes.
//! Appending a variant is safe. Any other change needs a new version, with these types kept to read this one.

#[macro_use]
mod macros;

mod collider;
mod control;
mod digest;
mod event;
#[cfg(feature = "serde")]
mod frame;
mod joint;
mod run;
mod scene;
mod shape;
mod soft;
mod vehicle;

pub(crate) use collider::*;
pub(crate) use control::*;
pub(crate) use digest::{Digest, Digester, digest_of};
pub(crate) use event::*;
#[cfg(feature = "serde")]
pub(crate) use frame::*;
pub(crate) use joint::*;
pub(crate) use run::*;
pub(crate) use scene::*;
pub(crate) use shape::*;
pub(crate) use soft::*;
pub(crate) use vehicle::*;

pub(crate) const FORMAT: &str = "physics-scene";
pub(crate) const VERSION: u32 = 1;

pub(crate) type Vector = [f32; 3];
/// X, Y, Z and W.
pub(crate) type Rotation = [f32; 4];
/// The id of a live object.
pub(crate) type Id = u32;
/// The id and the generation of an object that may be gone.
pub(crate) type FullId = [u32; 2];

pub(crate) const ZERO: Vector = [0.0; 3];
pub(crate) const ONE: Vector = [1.0; 3];
pub(crate) const UNTURNED: Rotation = [0.0, 0.0, 0.0, 1.0];

record! {
    struct PoseRecord {
        position: Vector = ZERO,
        rotation: Rotation = UNTURNED,
    }
}

/// The names of a record's fields.
#[cfg(feature = "serde")]
pub(crate) trait Fields {
    const FIELDS: &[&str];
}

/// The digest tells -0.0 from 0.0, which `==` does not.
#[cfg(feature = "serde")]
pub(crate) fn is_default<T: Digest + PartialEq>(value: &T, default: Option<T>) -> bool {
    default.is_some_and(|default| *value == default && digest_of(value) == digest_of(&default))
}
