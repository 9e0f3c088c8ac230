//! Moves a shape from its node's frame to that of the collider that owns it.
//!
//! A shape has an offset and a rotation but no scale, and the engine applies the owner's scale by rule 6. So the
//! shape's sizes take whatever that leaves of the node's own world scale.

use physics_design::exhaustive::GeometryView;

use super::implicit::UPSIDE_DOWN;
use crate::glam::{DAffine3, Vec3};
use crate::gltf::budget::Budget;
use crate::gltf::error::Result;
use crate::gltf::tree::affine;
use crate::{ColliderShape, Geometry, MeshError, PhysicsError, Transform};

/// Whether dropping shear has moved a frame by more than rounding does.
pub(crate) fn is_sheared(kept: Transform, exact: DAffine3) -> bool {
    let kept = affine(kept);
    let is_bent = |axis| {
        let (kept, exact) = (kept.matrix3.col(axis), exact.matrix3.col(axis));
        kept.distance(exact) > 1e-3 * exact.length()
    };
    (0..3).any(is_bent)
        || kept.translation.distance(exact.translation) > 1e-3 + 1e-5 * exact.translation.length()
}

/// Where a node lies on its owner.
pub(crate) struct Placement {
    /// The owner's world transform.
    pub(crate) owner: Transform,
    /// The node in the owner's frame.
    pub(crate) relative: Transform,
    /// The node in the world, as a renderer has it.
    pub(crate) exact: DAffine3,
}

impl Placement {
    pub(crate) fn world(&self) -> Transform {
        self.owner * self.relative
    }

    /// The scale that the shape should have, and the one that the engine gives it.
    fn scales(&self) -> (Vec3, Vec3) {
        if self.owner.scale.cmpeq(Vec3::ZERO).any() {
            return (self.relative.scale, Vec3::ONE);
        }
        (self.world().scale, (self.owner * Transform::from(self.relative.pose())).scale)
    }

    /// Whether the shape is round across axes that the node stretches unevenly.
    pub(crate) fn squashes(&self, shape: &ColliderShape) -> bool {
        let size = self.scales().0.abs();
        let (least, most) = match shape.geometry.view() {
            GeometryView::Sphere { .. } => (size.min_element(), size.max_element()),
            GeometryView::Capsule { .. } | GeometryView::Cylinder { .. } | GeometryView::Cone { .. } => {
                (size.x.min(size.z), size.x.max(size.z))
            }
            GeometryView::Cuboid { .. }
            | GeometryView::Plane
            | GeometryView::ConvexHull { .. }
            | GeometryView::TriangleMesh { .. }
            | GeometryView::HeightField { .. }
            | GeometryView::Voxels { .. } => return false,
        };
        least < 0.99 * most
    }

    pub(crate) fn place(&self, mut shape: ColliderShape, is_implicit: bool) -> ColliderShape {
        let (wanted, given) = self.scales();
        let wanted = if is_implicit { wanted.abs() } else { wanted };
        let factor = (wanted / given).abs();
        let across = wanted.x.max(wanted.z) / given.x.abs().max(given.z.abs());
        shape.geometry = match shape.geometry.view() {
            GeometryView::Sphere { radius } => {
                Geometry::Sphere { radius: radius * (wanted.max_element() / given.abs().max_element()) }
            }
            GeometryView::Cuboid { half_extents } => Geometry::Cuboid { half_extents: half_extents * factor },
            GeometryView::Capsule { radius, half_segment } => {
                Geometry::Capsule { radius: radius * across, half_segment: half_segment * factor.y }
            }
            GeometryView::Cylinder { radius, half_height } => {
                Geometry::Cylinder { radius: radius * across, half_height: half_height * factor.y }
            }
            GeometryView::Cone { radius, half_height } => {
                Geometry::Cone { radius: radius * across, half_height: half_height * factor.y }
            }
            GeometryView::ConvexHull { hull, scale } => {
                Geometry::ConvexHull { hull: hull.clone(), scale: scale * (wanted / given) }
            }
            GeometryView::TriangleMesh { mesh, scale } => {
                Geometry::TriangleMesh { mesh: mesh.clone(), scale: scale * (wanted / given) }
            }
            // A plane has no size, and glTF has no height fields or voxels.
            GeometryView::Plane | GeometryView::HeightField { .. } | GeometryView::Voxels { .. } => {
                shape.geometry.clone()
            }
        };
        // The engine turns these over under a negative scale, and the format does not.
        if given.y < 0.0 && matches!(shape.geometry, Geometry::Cone { .. } | Geometry::Plane) {
            shape.rotation *= UPSIDE_DOWN;
        }
        let rotation = self.relative.rotation * shape.rotation;
        shape.with_position(self.relative.position).with_rotation(rotation)
    }

    /// A copy of a mesh or hull with the node's whole transform, shear included, in its vertices.
    pub(crate) fn bake(&self, shape: &ColliderShape, budget: &mut Budget) -> Result<Option<ColliderShape>> {
        let frame = affine(self.owner).inverse() * self.exact;
        let mut moved = |vertices: &[Vec3], triangles: usize| -> Result<Vec<Vec3>> {
            budget.vertices.spend(vertices.len() as u64)?;
            budget.triangles.spend(triangles as u64)?;
            Ok(vertices.iter().map(|vertex| frame.transform_point3(vertex.as_dvec3()).as_vec3()).collect())
        };
        if !frame.is_finite() {
            return Ok(None);
        }
        Ok(match shape.geometry.view() {
            GeometryView::TriangleMesh { mesh, .. } => {
                let vertices = moved(mesh.vertices(), mesh.indices().len())?;
                match ColliderShape::triangle_mesh(vertices, mesh.indices().to_vec()) {
                    Err(PhysicsError::Mesh(MeshError::NoTriangles { .. })) => None,
                    baked => Some(baked?),
                }
            }
            // Shear can press a thin hull flat.
            GeometryView::ConvexHull { hull, .. } => {
                ColliderShape::convex_hull(moved(hull.vertices(), 0)?).ok()
            }
            GeometryView::Sphere { .. }
            | GeometryView::Cuboid { .. }
            | GeometryView::Capsule { .. }
            | GeometryView::Cylinder { .. }
            | GeometryView::Cone { .. }
            | GeometryView::Plane
            | GeometryView::HeightField { .. }
            | GeometryView::Voxels { .. } => None,
        })
    }
}
