//! The referee. It shares no code and no method with a backend.
//!
//! All that it knows of a shape is how far it reaches in a direction, in `f64`. From that it decides one thing,
//! whether two shapes are at least so far apart, and every query is judged by a few such questions.

mod body;
mod judge;
mod penetration;
mod search;

pub use body::{Body, Target};
pub use judge::{Judge, Tolerance};
pub use search::gap_is_at_least;
