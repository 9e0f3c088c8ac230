//! Edits of joints, each of which reaches the record, the colliders and the backend.

mod lifecycle;
mod link;
