//! A world's shapes and the trees that index them: the world edits these, and queries and triggers read them.

mod class;
mod index;
mod rooms;
mod shapes;

pub(crate) use class::{Class, Classes};
pub(crate) use index::Index;
pub(crate) use shapes::{Shape, Shapes};
