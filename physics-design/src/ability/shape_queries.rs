use glam::Vec3;

use crate::{Geometry, Pose, ShapeFilter, ShapeHit, ShapeId, TriangleId};

/// A convex shape that travels in a straight line without turning.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShapeCast<'a> {
    /// The shape, which [is convex](crate::ShapeKind::is_convex).
    pub geometry: &'a Geometry,
    /// Where it starts.
    pub pose: Pose,
    /// Where it goes, with unit length.
    pub direction: Vec3,
    /// How far it goes, in metres: 0 or more, and possibly infinite.
    pub max_distance: f32,
}

impl<'a> ShapeCast<'a> {
    /// A cast of `geometry` from `pose` along the unit vector `direction`.
    #[inline]
    #[must_use]
    pub const fn new(geometry: &'a Geometry, pose: Pose, direction: Vec3, max_distance: f32) -> Self {
        Self { geometry, pose, direction, max_distance }
    }
}

/// How deep a query shape is in a shape of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapePenetration {
    /// The shape of the world.
    pub shape: ShapeId,
    /// The length of the shortest move that parts them, in metres.
    pub depth: f32,
    /// The unit direction in which the query shape makes that move.
    pub direction: Vec3,
    /// The point on the world's shape where they touch after that move.
    pub point: Vec3,
    /// On a mesh or height field, the triangle that they touch after that move, which never leads over an edge
    /// into a neighbouring triangle.
    pub triangle: Option<TriangleId>,
}

impl ShapePenetration {
    /// A penetration of a shape that has no triangles.
    #[inline]
    #[must_use]
    pub const fn new(shape: ShapeId, depth: f32, direction: Vec3, point: Vec3) -> Self {
        Self { shape, depth, direction, point, triangle: None }
    }

    /// The same penetration of `triangle`.
    #[inline]
    #[must_use]
    pub const fn with_triangle(self, triangle: Option<TriangleId>) -> Self {
        Self { triangle, ..self }
    }
}

/// Queries by shape and by point, in world space. The query shape is always convex.
///
/// Where there are many results, there is one per shape, in any order. Meshes and height fields are surfaces:
/// nothing is inside them.
pub trait IShapeQueries {
    /// The first hit in the order of [`ShapeHit::nearest_first`].
    ///
    /// A cast that starts in overlap hits at distance 0, with the normal opposite its direction and the point
    /// at the cast's starting position.
    fn cast_shape(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>) -> Option<ShapeHit>;

    /// As [`raycast_batch`](crate::IPhysicsManager::raycast_batch), for [`cast_shape`](Self::cast_shape).
    fn cast_shape_batch(
        &self,
        casts: &[ShapeCast<'_>],
        filter: &ShapeFilter<'_>,
        hits: &mut [Option<ShapeHit>],
    ) {
        casts.iter().zip(hits).for_each(|(cast, hit)| *hit = self.cast_shape(cast, filter));
    }

    /// Whether the cast hits anything. Override it to stop at the first hit found.
    fn cast_shape_any(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>) -> bool {
        self.cast_shape(cast, filter).is_some()
    }

    /// Appends the first hit on every shape. Override it to find them in one pass.
    fn cast_shape_all(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
        filter.collect_by_closest(hits, |filter| self.cast_shape(cast, filter));
    }

    /// Calls `found` with every shape that shares a point with `geometry` at `pose`.
    fn overlap_shape(
        &self,
        geometry: &Geometry,
        pose: Pose,
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(ShapeId),
    );

    /// Calls `found`, in any order, with the index of each of `poses` and each shape that
    /// [`overlap_shape`](Self::overlap_shape) finds there. Override it to let neighbours share a search.
    fn overlap_shape_batch(
        &self,
        geometry: &Geometry,
        poses: &[Pose],
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(usize, ShapeId),
    ) {
        for (index, &pose) in poses.iter().enumerate() {
            self.overlap_shape(geometry, pose, filter, &mut |shape| found(index, shape));
        }
    }

    /// Calls `found` with every shape that holds `point`.
    fn overlap_point(&self, point: Vec3, filter: &ShapeFilter<'_>, found: &mut dyn FnMut(ShapeId));

    /// The nearest point of any shape within `max_distance` metres (possibly infinite), in the order of
    /// [`ShapeHit::nearest_first`]. The normal points from there to `point`.
    ///
    /// A point inside a solid is its own closest point, at distance 0, with the normal +Y.
    fn closest_point(&self, point: Vec3, max_distance: f32, filter: &ShapeFilter<'_>) -> Option<ShapeHit>;

    /// Appends the [closest point](Self::closest_point) of every shape within `max_distance` metres, which is positive
    /// and finite. It is called only if the world accepts spheres. Override it to find them in one pass.
    fn closest_point_all(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: &ShapeFilter<'_>,
        hits: &mut Vec<ShapeHit>,
    ) {
        let mut shapes = Vec::new();
        self.overlap_shape(&Geometry::Sphere { radius: max_distance }, point.into(), filter, &mut |shape| {
            shapes.push(shape)
        });
        hits.extend(shapes.into_iter().filter_map(|shape| {
            self.closest_point(
                point,
                max_distance,
                &ShapeFilter { predicate: Some(&|other| other == shape), ..*filter },
            )
        }));
    }

    /// Calls `found` with the penetration of every shape that `geometry` at `pose` overlaps.
    fn penetrations(
        &self,
        geometry: &Geometry,
        pose: Pose,
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(ShapePenetration),
    );
}
