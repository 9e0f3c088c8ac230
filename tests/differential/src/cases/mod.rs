//! Random shapes from 1 cm to 1 km, in the poses where geometry goes wrong.

mod encounter;
mod shapes;

pub use encounter::{Encounter, direction, encounter, rotation};
pub use shapes::{geometry, sized_geometry};
