//! The state hash, scene files and snapshot bytes. `docs/scene-format.md` describes the formats.
//!
//! `v2` lays out the document that files and bytes share. `json` and `bytes` are its two containers. `v1` reads the first
//! format, and migrates it to a document of version 2.

#[cfg(feature = "serde")]
mod bytes;
mod hash;
#[cfg(feature = "serde")]
mod json;
#[cfg(feature = "serde")]
mod reader;
#[cfg(feature = "serde")]
mod v1;
#[cfg(feature = "serde")]
mod v2;

#[cfg(feature = "serde")]
pub use {bytes::Level, reader::SnapshotReader};

#[cfg(feature = "serde")]
const FORMAT: &str = "physics-scene";

/// A new field, variant or section needs no new version. Only a change to the meaning of an old one does.
#[cfg(feature = "serde")]
const VERSION: u32 = 2;
