//! Tests of snapshots, scene files and switching backend. `golden/` holds what each format version wrote.
#![cfg(test)]

mod bytes;
mod characters;
mod files;
mod golden;
mod hash;
mod history;
mod impacts;
mod levels;
mod machines;
mod migration;
mod prefabs;
mod ragdolls;
mod replay;
mod rewind;
mod scenes;
mod scripts;
mod soft_bodies;
mod subsystems;
mod support;
mod surfaces;
mod switching;
mod terrain;
mod vehicles;
mod volumes;
mod voxels;
