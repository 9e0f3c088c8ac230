//! Keeps the backend's soft bodies and the engine's record of them in step.

mod link;
mod step;

pub(super) use step::SoftBuffers;
