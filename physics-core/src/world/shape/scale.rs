//! Bakes an entity's world scale into a shape (rule 6).

use physics_design::exhaustive::GeometryView;
use physics_design::glam::{Quat, Vec3};
use physics_design::{Geometry, Pose};

use super::ColliderShape;
use crate::base::check;
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::{MAX_SIZE, MIN_SIZE};
use crate::world::scene::Transform;

/// Below this factor, dividing by the scale of shared data could overflow.
const MIN_FACTOR: f32 = 1e-9;

impl ColliderShape {
    /// The shape that looks on an entity as this one would on a child of it with `transform`, or `None` if that scales
    /// it to nothing. With it, the parts of a model become the shapes of one body.
    ///
    /// # Errors
    /// If the shape or the transform is not valid.
    pub fn transformed(&self, transform: Transform) -> Result<Option<Self>, PhysicsError> {
        let (shape, transform) = (self.clone().checked()?, transform.checked()?);
        Ok(shape.scaled(transform.scale).map(|(geometry, pose)| {
            let Pose { position, rotation } = transform.pose() * pose;
            Self { geometry, position, rotation, ..shape }
        }))
    }

    /// The geometry and its pose on the collider under `scale`, or `None` if that switches the shape off.
    pub(crate) fn scaled(&self, scale: Vec3) -> Option<(Geometry, Pose)> {
        let mut placed = Transform::from_position(self.position).with_rotation(self.rotation);
        if scale != Vec3::ONE {
            placed = Transform::IDENTITY.with_scale(scale) * placed;
        }
        let geometry = scale_geometry(&self.geometry, placed.scale)?;
        // A cone or a plane has no scale to mirror it by, so it is turned over instead.
        if placed.scale.y < 0.0 && matches!(geometry, Geometry::Cone { .. } | Geometry::Plane) {
            placed.rotation *= Quat::from_xyzw(1.0, 0.0, 0.0, 0.0);
        }
        Some((geometry, placed.pose()))
    }

    /// Refuses a scale that takes the shape beyond the limits.
    pub(crate) fn check_scale(&self, scale: Vec3) -> Result {
        let Some((geometry, pose)) = self.scaled(scale) else { return Ok(()) };
        check::position("the scaled shape's offset", pose.position)?;
        if let Some(bounds) = geometry.local_bounds() {
            check::within(
                "the scaled shape's reach",
                bounds.min.abs().max(bounds.max.abs()),
                1.5 * MAX_SIZE,
            )?;
        }
        Ok(())
    }
}

fn scale_geometry(geometry: &Geometry, factor: Vec3) -> Option<Geometry> {
    let size = factor.abs();
    if size.min_element() == 0.0 {
        return None;
    }
    let across = size.x.max(size.z);
    let scaled = match geometry.view() {
        GeometryView::Sphere { radius } => Geometry::Sphere { radius: radius * size.max_element() },
        GeometryView::Cuboid { half_extents } => Geometry::Cuboid { half_extents: half_extents * size },
        GeometryView::Capsule { radius, half_segment } => {
            Geometry::Capsule { radius: radius * across, half_segment: half_segment * size.y }
        }
        GeometryView::Cylinder { radius, half_height } => {
            Geometry::Cylinder { radius: radius * across, half_height: half_height * size.y }
        }
        GeometryView::Cone { radius, half_height } => {
            Geometry::Cone { radius: radius * across, half_height: half_height * size.y }
        }
        GeometryView::Plane => Geometry::Plane,
        GeometryView::ConvexHull { hull, scale } => {
            Geometry::ConvexHull { hull: hull.clone(), scale: scale * factor }
        }
        GeometryView::TriangleMesh { mesh, scale } => {
            Geometry::TriangleMesh { mesh: mesh.clone(), scale: scale * factor }
        }
        GeometryView::HeightField { field, scale } => {
            Geometry::HeightField { field: field.clone(), scale: scale * factor }
        }
        GeometryView::Voxels { voxels, scale } => {
            Geometry::Voxels { voxels: voxels.clone(), scale: scale * factor }
        }
    };
    let smallest = match scaled.view() {
        GeometryView::Sphere { radius } | GeometryView::Capsule { radius, .. } => radius,
        GeometryView::Cuboid { half_extents } => 2.0 * half_extents.min_element(),
        GeometryView::Cylinder { radius, half_height } | GeometryView::Cone { radius, half_height } => {
            radius.min(2.0 * half_height)
        }
        GeometryView::Plane => MIN_SIZE,
        GeometryView::ConvexHull { scale, .. }
        | GeometryView::TriangleMesh { scale, .. }
        | GeometryView::HeightField { scale, .. }
        | GeometryView::Voxels { scale, .. } => {
            if scale.abs().min_element() < MIN_FACTOR {
                return None;
            }
            // A mesh may be flat, so its longest side decides.
            2.0 * scaled.local_bounds()?.half_extents().max_element()
        }
    };
    (smallest >= MIN_SIZE).then_some(scaled)
}
