//! One trigger shape of a volume, where it is now.

use physics_design::glam::{Mat3, Vec3};
use physics_design::{Aabb, CollisionFilter, Geometry, Layers, Pose, RayCast, ShapeId, Velocity};

use super::state::Volume;
use crate::base::entity::Entity;
use crate::base::limits::MAX_COORDINATE;
use crate::world::PhysicsManager;
use crate::world::scene::Transform;
use crate::world::shape::ColliderShape;

/// A box is level if the cosine of its tilt is above this.
const LEVEL: f32 = 1.0 - 1e-6;

pub(super) struct Region<'a> {
    pub(super) entity: Entity,
    pub(super) volume: &'a Volume,
    /// The entity's world transform.
    pub(super) frame: Transform,
    pub(super) shape: ShapeId,
    pub(super) geometry: Geometry,
    /// In the world, and on the entity.
    pub(super) pose: Pose,
    pub(super) offset: Pose,
    axes: Mat3,
    pub(super) filter: CollisionFilter,
    /// Around the shape and its waves.
    pub(super) bounds: Aabb,
    /// Of its water at the entity's origin, with the current.
    pub(super) flow: Velocity,
}

/// Where a vertical line leaves a region at its top.
#[derive(Clone, Copy, Debug)]
pub(super) struct Top {
    /// Above the point that was asked about, in metres.
    pub(super) height: f32,
    pub(super) normal: Vec3,
}

/// Whether a volume can fill the shape.
pub(super) fn can_be_filled(shape: &ColliderShape) -> bool {
    shape.is_trigger && (shape.geometry.kind().is_convex() || shape.geometry == Geometry::Plane)
}

impl<'a> Region<'a> {
    /// `None` if the shape is no part of the volume, or is switched off.
    pub(super) fn new(physics: &PhysicsManager, volume: &'a Volume, shape: ShapeId) -> Option<Self> {
        let (scene, colliders) = (physics.scene(), physics.colliders());
        let record = colliders.shape(shape);
        let (entity, definition) = (record.entity, &record.definition);
        // A search of the backend would not find a shape that is on no layer.
        if !record.in_backend || !can_be_filled(definition) || definition.filter.layers == Layers::NONE {
            return None;
        }
        let frame = *scene.world(entity);
        let (geometry, offset) = definition.scaled(frame.scale)?;
        let pose = frame.pose() * offset;
        let everywhere = Aabb::around(Vec3::ZERO, Vec3::splat(4.0 * MAX_COORDINATE));
        let mut bounds = geometry.local_bounds().map_or(everywhere, |bounds| bounds.transformed(pose));
        let mut flow = Velocity::ZERO;
        if let Some(pool) = &volume.pool {
            bounds = Aabb { min: bounds.min - pool.wave_height, max: bounds.max + pool.wave_height };
            flow = colliders.velocity_at(scene, entity, frame.position);
            flow.linear += frame.rotation * pool.water.current;
        }
        let (axes, filter) = (Mat3::from_quat(pose.rotation), colliders.effective_filter(definition));
        Some(Self { entity, volume, frame, shape, geometry, pose, offset, axes, filter, bounds, flow })
    }

    #[inline]
    pub(super) fn is_within(&self, reach: f32, point: Vec3) -> bool {
        self.bounds.intersects(Aabb::around(point, Vec3::splat(reach)))
    }

    #[inline]
    pub(super) fn contains(&self, point: Vec3) -> bool {
        self.is_within(0.0, point)
            && self.geometry.ray_distance(self.pose, &RayCast::new(point, Vec3::Y, 0.0)).is_some()
    }

    /// The top over `point` if that is inside, or else the top that is at most `reach` metres below it.
    #[inline]
    pub(super) fn top(&self, point: Vec3, up: Vec3, reach: f32) -> Option<Top> {
        let normal = self.axes.y_axis;
        let (local, upright) = (self.axes.mul_transpose_vec3(point - self.pose.position), normal.dot(up));
        let height = match self.geometry {
            Geometry::Plane if upright > 0.01 => -local.y / upright,
            Geometry::Cuboid { half_extents: half } if upright > LEVEL => {
                (local.x.abs() <= half.x && local.z.abs() <= half.z && local.y >= -half.y).then_some(())?;
                half.y - local.y
            }
            _ => return self.top_by_rays(point, up, reach),
        };
        (height >= -reach).then_some(Top { height, normal })
    }

    fn top_by_rays(&self, point: Vec3, up: Vec3, reach: f32) -> Option<Top> {
        let cast = |lift: f32, length: f32| {
            self.geometry.raycast_solid(self.pose, &RayCast::new(point + up * lift, -up, length))
        };
        let (mut lift, mut hit) = (0.0, cast(0.0, reach)?);
        // From inside, it starts no higher than it must, since a far start would round the answer.
        while hit.distance == 0.0 && lift < MAX_COORDINATE {
            lift = 8.0 * lift + 1.0;
            let Some(higher) = cast(lift, 2.0 * lift) else { return Some(Top { height: 0.0, normal: up }) };
            hit = higher;
        }
        Some(Top { height: lift - hit.distance, normal: hit.normal })
    }
}
