//! Views of live colliders, shapes, joints and soft bodies. A view borrows the engine, so what it shows cannot
//! vanish under it.

mod body;
mod collider;
mod forces;
mod joint;
mod shape;
mod soft_body;

pub use collider::{ColliderMut, ColliderRef, ColliderView};
pub use joint::{JointMut, JointRef, JointView};
pub use shape::{ShapeMut, ShapeRef, ShapeView};
pub use soft_body::{SoftBodyMut, SoftBodyRef, SoftBodyView};
