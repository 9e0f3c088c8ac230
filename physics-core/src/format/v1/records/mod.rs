//! The types of version 1. They are frozen: names and defaults are the text form, and the order of fields and variants
//! is the bytes.

#[macro_use]
mod macros;

mod collider;
mod control;
mod event;
mod frame;
mod joint;
mod run;
mod scene;
mod shape;
mod soft;
mod vehicle;

pub(in crate::format) use collider::*;
pub(in crate::format) use control::*;
pub(in crate::format) use event::*;
pub(in crate::format) use frame::*;
pub(in crate::format) use joint::*;
pub(in crate::format) use run::*;
pub(in crate::format) use scene::*;
pub(in crate::format) use shape::*;
pub(in crate::format) use soft::*;
pub(in crate::format) use vehicle::*;

type Vector = [f32; 3];
/// X, Y, Z and W.
type Rotation = [f32; 4];
/// The id of a live object.
type Id = u32;
/// The id and the generation of an object that may be gone.
type FullId = [u32; 2];

const ZERO: Vector = [0.0; 3];
const ONE: Vector = [1.0; 3];
const UNTURNED: Rotation = [0.0, 0.0, 0.0, 1.0];

record! {
    struct Pose {
        position: Vector = ZERO,
        rotation: Rotation = UNTURNED,
    }
}
