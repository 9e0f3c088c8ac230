//! Tests of the engine on the real backends, beyond the shared contract. One module per subject.

#![cfg(test)]

mod first_game;
mod support;
