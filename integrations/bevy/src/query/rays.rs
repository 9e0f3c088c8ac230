use bevy_ecs::prelude::*;
use bevy_math::{Isometry3d, Vec3};
use bevy_shape::Ray3d;
use physics_core::Ray;

use crate::state::pose;
use crate::{Hit, PhysicsError, PhysicsWorld, SpatialFilter};

fn core(ray: Ray3d) -> Ray {
    Ray::new(ray.origin, *ray.direction)
}

/// Rays. Distances are in metres, and the greatest may be infinite. A ray that starts inside a solid hits it at once.
///
/// Each fails if a number is not finite, or the distance is negative.
#[allow(clippy::missing_errors_doc)]
impl PhysicsWorld {
    /// The closest hit of a ray.
    pub fn raycast(
        &self,
        ray: Ray3d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Option<Hit>, PhysicsError> {
        Ok(self.ask(filter, |it, scope| it.raycast(core(ray), max_distance, scope))?.map(|hit| self.hit(hit)))
    }

    /// Whether a ray hits anything, which is faster to find than what it hits first.
    pub fn raycast_any(
        &self,
        ray: Ray3d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<bool, PhysicsError> {
        self.ask(filter, |it, scope| it.raycast_any(core(ray), max_distance, scope))
    }

    /// One hit on every shape that a ray meets, nearest first.
    pub fn raycast_all(
        &self,
        ray: Ray3d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Vec<Hit>, PhysicsError> {
        Ok(self.hits(self.ask(filter, |it, scope| it.raycast_all(core(ray), max_distance, scope))?))
    }

    /// The closest hit on the straight line between two points, which must differ.
    pub fn raycast_between(
        &self,
        from: Vec3,
        to: Vec3,
        filter: &SpatialFilter,
    ) -> Result<Option<Hit>, PhysicsError> {
        Ok(self.ask(filter, |it, scope| it.raycast_between(from, to, scope))?.map(|hit| self.hit(hit)))
    }

    /// The closest hit on one collider, as if that were at `place`: for lag compensation.
    pub fn raycast_entity(
        &self,
        entity: Entity,
        place: impl Into<Isometry3d>,
        ray: Ray3d,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Option<Hit>, PhysicsError> {
        let body = self.body(entity)?;
        let hit = self
            .ask(filter, |it, scope| it.raycast_entity(body, pose(place), core(ray), max_distance, scope))?;
        Ok(hit.map(|hit| self.hit(hit)))
    }

    /// The closest hit of each ray, in their order. Rays that run close together share a search, unless the filter skips
    /// entities or has a predicate.
    pub fn raycast_batch(
        &self,
        rays: &[Ray3d],
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Vec<Option<Hit>>, PhysicsError> {
        let Some(plain) = filter.plain() else {
            return rays.iter().map(|&ray| self.raycast(ray, max_distance, filter)).collect();
        };
        let rays: Vec<_> = rays.iter().copied().map(core).collect();
        let hits = self.engine.physics().raycast_batch(&rays, max_distance, plain)?;
        Ok(hits.into_iter().map(|hit| hit.map(|hit| self.hit(hit))).collect())
    }
}
