//! Short programs of one idea each are in `examples/`: run one with `cargo run --example NAME`.
//!
//! The modules below exist so that the code in the README and the manual is compiled and run as doctests.
