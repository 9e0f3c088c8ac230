use std::sync::Arc;

use crate::{CollisionFilter, Geometry, Material, Pose, ShapeId, SurfaceDesc};

/// A shape as it enters a world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeDesc {
    /// Its form, already scaled.
    pub geometry: Geometry,
    /// Where it is on its collider: its world pose is `collider_pose * local_pose`.
    pub local_pose: Pose,
    /// Whether it only detects overlaps, and never collides.
    pub is_trigger: bool,
    /// Which shapes it meets. The engine's layer matrix is already folded into the mask.
    pub filter: CollisionFilter,
    /// Its surface.
    pub material: Material,
    /// What else its surface does, if anything.
    pub surface: Option<Arc<SurfaceDesc>>,
}

impl ShapeDesc {
    /// A solid shape at its collider's origin, with the default filter and material.
    #[inline]
    #[must_use]
    pub fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            local_pose: Pose::IDENTITY,
            is_trigger: false,
            filter: CollisionFilter::default(),
            material: Material::default(),
            surface: None,
        }
    }
}

/// A world's shapes, by id. Each setter replaces one field of the shape's [`ShapeDesc`].
pub trait IColliderShape: Send + Sync {
    /// Moves the shape on its collider.
    fn set_local_pose(&mut self, shape: ShapeId, pose: Pose);

    /// Replaces the shape's form, possibly by one of another kind.
    ///
    /// A patch of a height field comes this way too, and [`difference`](crate::HeightField::difference) finds it.
    /// So does an edit of voxels, for [`for_each_difference`](crate::Voxels::for_each_difference).
    fn set_geometry(&mut self, shape: ShapeId, geometry: &Geometry);

    /// Makes the shape a trigger or a solid.
    fn set_trigger(&mut self, shape: ShapeId, is_trigger: bool);

    /// Changes which shapes it meets.
    fn set_filter(&mut self, shape: ShapeId, filter: CollisionFilter);

    /// Changes its surface, which only matters to a backend with dynamics.
    fn set_material(&mut self, _shape: ShapeId, _material: Material) {}

    /// Changes what else its surface does. That too only matters to a backend with dynamics, which wakes what touches it.
    fn set_surface(&mut self, _shape: ShapeId, _surface: Option<&Arc<SurfaceDesc>>) {}
}
