use bevy_math::{Dir3, Isometry3d, Vec3};

use crate::state::pose;
use crate::{ColliderShape, Hit, Penetration, PhysicsError, PhysicsWorld, ShapeInfo, SpatialFilter};

fn core(shape: &ColliderShape) -> Result<physics_core::ColliderShape, PhysicsError> {
    match &*shape.geometry.cook()?.0 {
        [part] => Ok(shape.dress(part)),
        _ => Err(PhysicsError::NoQueryShape),
    }
}

/// Queries with a convex shape or a point. A hull is built anew for each call, unless it is
/// [shared](ColliderShape::shared).
///
/// Each fails if the shape is not convex or not valid, a number is not finite, or the distance is negative.
#[allow(clippy::missing_errors_doc)]
impl PhysicsWorld {
    /// The first hit of `shape`, moved from `start` along `direction` without turning.
    pub fn cast_shape(
        &self,
        shape: &ColliderShape,
        start: impl Into<Isometry3d>,
        direction: Dir3,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Option<Hit>, PhysicsError> {
        let shape = core(shape)?;
        let hit = self
            .ask(filter, |it, scope| it.cast_shape(&shape, pose(start), *direction, max_distance, scope))?;
        Ok(hit.map(|hit| self.hit(hit)))
    }

    /// Whether a cast hits anything.
    pub fn cast_shape_any(
        &self,
        shape: &ColliderShape,
        start: impl Into<Isometry3d>,
        direction: Dir3,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<bool, PhysicsError> {
        let shape = core(shape)?;
        self.ask(filter, |it, scope| it.cast_shape_any(&shape, pose(start), *direction, max_distance, scope))
    }

    /// One hit on every shape that a cast meets, nearest first.
    pub fn cast_shape_all(
        &self,
        shape: &ColliderShape,
        start: impl Into<Isometry3d>,
        direction: Dir3,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Vec<Hit>, PhysicsError> {
        let shape = core(shape)?;
        Ok(self.hits(self.ask(filter, |it, scope| {
            it.cast_shape_all(&shape, pose(start), *direction, max_distance, scope)
        })?))
    }

    /// The first hit of each cast, found as by [`raycast_batch`](Self::raycast_batch).
    pub fn cast_shape_batch(
        &self,
        shape: &ColliderShape,
        casts: &[(Isometry3d, Dir3)],
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Vec<Option<Hit>>, PhysicsError> {
        let Some(plain) = filter.plain() else {
            return casts
                .iter()
                .map(|&(start, along)| self.cast_shape(shape, start, along, max_distance, filter))
                .collect();
        };
        let casts: Vec<_> = casts.iter().map(|&(start, along)| (pose(start), *along)).collect();
        let hits = self.engine.physics().cast_shape_batch(&core(shape)?, &casts, max_distance, plain)?;
        Ok(hits.into_iter().map(|hit| hit.map(|hit| self.hit(hit))).collect())
    }

    /// The shapes that `shape` overlaps at `place`.
    pub fn overlap_shape(
        &self,
        shape: &ColliderShape,
        place: impl Into<Isometry3d>,
        filter: &SpatialFilter,
    ) -> Result<Vec<ShapeInfo>, PhysicsError> {
        let shape = core(shape)?;
        Ok(self.all_labelled(&self.ask(filter, |it, scope| it.overlap_shape(&shape, pose(place), scope))?))
    }

    /// The same for each of `places`, found as by [`raycast_batch`](Self::raycast_batch).
    pub fn overlap_shape_batch(
        &self,
        shape: &ColliderShape,
        places: &[Isometry3d],
        filter: &SpatialFilter,
    ) -> Result<Vec<Vec<ShapeInfo>>, PhysicsError> {
        let Some(plain) = filter.plain() else {
            return places.iter().map(|&place| self.overlap_shape(shape, place, filter)).collect();
        };
        let poses: Vec<_> = places.iter().copied().map(pose).collect();
        let overlaps = self.engine.physics().overlap_shape_batch(&core(shape)?, &poses, plain)?;
        Ok(overlaps.iter().map(|shapes| self.all_labelled(shapes)).collect())
    }

    /// The shapes that hold `point`.
    pub fn overlap_point(&self, point: Vec3, filter: &SpatialFilter) -> Result<Vec<ShapeInfo>, PhysicsError> {
        Ok(self.all_labelled(&self.ask(filter, |it, scope| it.overlap_point(point, scope))?))
    }

    /// The nearest point of any shape within `max_distance` metres.
    pub fn closest_point(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Option<Hit>, PhysicsError> {
        Ok(self
            .ask(filter, |it, scope| it.closest_point(point, max_distance, scope))?
            .map(|hit| self.hit(hit)))
    }

    /// How to get `shape` at `place` out of each shape that it overlaps, deepest first.
    pub fn penetrations(
        &self,
        shape: &ColliderShape,
        place: impl Into<Isometry3d>,
        filter: &SpatialFilter,
    ) -> Result<Vec<Penetration>, PhysicsError> {
        let shape = core(shape)?;
        let found = self.ask(filter, |it, scope| it.penetrations(&shape, pose(place), scope))?;
        let named = |it: physics_core::Penetration| {
            let ShapeInfo { entity, shape, .. } = self.shape_info(it.entity, it.shape);
            Penetration { entity, shape, depth: it.depth, direction: it.direction, point: it.point }
        };
        Ok(found.into_iter().map(named).collect())
    }
}
