//! Queries over a whole world: each is one walk of the trees that its filter allows.

#[cfg(not(target_family = "wasm"))]
mod batch;
mod rays;
mod shapes;

use physics_design::{Layers, ShapeFilter, ShapeHit, ShapeId};

use crate::broad_phase::{Classes, Index, Shape, Shapes};
use crate::bvh::{Bounds, Probe, STOP, View};
use crate::geometry::Placed;

/// The shapes, with an index that is up to date.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) shapes: &'a Shapes,
    pub(crate) index: &'a Index,
}

impl<'a> Scene<'a> {
    /// The trees with shapes that `filter` may accept.
    #[inline]
    fn trees(self, filter: &ShapeFilter<'_>) -> impl Iterator<Item = View<'a>> + use<'a> {
        let trees = self.index.trees(Classes::accepted_by(filter), filter.mask);
        trees.map(move |tree| tree.with_items(self.shapes.items()))
    }

    /// Calls `visit` with the accepted shapes whose leaves are within the limit, and with that limit. It returns
    /// the limit from then on, or [`STOP`]. Returns whether it stopped.
    #[inline]
    fn nearest_first(
        self,
        probe: &impl Probe,
        mut limit: f32,
        filter: &ShapeFilter<'_>,
        mut visit: impl FnMut(ShapeId, &Shape, f32) -> f32,
    ) -> bool {
        let mut visitor = |index, limit| {
            self.shapes.accepted(index, filter).map_or(limit, |(id, shape)| visit(id, shape, limit))
        };
        for tree in self.trees(filter) {
            limit = tree.nearest_first(probe, limit, &mut visitor);
            if limit == STOP {
                return true;
            }
        }
        false
    }

    /// Calls `found` with the shapes of `classes` whose own boxes meet `bounds`.
    pub(crate) fn boxes_meeting(self, classes: Classes, bounds: Bounds, found: &mut dyn FnMut(ShapeId)) {
        for tree in self.index.trees(classes, Layers::ALL) {
            tree.overlapping(&bounds, &mut |index| {
                if self.shapes[index].bounds().intersects(bounds) {
                    found(self.shapes.id(index));
                }
                true
            });
        }
    }

    /// Calls `visit` with the accepted shapes whose leaves meet `bounds`.
    #[inline]
    fn overlapping(
        self,
        bounds: Bounds,
        filter: &ShapeFilter<'_>,
        visit: &mut (impl FnMut(ShapeId, Placed<'_>) + ?Sized),
    ) {
        for tree in self.trees(filter) {
            tree.overlapping(&bounds, &mut |index| {
                if let Some((id, shape)) = self.shapes.accepted(index, filter) {
                    visit(id, shape.placed());
                }
                true
            });
        }
    }
}

/// Returns the limit from now on.
#[inline]
fn keep_nearest(best: &mut Option<ShapeHit>, hit: ShapeHit) -> f32 {
    if best.is_none_or(|best| hit.nearest_first(&best).is_lt()) {
        *best = Some(hit);
    }
    hit.distance
}
