//! The `physics-sandbox` program as a library, so that tests can build its demos and call its commands.

mod backend;
mod commands;
pub mod demos;
mod look;
mod node;
mod picture;
mod playback;
mod ray_lines;
mod report;
mod save;
mod scene;
mod text;
mod viewer;

pub use backend::Backend;
pub use commands::Arguments;
pub use ray_lines::RayLines;
pub use scene::{OpenOptions, ReadOptions, Scene};
pub use text::printable;
