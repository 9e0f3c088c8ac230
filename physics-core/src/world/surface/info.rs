//! What the surface of a live shape is at one point.

use physics_design::glam::Vec3;
use physics_design::{Layers, Material, Pose, ShapeFilter, ShapeId, SurfaceDesc, TriangleId, Velocity};

use crate::base::check;
use crate::base::error::PhysicsError;
use crate::base::limits::MAX_COORDINATE;
use crate::world::collider::ShapeState;
use crate::world::query::Hit;
use crate::world::shape::ShapeInfo;
use crate::world::{PhysicsManager, World};

/// A shape's surface at one point, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfaceInfo {
    /// The shape and its entity, with the shape's own tag and the entity's user data.
    pub shape: ShapeInfo,
    /// The material there: that of the triangle if the shape has a material table, and else the shape's.
    pub material: Material,
    /// The tag there, chosen in the same way.
    pub tag: u64,
    /// How the surface moves there over the shape. The motion of the collider itself is not in it.
    pub velocity: Velocity,
    /// The unit direction in which others pass through, if the shape is one-way.
    pub one_way: Option<Vec3>,
}

impl PhysicsManager {
    /// The surface that a query or a wheel has hit, with its tag and its entity's user data.
    ///
    /// ```
    /// # use physics_core::prelude::*;
    /// # fn shoot(engine: &Engine, ray: Ray) -> Result<(), PhysicsError> {
    /// if let Some(hit) = engine.physics().raycast(ray, 100.0, &QueryFilter::default())? {
    ///     let surface = engine.physics().surface_of(&hit)?;
    ///     println!("sound {} on object {}", surface.tag, surface.shape.user_data);
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the shape has been removed since.
    pub fn surface_of(&self, hit: &Hit) -> Result<SurfaceInfo, PhysicsError> {
        self.surface_at(hit.shape, hit.triangle, hit.point)
    }

    /// The surface of `shape` at a world `point`, such as that of an impact, a contact or a character's ground. Without
    /// a `triangle`, a material table is read at the one nearest to the point, provided that the shape is on a layer.
    ///
    /// # Errors
    /// If the shape is stale, or the point is not finite.
    pub fn surface_at(
        &self,
        shape: ShapeId,
        triangle: Option<TriangleId>,
        point: Vec3,
    ) -> Result<SurfaceInfo, PhysicsError> {
        let &ShapeState { ref definition, entity, .. } = self.colliders().checked_shape(shape)?;
        let (point, tag) = (check::finite("point", point)?, definition.tag);
        let mut info = SurfaceInfo {
            shape: ShapeInfo { entity, shape, user_data: self.scene().user_data(entity), tag },
            material: definition.material,
            tag,
            velocity: Velocity::ZERO,
            one_way: None,
        };
        let Some((surface, pose)) = self.world.placed_surface(shape) else { return Ok(info) };
        info.velocity = surface.velocity_at(pose, point);
        info.one_way = surface.one_way.map(|direction| pose.rotation * direction);
        if let Some(table) = &surface.materials
            && let Some(triangle) = triangle.or_else(|| self.nearest_triangle(shape, point))
            && let Some(entry) = table.get(&definition.geometry, triangle)
        {
            (info.material, info.tag) = (entry.material, entry.tag);
        }
        Ok(info)
    }

    fn nearest_triangle(&self, shape: ShapeId, point: Vec3) -> Option<TriangleId> {
        let (queries, is_it) = (self.backend().shape_queries().ok()?, |other| other == shape);
        let mut filter = ShapeFilter::new(Layers::ALL);
        filter.triggers = true;
        filter.predicate = Some(&is_it);
        let point = check::clamped(point, MAX_COORDINATE);
        // An endless search visits every shape that is nearer, so the usual case comes first.
        [0.1, f32::INFINITY]
            .into_iter()
            .find_map(|reach| queries.closest_point(point, reach, &filter))?
            .triangle
    }
}

impl World {
    /// How the surface of any shape moves over it at a world point. Zero for a stale shape.
    #[inline]
    pub(crate) fn surface_velocity(&self, shape: ShapeId, point: Vec3) -> Velocity {
        self.placed_surface(shape).map_or(Velocity::ZERO, |(surface, pose)| surface.velocity_at(pose, point))
    }

    /// The direction of any shape in world space, if it is one-way.
    #[inline]
    pub(crate) fn one_way(&self, shape: ShapeId) -> Option<Vec3> {
        let (surface, pose) = self.placed_surface(shape)?;
        Some(pose.rotation * surface.one_way?)
    }

    /// A shape's surface, and the world pose of the frame that it is in.
    #[inline]
    pub(crate) fn placed_surface(&self, shape: ShapeId) -> Option<(SurfaceDesc, Pose)> {
        let ShapeState { definition, entity, .. } = self.colliders.get_shape(shape)?;
        definition.surface.get()?;
        let world = self.scene.world(*entity);
        Some((definition.mirrored_surface(world.scale)?, world.pose() * definition.scaled(world.scale)?.1))
    }
}
