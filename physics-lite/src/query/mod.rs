//! Queries over a whole world: each is one walk of the trees that its filter allows.

mod rays;
mod shapes;

use physics_design::{Layers, ShapeFilter, ShapeId};

use crate::broad_phase::{Classes, Index, Shape, Shapes};
use crate::bvh::{Bounds, Probe, STOP, Visitor};
use crate::geometry::Placed;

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
        visit: impl FnMut(ShapeId, &Shape, f32) -> f32,
    ) -> bool {
        let mut trees = self.index.trees(Classes::accepted_by(filter), filter.mask);
        let mut visitor = Filtered { shapes: self.shapes, filter, visit };
        while let Some(tree) = trees.next() {
            limit = tree.nearest_first_with(trees.next(), probe, limit, &mut visitor);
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
    fn overlapping(
        self,
        bounds: Bounds,
        filter: &ShapeFilter<'_>,
        visit: &mut dyn FnMut(ShapeId, Placed<'_>),
    ) {
        for tree in self.index.trees(Classes::accepted_by(filter), filter.mask) {
            tree.overlapping(&bounds, &mut |index| {
                if let Some((id, shape)) = self.shapes.accepted(index, filter) {
                    visit(id, shape.placed());
                }
                true
            });
        }
    }
}

/// Passes on the leaves whose shapes a filter accepts.
struct Filtered<'a, F> {
    shapes: &'a Shapes,
    filter: &'a ShapeFilter<'a>,
    visit: F,
}

impl<F: FnMut(ShapeId, &Shape, f32) -> f32> Visitor for Filtered<'_, F> {
    fn visit(&mut self, index: usize, limit: f32) -> f32 {
        self.shapes.accepted(index, self.filter).map_or(limit, |(id, shape)| (self.visit)(id, shape, limit))
    }

    fn warm(&self, index: usize) -> u32 {
        self.shapes[index].warm()
    }
}
