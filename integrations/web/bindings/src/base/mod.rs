//! What both modules have.

pub(crate) mod batches;
mod characters;
pub(crate) mod colliders;
mod debug;
mod entities;
pub(crate) mod events;
mod filter;
mod geometry;
mod queries;
pub(crate) mod shapes;
pub(crate) mod snapshots;
mod surfaces;
mod time;
