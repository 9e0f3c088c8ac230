//! File formats, each behind a feature.

#[cfg(feature = "gltf")]
pub(crate) mod gltf;
#[cfg(feature = "serde")]
mod json;
