//! One of parry's bounding volume trees, kept valid after every edit and efficient over time.

use physics_design::Aabb;
use physics_design::glam::Vec3;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use crate::convert::to_parry_aabb;

/// How far a moving shape travels before its leaf has to follow, in metres.
const SLACK: f32 = 0.1;
/// When more than one leaf in this many moves in a step, a pass over the whole tree is cheaper than moving each.
const BULK_SHARE: u32 = 16;

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tree {
    bvh: Bvh,
    #[cfg_attr(feature = "serde", serde(skip))]
    workspace: Workspace,
    /// Leaves that moved since the last tidying.
    moved: u32,
    /// Leaves added since the last rebuild.
    added: u32,
    /// Whether leaves move in place, which stretches their ancestors until the next tidying.
    is_bulk: bool,
}

/// Scratch memory, which a clone does not need.
#[derive(Default)]
struct Workspace(BvhWorkspace);

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Tree {
    #[inline]
    pub(super) fn bvh(&self) -> &Bvh {
        &self.bvh
    }

    /// Adds or moves `leaf`.
    #[inline]
    pub(super) fn place(&mut self, leaf: u32, bounds: Aabb) {
        // Covers the rounding of the bounds themselves, and of the tests that they stand in for.
        let rounding = 1e-4 + 1e-6 * bounds.min.abs().max(bounds.max.abs()).max_element();
        let grown = |by: f32| to_parry_aabb(Aabb { min: bounds.min - Vec3::splat(by), max: bounds.max + by });
        let Some(node) = self.bvh.leaf_node(leaf) else {
            self.added += 1;
            return self.bvh.insert(grown(2.0 * rounding), leaf);
        };
        if node.contains_aabb(&grown(rounding)) {
            return;
        }
        let loose = grown(2.0 * rounding + SLACK);
        let is_near = (loose.mins.cmple(node.maxs()) & node.mins().cmple(loose.maxs)).all();
        if !(self.is_bulk && is_near) {
            self.bvh.remove(leaf);
        }
        self.bvh.insert(loose, leaf);
        self.moved = self.moved.saturating_add(1);
    }

    pub(super) fn remove(&mut self, leaf: u32) {
        self.bvh.remove(leaf);
    }

    pub(super) fn tidy(&mut self) {
        let leaves = self.bvh.leaf_count();
        let workspace = &mut self.workspace.0;
        if self.added > leaves / 2 + 8 {
            self.added = 0;
            self.bvh.rebuild(workspace, BvhBuildStrategy::Binned);
        } else if self.is_bulk && self.moved > 0 {
            self.bvh.refit(workspace);
            self.bvh.optimize_incremental(workspace);
            self.bvh.refit(workspace);
        }
        self.is_bulk = self.moved > leaves / BULK_SHARE + 8;
        self.moved = 0;
    }
}
