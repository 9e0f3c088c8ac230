//! Eight-wide bounding-volume trees: one that follows a changing world, and fixed ones over triangles.
//!
//! A tree only ever narrows a search. Every box holds its content with room for rounding, and a walk offers
//! every leaf that could tie with the best so far, so no result depends on a tree's form or history.

mod bounds;
mod dynamic;
mod fixed;
mod node;
#[cfg(not(target_family = "wasm"))]
mod packet;
mod partition;
mod probe;
mod search;
mod simd;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use bounds::Bounds;
pub(crate) use dynamic::{DynamicTree, Leaves};
pub(crate) use fixed::FixedTree;
pub(crate) use node::Entry;
#[cfg(not(target_family = "wasm"))]
pub(crate) use packet::{Beam, Packet};
pub(crate) use probe::{Nearby, Probe, Sweep};
pub(crate) use search::STOP;
pub(crate) use simd::prefetch;
#[cfg(test)]
pub(crate) use view::count_visits;
pub(crate) use view::{Items, View};
