//! The queries of a [`Past`], each of which is that of the same name on both of its worlds.

use physics_design::Pose;
use physics_design::glam::Vec3;

use super::Past;
use crate::base::error::PhysicsError;
#[cfg(doc)]
use crate::world::PhysicsManager;
use crate::world::query::{Hit, Overlaps, Penetration, QueryFilter, QueryScope, Ray, cast_each};
use crate::world::shape::{ColliderShape, ShapeInfo};

#[allow(clippy::missing_errors_doc)]
impl Past<'_> {
    /// As [`PhysicsManager::raycast`].
    pub fn raycast<'a>(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        self.first(filter.into(), |world, scope| world.raycast(ray, max_distance, scope))
    }

    /// As [`PhysicsManager::raycast_any`].
    pub fn raycast_any<'a>(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<bool, PhysicsError> {
        self.any(filter.into(), |world, scope| world.raycast_any(ray, max_distance, scope))
    }

    /// As [`PhysicsManager::raycast_all`].
    pub fn raycast_all<'a>(
        &self,
        ray: Ray,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<Hit>, PhysicsError> {
        self.all(filter.into(), |world, scope| world.raycast_all(ray, max_distance, scope))
    }

    /// As [`PhysicsManager::raycast_between`].
    pub fn raycast_between<'a>(
        &self,
        from: Vec3,
        to: Vec3,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        self.first(filter.into(), |world, scope| world.raycast_between(from, to, scope))
    }

    /// As [`PhysicsManager::raycast_batch`].
    pub fn raycast_batch(
        &self,
        rays: &[Ray],
        max_distance: f32,
        filter: &QueryFilter,
    ) -> Result<Vec<Option<Hit>>, PhysicsError> {
        let mut hits = Vec::new();
        cast_each(rays, max_distance, &mut hits, |ray| self.raycast(ray, max_distance, filter)).map(|()| hits)
    }

    /// As [`PhysicsManager::cast_shape`].
    pub fn cast_shape<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        direction: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        let pose = pose.into();
        self.first(filter.into(), |world, scope| {
            world.cast_shape(shape, pose, direction, max_distance, scope)
        })
    }

    /// As [`PhysicsManager::cast_shape_any`].
    pub fn cast_shape_any<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        direction: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<bool, PhysicsError> {
        let pose = pose.into();
        self.any(filter.into(), |world, scope| {
            world.cast_shape_any(shape, pose, direction, max_distance, scope)
        })
    }

    /// As [`PhysicsManager::cast_shape_all`].
    pub fn cast_shape_all<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        direction: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<Hit>, PhysicsError> {
        let pose = pose.into();
        self.all(filter.into(), |world, scope| {
            world.cast_shape_all(shape, pose, direction, max_distance, scope)
        })
    }

    /// As [`PhysicsManager::cast_shape_batch`].
    pub fn cast_shape_batch(
        &self,
        shape: &ColliderShape,
        casts: &[(Pose, Vec3)],
        max_distance: f32,
        filter: &QueryFilter,
    ) -> Result<Vec<Option<Hit>>, PhysicsError> {
        // An empty batch checks all that belongs to no entry.
        self.present.cast_shape_batch(shape, &[], max_distance, filter)?;
        let cast = |(index, &(pose, direction)): (usize, &(Pose, Vec3))| {
            self.cast_shape(shape, pose, direction, max_distance, filter)
                .map_err(|cause| cause.in_batch(index))
        };
        casts.iter().enumerate().map(cast).collect()
    }

    /// As [`PhysicsManager::overlap_shape_batch`].
    pub fn overlap_shape_batch(
        &self,
        shape: &ColliderShape,
        poses: &[Pose],
        filter: &QueryFilter,
    ) -> Result<Overlaps, PhysicsError> {
        let mut overlaps = self.present.overlap_shape_batch(shape, &[], filter)?;
        for (index, &pose) in poses.iter().enumerate() {
            overlaps.push(&self.overlap_shape(shape, pose, filter).map_err(|cause| cause.in_batch(index))?);
        }
        Ok(overlaps)
    }

    /// As [`PhysicsManager::overlap_shape`].
    pub fn overlap_shape<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<ShapeInfo>, PhysicsError> {
        let pose = pose.into();
        self.all(filter.into(), |world, scope| world.overlap_shape(shape, pose, scope))
    }

    /// As [`PhysicsManager::overlap_point`].
    pub fn overlap_point<'a>(
        &self,
        point: Vec3,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<ShapeInfo>, PhysicsError> {
        self.all(filter.into(), |world, scope| world.overlap_point(point, scope))
    }

    /// As [`PhysicsManager::closest_point`].
    pub fn closest_point<'a>(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Option<Hit>, PhysicsError> {
        self.first(filter.into(), |world, scope| world.closest_point(point, max_distance, scope))
    }

    /// As [`PhysicsManager::penetrations`].
    pub fn penetrations<'a>(
        &self,
        shape: &ColliderShape,
        pose: impl Into<Pose>,
        filter: impl Into<QueryScope<'a>>,
    ) -> Result<Vec<Penetration>, PhysicsError> {
        let pose = pose.into();
        self.all(filter.into(), |world, scope| world.penetrations(shape, pose, scope))
    }
}
