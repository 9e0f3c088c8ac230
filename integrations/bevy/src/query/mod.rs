//! The engine's queries, in Bevy's entities and types.

mod filter;
mod objects;
mod rays;
mod results;
mod shapes;

pub use filter::SpatialFilter;
pub use results::{Hit, Penetration, ShapeInfo, Touch};
