//! Rays and shape queries on the scene.
//!
//! `ray` and `shapes` search the scene's trees, `shape_pair` answers for one shape of any kind, and `convex`
//! holds the geometry of one convex pair.

mod convex;
pub(crate) mod ray;
mod shape_pair;
mod shapes;

use physics_design::{ShapeFilter, ShapeHit};

pub(crate) use convex::Convex;
pub(crate) use shape_pair::{cast_at_shape, for_each_piece, shapes_overlap};

use crate::scene::{Scene, Shape};

/// The shape in `slot`, if `filter` lets a query report it.
#[inline]
fn accepted<'a>(scene: &'a Scene, slot: usize, filter: &ShapeFilter<'_>) -> Option<&'a Shape> {
    scene
        .shape(slot)
        .filter(|shape| filter.accepts(shape.id, shape.desc.filter.layers, shape.desc.is_trigger))
}

/// Keeps the first of `best` and `hit`, and returns the distance beyond which nothing can replace it.
#[inline]
fn keep_nearest(best: &mut Option<ShapeHit>, hit: ShapeHit) -> f32 {
    best.insert(best.filter(|best| best.nearest_first(&hit).is_le()).unwrap_or(hit)).distance
}
