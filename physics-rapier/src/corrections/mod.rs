//! Where rapier goes wrong, and what we do instead.

pub(crate) mod joints;
