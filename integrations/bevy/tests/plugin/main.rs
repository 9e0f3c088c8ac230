//! The plugin in a real headless `App`.

mod bodies;
mod characters;
mod destruction;
mod differential;
mod events;
mod faults;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hierarchy;
mod joints;
#[cfg(feature = "mesh")]
mod meshes;
#[cfg(feature = "picking")]
mod picking;
mod queries;
mod reflection;
mod reports;
mod snapshots;
mod support;
mod time;
