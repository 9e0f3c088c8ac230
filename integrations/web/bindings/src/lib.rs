//! The WebAssembly module behind the npm package. It is no API of its own: only the TypeScript in `src` calls it.
//!
//! The wrapper checks numbers, vectors and handles that are arguments, and passes them as plain numbers. Option objects
//! are read and checked here, before the engine is touched. Answers that a game asks for in every frame go back
//! through a [`Reply`](border::Reply), and the rest as JavaScript objects. An error is returned, never thrown through
//! the module's frames.

// An exported method takes each vector as three numbers.
#![allow(clippy::too_many_arguments)]

#[macro_use]
mod border;

mod base;
#[cfg(feature = "full")]
mod full;
mod world;
