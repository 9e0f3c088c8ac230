//! Bounds the work that a file can ask for. A few bytes can name one mesh a million times, so the size of the file
//! says little. Work is counted before it is done.

use super::error::{Result, at_most};
use crate::base::limits::{MAX_GLTF_INSTANCES, MAX_GLTF_SHAPES, MAX_GLTF_VERTICES, MAX_TRIANGLES};

/// How much of one thing has been used.
#[derive(Clone)]
pub(super) struct Allowance {
    used: u64,
    limit: usize,
    what: &'static str,
}

impl Allowance {
    pub(super) const fn new(limit: usize, what: &'static str) -> Self {
        Self { used: 0, limit, what }
    }

    #[cfg(feature = "draco")]
    pub(super) fn left(&self) -> u64 {
        (self.limit as u64).saturating_sub(self.used)
    }

    pub(super) fn spend(&mut self, amount: u64) -> Result {
        self.used = self.used.saturating_add(amount);
        at_most(self.used, self.limit, self.what).map(drop)
    }
}

pub(super) struct Budget {
    pub(super) instances: Allowance,
    pub(super) shapes: Allowance,
    pub(super) vertices: Allowance,
    pub(super) triangles: Allowance,
    /// A backend may keep a copy of a mesh for each scale, and a dynamic body is weighed triangle by triangle.
    pub(super) copies: Allowance,
}

impl Budget {
    pub(super) const FULL: Self = Self {
        instances: Allowance::new(MAX_GLTF_INSTANCES, "instances of nodes and their parts"),
        shapes: Allowance::new(MAX_GLTF_SHAPES, "shapes"),
        vertices: Allowance::new(MAX_GLTF_VERTICES, "vertices in colliders"),
        triangles: Allowance::new(MAX_TRIANGLES, "triangles in colliders"),
        copies: Allowance::new(MAX_TRIANGLES, "triangles, counted once for each scale and dynamic body"),
    };
}
