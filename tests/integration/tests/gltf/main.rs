//! glTF import, on documents written here. Expected values come from geometry, mechanics and the specifications.

mod bodies;
mod files;
mod filters;
mod joints;
mod meshes;
mod refusals;
mod shapes;
mod support;
