//! Finds the shapes near a box, a point or a sweep.
//!
//! Shapes fall into four classes, solid or trigger and static or not, with a tree each. A search then skips
//! what it cannot meet, and moving shapes do not wear out the tree of the still ones. Searches give slots, and
//! may give too many.

use std::cell::Cell;

use physics_design::glam::Vec3;
use physics_design::{Aabb, ShapeFilter, ShapeKind};
use rapier3d::parry::partitioning::BvhNode;

use super::tree::Tree;
use super::{Shape, Sweep, nearest_leaves};

/// A set of classes of shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Classes(u8);

impl Classes {
    pub(crate) const STATIC_SOLIDS: Self = Self(0b0001);
    pub(crate) const MOVING_SOLIDS: Self = Self(0b0010);
    pub(crate) const SOLIDS: Self = Self(0b0011);
    const TRIGGERS: Self = Self(0b1100);
    const MOVING: Self = Self(0b1010);

    /// Those that a query may report.
    #[inline]
    pub(crate) fn accepted_by(filter: &ShapeFilter<'_>) -> Self {
        Self((Self::SOLIDS.0 * u8::from(filter.solids)) | (Self::TRIGGERS.0 * u8::from(filter.triggers)))
    }

    /// Those with which `shape` can be a trigger pair.
    #[inline]
    pub(crate) fn triggered_with(shape: &Shape) -> Self {
        let by_role = if shape.desc.is_trigger { u8::MAX } else { Self::TRIGGERS.0 };
        Self(by_role & if shape.is_static { Self::MOVING.0 } else { u8::MAX })
    }
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Class {
    tree: Tree,
    /// Planes have no bounds, so every search visits them.
    planes: Vec<u32>,
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Index([Class; 4]);

impl Index {
    #[inline]
    fn class_of(&mut self, shape: &Shape) -> &mut Class {
        &mut self.0[2 * usize::from(shape.desc.is_trigger) + usize::from(!shape.is_static)]
    }

    #[inline]
    fn classes(&self, classes: Classes) -> impl Iterator<Item = &Class> {
        self.0.iter().enumerate().filter(move |(bit, _)| classes.0 >> bit & 1 != 0).map(|(_, class)| class)
    }

    /// Adds `shape`, or follows it to a new pose.
    #[inline]
    pub(super) fn place(&mut self, shape: &Shape) {
        let (class, slot) = (self.class_of(shape), shape.id.index() as u32);
        match shape.bounds() {
            Some(bounds) => class.tree.place(slot, bounds),
            None if class.planes.contains(&slot) => {}
            None => class.planes.push(slot),
        }
    }

    pub(super) fn remove(&mut self, shape: &Shape) {
        let (class, slot) = (self.class_of(shape), shape.id.index() as u32);
        if shape.desc.geometry.kind() == ShapeKind::Plane {
            class.planes.retain(|&plane| plane != slot);
        } else {
            class.tree.remove(slot);
        }
    }

    pub(super) fn tidy(&mut self) {
        self.0.iter_mut().for_each(|class| class.tree.tidy());
    }

    pub(crate) fn has_triggers(&self) -> bool {
        self.classes(Classes::TRIGGERS).any(|class| !class.tree.bvh().is_empty() || !class.planes.is_empty())
    }

    /// Visits the shapes that may reach into `bounds`; with `None`, all of them.
    #[inline]
    pub(crate) fn overlapping(&self, classes: Classes, bounds: Option<Aabb>, mut visit: impl FnMut(usize)) {
        let bounds = bounds.unwrap_or(Aabb { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY });
        let reaches = |node: &BvhNode| bounds.intersects(Aabb { min: node.mins(), max: node.maxs() });
        for class in self.classes(classes) {
            class.planes.iter().for_each(|&slot| visit(slot as usize));
            class.tree.bvh().leaves(reaches).for_each(|slot| visit(slot as usize));
        }
    }

    /// Visits the shapes that `sweep` may meet within `limit`, roughly nearest first. The visitor may lower
    /// the limit, and ends the search by making it negative.
    #[inline]
    pub(crate) fn along(&self, classes: Classes, sweep: &Sweep, limit: &Cell<f32>, visit: impl FnMut(usize)) {
        self.nearest(classes, |node| sweep.entry(node), limit, visit);
    }

    /// As [`along`](Self::along), for any lower bound on the `distance` to what a node holds.
    #[inline]
    pub(crate) fn nearest(
        &self,
        classes: Classes,
        distance: impl Fn(&BvhNode) -> f32,
        limit: &Cell<f32>,
        mut visit: impl FnMut(usize),
    ) {
        for class in self.classes(classes) {
            for &slot in class.planes.iter().take_while(|_| limit.get() >= 0.0) {
                visit(slot as usize);
            }
            nearest_leaves(class.tree.bvh(), &distance, limit, |slot| visit(slot as usize));
        }
    }
}
