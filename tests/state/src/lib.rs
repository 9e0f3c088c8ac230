//! Tests of snapshots, scene files and switching backend. `golden/` holds what each format version wrote.
#![cfg(test)]

mod bytes;
mod files;
mod golden;
mod hash;
mod replay;
mod scenes;
mod support;
mod switching;
