//! Queries over a whole world: each is one walk of the trees that its filter allows.

mod rays;
mod shapes;

use physics_design::{ShapeFilter, ShapeId};

use crate::bvh::{Bounds, Probe, STOP};
use crate::world::{Classes, Index, Shape, Shapes};

/// The shapes, with an index that is up to date.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) shapes: &'a Shapes,
    pub(crate) index: &'a Index,
}

impl Scene<'_> {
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
        for tree in self.index.trees(Classes::accepted_by(filter), filter.mask) {
            tree.nearest_first(probe, limit, &mut |index, _| {
                if let Some((id, shape)) = self.shapes.accepted(index, filter) {
                    limit = visit(id, shape, limit);
                }
                limit
            });
            if limit == STOP {
                return true;
            }
        }
        false
    }

    /// Calls `visit` with the accepted shapes whose own boxes meet `bounds`.
    fn overlapping(self, bounds: Bounds, filter: &ShapeFilter<'_>, visit: &mut dyn FnMut(ShapeId, &Shape)) {
        for tree in self.index.trees(Classes::accepted_by(filter), filter.mask) {
            tree.overlapping(&bounds, &mut |index| {
                if self.shapes[index].bounds().intersects(bounds)
                    && let Some((id, shape)) = self.shapes.accepted(index, filter)
                {
                    visit(id, shape);
                }
                true
            });
        }
    }
}
