//! A small, fast 3D physics backend for triggers and queries.

#[allow(dead_code, unused_imports)]
mod narrow;
