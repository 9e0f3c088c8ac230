//! The data of ray queries, shared with the shape queries.

use std::cmp::Ordering;

use glam::Vec3;

use crate::{Layers, ShapeId, TriangleId};

/// A validated ray.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayCast {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it goes, with unit length.
    pub direction: Vec3,
    /// How far it goes, in metres: 0 or more, and possibly infinite. A hit at exactly this distance counts.
    pub max_distance: f32,
}

impl RayCast {
    /// A ray from `origin` along the unit vector `direction`.
    #[inline]
    #[must_use]
    pub const fn new(origin: Vec3, direction: Vec3, max_distance: f32) -> Self {
        Self { origin, direction, max_distance }
    }

    /// The point `distance` metres along the ray.
    #[inline]
    #[must_use]
    pub fn point_at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

/// Which shapes a query may report. [`accepts`](Self::accepts) is the whole test; the fields let a backend
/// skip whole trees and branches first.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct ShapeFilter<'a> {
    /// A shape must be on one of these layers.
    pub mask: Layers,
    /// Whether shapes that are not triggers count.
    pub solids: bool,
    /// Whether triggers count.
    pub triggers: bool,
    /// A last test, which may be asked about a shape more than once and in any order.
    pub predicate: Option<&'a dyn Fn(ShapeId) -> bool>,
    /// Which triangles of a mesh or height field a ray or a cast may hit, and a penetration may start from. It is only
    /// set for a world with [the capability](crate::Capabilities::query_options).
    pub triangles: Option<&'a dyn Fn(ShapeId, TriangleId) -> bool>,
}

impl ShapeFilter<'_> {
    /// Accepts every solid shape on a layer of `mask`.
    #[inline]
    #[must_use]
    pub const fn new(mask: Layers) -> Self {
        Self { mask, solids: true, triggers: false, predicate: None, triangles: None }
    }

    /// Whether the query may report `shape`.
    #[inline]
    #[must_use]
    pub fn accepts(&self, shape: ShapeId, layers: Layers, is_trigger: bool) -> bool {
        (if is_trigger { self.triggers } else { self.solids })
            && self.mask.intersects(layers)
            && self.predicate.is_none_or(|predicate| predicate(shape))
    }

    /// Appends every hit to `hits` by asking `closest` again and again, each time without the shapes found.
    pub(crate) fn collect_by_closest(
        &self,
        hits: &mut Vec<ShapeHit>,
        closest: impl Fn(&ShapeFilter<'_>) -> Option<ShapeHit>,
    ) {
        let start = hits.len();
        loop {
            let is_new = |shape| hits[start..].iter().all(|hit| hit.shape != shape);
            let predicate = |shape| is_new(shape) && self.predicate.is_none_or(|test| test(shape));
            match closest(&ShapeFilter { predicate: Some(&predicate), ..*self }) {
                // The guard ends the loop even if `closest` ignores the predicate.
                Some(hit) if is_new(hit.shape) => hits.push(hit),
                _ => return,
            }
        }
    }
}

impl std::fmt::Debug for ShapeFilter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ShapeFilter")
            .field("mask", &self.mask)
            .field("solids", &self.solids)
            .field("triggers", &self.triggers)
            .finish_non_exhaustive()
    }
}

/// Where a query met a shape, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeHit {
    /// The shape met.
    pub shape: ShapeId,
    /// How far the ray or shape travelled, or how far the point is, in metres.
    pub distance: f32,
    /// The point on the shape met.
    pub point: Vec3,
    /// The unit normal there, facing the query.
    pub normal: Vec3,
    /// The triangle met, on a mesh or height field.
    pub triangle: Option<TriangleId>,
}

impl ShapeHit {
    /// A hit on a shape that has no triangles.
    #[inline]
    #[must_use]
    pub const fn new(shape: ShapeId, distance: f32, point: Vec3, normal: Vec3) -> Self {
        Self { shape, distance, point, normal, triangle: None }
    }

    /// The same hit on `triangle`.
    #[inline]
    #[must_use]
    pub const fn with_triangle(self, triangle: Option<TriangleId>) -> Self {
        Self { triangle, ..self }
    }

    /// The order of hits: the nearer first, and at equal distances the lower shape id.
    #[inline]
    #[must_use]
    pub fn nearest_first(&self, other: &Self) -> Ordering {
        // Adding zero turns -0.0 into 0.0, which `total_cmp` would tell apart.
        (self.distance + 0.0).total_cmp(&(other.distance + 0.0)).then(self.shape.cmp(&other.shape))
    }
}
