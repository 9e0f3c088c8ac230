//! Pointing at bodies, and dragging them about.

mod grab;
mod screen;

pub use grab::Grab;
pub(crate) use grab::{Hold, pull_held_bodies};
pub use screen::DepthRange;
