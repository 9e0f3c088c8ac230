//! File formats, each behind a feature.

#[cfg(feature = "serde")]
mod json;
