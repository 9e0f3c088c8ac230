//! Tests of snapshots, scene files and switching backend.
#![cfg(test)]
