//! Short programs of one idea each are in `examples/`: run one with `cargo run --example NAME`.
//!
//! The library exists so that the code in the README and the manual is compiled and run as doctests.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
