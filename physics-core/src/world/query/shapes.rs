use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{IShapeQueries, Pose, ShapeCast, ShapeFilter, ShapeId, ShapeKind};

use super::options::Probe;
use super::{Hit, Penetration, QueryScope};
use crate::base::check;
use crate::base::error::{Feature, PhysicsError};
use crate::world::PhysicsManager;
use crate::world::shape::{ColliderShape, ShapeInfo};

/// Queries by shape and by point, for a backend with [`Feature::ShapeQueries`].
///
/// The query shape is any convex one: not a plane, a mesh or a height field. Only its geometry and its offset
/// count. A `pose` may be given as just a position. Meshes and height fields are surfaces: nothing is inside them.
impl PhysicsManager {
    /// The first hit of `shape`, moved from `pose` along `direction` without turning.
    ///
    /// # Errors
    /// If the backend lacks shape queries, the shape is not convex or not valid, the direction is zero, or
    /// `max_distance` is negative.
    pub fn cast_shape<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        direction: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        let (cast, scope) = (self.checked_cast(shape, pose.into(), direction, max_distance)?, filter.into());
        if let Some(sieve) = scope.sieve() {
            return sieve.first(self, scope, None, Probe::Cast(&cast));
        }
        let hit = self.ask(scope, |queries, filter| queries.cast_shape(&cast, filter))?;
        hit.map(|hit| self.to_hit(hit)).transpose()
    }

    /// Whether a cast hits anything.
    ///
    /// # Errors
    /// As [`cast_shape`](Self::cast_shape).
    pub fn cast_shape_any<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        direction: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<bool, PhysicsError> {
        let (cast, scope) = (self.checked_cast(shape, pose.into(), direction, max_distance)?, filter.into());
        if let Some(sieve) = scope.sieve() {
            return Ok(sieve.first(self, scope, None, Probe::Cast(&cast))?.is_some());
        }
        self.ask(scope, |queries, filter| queries.cast_shape_any(&cast, filter))
    }

    /// One hit on every shape that a cast meets, nearest first.
    ///
    /// # Errors
    /// As [`cast_shape`](Self::cast_shape).
    pub fn cast_shape_all<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        direction: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<Hit>, PhysicsError> {
        let mut hits = Vec::new();
        self.cast_shape_all_into(shape, pose, direction, max_distance, filter, &mut hits).map(|()| hits)
    }

    /// As [`cast_shape_all`](Self::cast_shape_all), replacing the contents of `hits`.
    ///
    /// # Errors
    /// As [`cast_shape`](Self::cast_shape).
    pub fn cast_shape_all_into<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        direction: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
        hits: &mut Vec<Hit>,
    ) -> Result<(), PhysicsError> {
        let (cast, scope) = (self.checked_cast(shape, pose.into(), direction, max_distance)?, filter.into());
        if let Some(sieve) = scope.sieve() {
            return sieve.all(self, scope, Probe::Cast(&cast), hits);
        }
        self.ask(scope, |queries, filter| {
            self.collect_hits(hits, |found| queries.cast_shape_all(&cast, filter, found))
        })?
    }

    /// The shapes that `shape` at `pose` overlaps, in order of id.
    ///
    /// # Errors
    /// If the backend lacks shape queries, or the shape is not convex or not valid.
    pub fn overlap_shape<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<ShapeInfo>, PhysicsError> {
        let mut shapes = Vec::new();
        self.overlap_shape_into(shape, pose, filter, &mut shapes).map(|()| shapes)
    }

    /// As [`overlap_shape`](Self::overlap_shape), replacing the contents of `shapes`.
    ///
    /// # Errors
    /// As [`overlap_shape`](Self::overlap_shape).
    pub fn overlap_shape_into<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        filter: impl Into<QueryScope<'a>>,
        shapes: &mut Vec<ShapeInfo>,
    ) -> Result<(), PhysicsError> {
        let pose = self.checked_placement(shape, pose.into())?;
        self.ask(filter.into(), |queries, filter| {
            self.collect_shapes(shapes, &|found| queries.overlap_shape(&shape.geometry, pose, filter, found))
        })?
    }

    /// The shapes that hold `point`, in order of id.
    ///
    /// # Errors
    /// If the backend lacks shape queries.
    pub fn overlap_point<'a>(
        &self,
        point: Vec3,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<ShapeInfo>, PhysicsError> {
        let mut shapes = Vec::new();
        self.overlap_point_into(point, filter, &mut shapes).map(|()| shapes)
    }

    /// As [`overlap_point`](Self::overlap_point), replacing the contents of `shapes`.
    ///
    /// # Errors
    /// If the backend lacks shape queries.
    pub fn overlap_point_into<'a>(
        &self,
        point: Vec3,
        filter: impl Into<QueryScope<'a>>,
        shapes: &mut Vec<ShapeInfo>,
    ) -> Result<(), PhysicsError> {
        let point = check::position("point", point)?;
        self.ask(filter.into(), |queries, filter| {
            self.collect_shapes(shapes, &|found| queries.overlap_point(point, filter, found))
        })?
    }

    /// The nearest point of any shape within `max_distance` metres. The normal points from there to `point`.
    /// A point inside a solid is its own closest point, at distance 0, with the normal +Y.
    ///
    /// # Errors
    /// If the backend lacks shape queries, or `max_distance` is negative.
    pub fn closest_point<'a>(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        let (point, max_distance) = (check::position("point", point)?, check::max_distance(max_distance)?);
        let hit =
            self.ask(filter.into(), |queries, filter| queries.closest_point(point, max_distance, filter))?;
        hit.map(|hit| self.to_hit(hit)).transpose()
    }

    /// The closest point of every shape within a valid `radius` of a valid `point`, nearest first.
    pub(crate) fn closest_point_all(
        &self,
        point: Vec3,
        radius: f32,
        scope: QueryScope<'_>,
    ) -> Result<Vec<Hit>, PhysicsError> {
        self.backend.require(Feature::Shape(ShapeKind::Sphere))?;
        let mut hits = Vec::new();
        self.ask(scope, |queries, filter| {
            self.collect_hits(&mut hits, |found| queries.closest_point_all(point, radius, filter, found))
        })??;
        Ok(hits)
    }

    /// How to get `shape` at `pose` out of each shape that it overlaps, deepest first.
    ///
    /// # Errors
    /// As [`overlap_shape`](Self::overlap_shape).
    pub fn penetrations<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<Penetration>, PhysicsError> {
        let mut penetrations = Vec::new();
        self.penetrations_into(shape, pose, filter, &mut penetrations).map(|()| penetrations)
    }

    /// As [`penetrations`](Self::penetrations), replacing the contents of `penetrations`.
    ///
    /// # Errors
    /// As [`overlap_shape`](Self::overlap_shape).
    pub fn penetrations_into<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        filter: impl Into<QueryScope<'a>>,
        penetrations: &mut Vec<Penetration>,
    ) -> Result<(), PhysicsError> {
        let pose = self.checked_placement(shape, pose.into())?;
        let (mut outcome, scope) = (Ok(()), filter.into());
        self.ask(scope, |queries, filter| {
            penetrations.clear();
            queries.penetrations(
                &shape.geometry,
                pose,
                filter,
                &mut |found| match self.to_penetration(found) {
                    Ok(penetration) => penetrations.push(penetration),
                    Err(error) => outcome = Err(error),
                },
            );
        })?;
        if let Some(sieve) = scope.sieve() {
            sieve.sift(self, scope, (&shape.geometry, pose), penetrations);
        }
        penetrations.total_sort_by(Penetration::deepest_first);
        outcome
    }

    #[inline]
    pub(super) fn ask<R>(
        &self,
        scope: QueryScope<'_>,
        query: impl FnOnce(&dyn IShapeQueries, &ShapeFilter<'_>) -> R,
    ) -> Result<R, PhysicsError> {
        let queries = self.backend.shape_queries()?;
        Ok(scope.run(self, None, |filter| query(queries, filter)))
    }

    fn collect_shapes(
        &self,
        shapes: &mut Vec<ShapeInfo>,
        query: &dyn Fn(&mut Found<'_>),
    ) -> Result<(), PhysicsError> {
        let mut outcome = Ok(());
        shapes.clear();
        query(&mut |shape| match self.world.colliders.info(&self.world.scene, shape) {
            Some(info) => shapes.push(info),
            None => outcome = Err(self.bad_answer(&shape)),
        });
        shapes.total_sort_by_key(|info| info.shape);
        outcome
    }

    fn checked_cast<'s>(
        &self,
        shape: &'s ColliderShape,
        pose: Pose,
        direction: Vec3,
        max_distance: f32,
    ) -> Result<ShapeCast<'s>, PhysicsError> {
        let (pose, direction) =
            (self.checked_placement(shape, pose)?, check::direction("cast direction", direction)?);
        Ok(ShapeCast::new(&shape.geometry, pose, direction, check::max_distance(max_distance)?))
    }

    /// The world pose of a query shape's geometry.
    fn checked_placement(&self, shape: &ColliderShape, pose: Pose) -> Result<Pose, PhysicsError> {
        self.check_query_shape(shape)?;
        placed(shape, pose)
    }

    #[inline]
    pub(super) fn check_query_shape(&self, shape: &ColliderShape) -> Result<(), PhysicsError> {
        let kind = shape.geometry.kind();
        if !kind.is_convex() {
            return Err(PhysicsError::invalid(
                "the query shape",
                format_args!("a {kind}"),
                "convex and bounded",
            ));
        }
        self.backend.require(Feature::Shape(kind))?;
        shape.check_geometry()
    }
}

/// The world pose of the geometry of a query shape that has been checked.
#[inline]
pub(super) fn placed(shape: &ColliderShape, pose: Pose) -> Result<Pose, PhysicsError> {
    let (pose, offset) = (check::pose(pose)?, Pose::new(shape.position, shape.rotation));
    if offset == Pose::IDENTITY { Ok(pose) } else { check::pose(pose * check::pose(offset)?) }
}

type Found<'a> = dyn FnMut(ShapeId) + 'a;
