//! glTF import, on documents written here. Expected values come from geometry, mechanics and the specifications.

mod bodies;
mod compressed;
mod files;
mod filters;
mod joints;
mod meshes;
mod models;
mod names;
mod omi;
mod plain;
mod prefabs;
mod refusals;
mod repairs;
mod shapes;
mod skins;
mod support;
