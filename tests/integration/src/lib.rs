//! Tests of the engine on the real backends, beyond the shared contract. One module per subject.

#![cfg(test)]

mod destruction;
mod first_game;
mod hulls;
mod mass;
mod picking;
mod ragdoll;
mod support;
