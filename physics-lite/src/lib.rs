//! A small, fast 3D physics backend for triggers and queries.
