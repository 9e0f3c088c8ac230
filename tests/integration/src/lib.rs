//! Tests of the engine on the real backends, beyond the shared contract. One module per subject.

#![cfg(test)]

mod batches;
mod buffers;
mod character;
mod crossings;
mod debug;
mod destruction;
mod dynamics;
mod first_game;
mod hierarchy;
mod hostile;
mod hulls;
mod joints;
mod large_compounds;
mod mass;
mod origin;
mod picking;
mod ragdoll;
mod scripts;
mod sockets;
mod soft_bodies;
mod support;
mod threads;
mod vehicle;
mod volumes;
