//! Views of live colliders and shapes. A view borrows the engine, so what it shows cannot vanish under it.

mod body;
mod collider;
mod forces;
mod shape;

pub use collider::{ColliderMut, ColliderRef, ColliderView};
pub use shape::{ShapeMut, ShapeRef, ShapeView};
