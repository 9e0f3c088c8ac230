//! The checks on a shape's definition.

use physics_design::Material;
use physics_design::exhaustive::GeometryView;
use physics_design::glam::Vec3;

use super::ColliderShape;
use crate::base::check;
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::{MAX_MASS, MAX_SIZE};
use crate::base::shown::Shown;

/// Far beyond any real surface, and small enough that products stay finite.
const MAX_FRICTION: f32 = 1e6;

impl ColliderShape {
    /// The same shape with a unit rotation, if all of it is valid.
    pub(crate) fn checked(mut self) -> Result<Self> {
        self.check_geometry()?;
        check::position("shape position", self.position)?;
        self.rotation = check::rotation("shape rotation", self.rotation)?;
        check::in_range("density", self.density, 0.0..=MAX_MASS)?;
        check_material(self.material)?;
        Ok(self)
    }

    /// Errors show full sizes, as the constructors take them.
    pub(crate) fn check_geometry(&self) -> Result {
        match self.geometry.view() {
            GeometryView::Sphere { radius } => {
                check::size("sphere radius", radius)?;
            }
            GeometryView::Cuboid { half_extents } => {
                for half in half_extents.to_array() {
                    check::size("cuboid size", 2.0 * half)?;
                }
            }
            GeometryView::Capsule { radius, half_segment } => {
                check::size("capsule radius", radius)?;
                check::in_range("capsule segment_length", 2.0 * half_segment, 0.0..=MAX_SIZE)?;
            }
            GeometryView::Cylinder { radius, half_height } => {
                check::size("cylinder radius", radius)?;
                check::size("cylinder height", 2.0 * half_height)?;
            }
            GeometryView::Cone { radius, half_height } => {
                check::size("cone radius", radius)?;
                check::size("cone height", 2.0 * half_height)?;
            }
            GeometryView::ConvexHull { scale, .. }
            | GeometryView::TriangleMesh { scale, .. }
            | GeometryView::HeightField { scale, .. }
            | GeometryView::Voxels { scale, .. } => {
                check::scale("geometry scale", scale)?;
                if scale.cmpeq(Vec3::ZERO).any() {
                    return Err(PhysicsError::invalid(
                        "geometry scale",
                        Shown(scale),
                        "other than zero on each axis",
                    ));
                }
            }
            GeometryView::Plane => {}
        }
        Ok(())
    }
}

pub(crate) fn check_material(material: Material) -> Result<Material> {
    check::in_range("dynamic_friction", material.dynamic_friction, 0.0..=MAX_FRICTION)?;
    check::in_range("static_friction", material.static_friction, 0.0..=MAX_FRICTION)?;
    check::in_range("restitution", material.restitution, 0.0..=1.0)?;
    check::in_range("rolling_resistance", material.rolling_resistance, 0.0..=1.0)?;
    Ok(material)
}
