//! How high things are over one height field.

use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{Geometry, HeightField, Pose, ShapeId, TriangleId};

use crate::features::volume::gravity_around;
use crate::world::PhysicsManager;
use crate::world::query::QueryFilter;
use crate::world::shape::{ColliderShape, ShapeInfo};

/// A solid height field as it is in the world at one moment.
pub(super) struct Ground {
    pub(super) shape: ShapeId,
    field: Arc<HeightField>,
    pub(super) scale: Vec3,
    pub(super) pose: Pose,
    /// The field's Y axis or its opposite, whichever is against gravity.
    pub(super) up: Vec3,
}

impl Ground {
    /// `None` if nothing can rest on the shape.
    pub(super) fn of(physics: &PhysicsManager, shape: ShapeId) -> Option<Self> {
        physics.colliders().get_shape(shape).filter(|it| it.in_backend && !it.definition.is_trigger)?;
        let (Geometry::HeightField { field, scale }, pose) = physics.shape(shape).ok()?.world_geometry()?
        else {
            return None;
        };
        let (axis, gravity) = (pose.rotation * Vec3::Y, gravity_around(physics, pose.position));
        Some(Self { shape, field, scale, pose, up: if axis.dot(gravity) > 0.0 { -axis } else { axis } })
    }

    /// The metres by which `point` is above the surface; `None` over a hole or beside the field.
    pub(super) fn clearance(&self, point: Vec3) -> Option<f32> {
        let local = self.pose.inverse_transform_point(point) / self.scale;
        let cell = |at: f32, samples: usize| {
            let along = (at + 0.5) * (samples - 1) as f32;
            let cell = (along as usize).min(samples - 2);
            (at.abs() <= 0.5).then_some((cell, along - cell as f32))
        };
        let ((column, x), (row, z)) =
            cell(local.x, self.field.columns()).zip(cell(local.z, self.field.rows()))?;
        let is_second = x + z > 1.0;
        let id = 2 * (row * (self.field.columns() - 1) + column) + usize::from(is_second);
        let weights = if is_second { [1.0 - x, x + z - 1.0, 1.0 - z] } else { [1.0 - x - z, z, x] };
        let height =
            Vec3::from(self.field.triangle(TriangleId(id as u32))?.map(|it| it.y)).dot(weights.into());
        Some((self.pose.rotation * Vec3::Y).dot(self.up) * (local.y - height) * self.scale.y)
    }

    /// How far a convex shape must go up to be on top of the field as the backend has it, if at most `reach` metres.
    pub(super) fn depth_of(
        &self,
        physics: &PhysicsManager,
        shape: &ColliderShape,
        pose: Pose,
        reach: f32,
    ) -> f32 {
        let (above, filter) =
            (Pose::new(pose.position + self.up * reach, pose.rotation), QueryFilter::default());
        let is_ground = |other: ShapeInfo| other.shape == self.shape;
        let hit = physics.cast_shape(shape, above, -self.up, reach, filter.and(&is_ground));
        hit.ok().flatten().map_or(0.0, |hit| reach - hit.distance)
    }
}
