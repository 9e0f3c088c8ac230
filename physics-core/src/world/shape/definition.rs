use std::ops::Range;
use std::sync::Arc;

use physics_design::glam::{Quat, Vec3};
use physics_design::{CollisionFilter, Geometry, HeightField, Material, TriangleMesh, Voxels};

use super::hull;
use crate::base::error::PhysicsError;
use crate::world::surface::Extras;

/// One shape of a [`Collider`](crate::Collider), or the shape of a query. Lengths are in metres.
///
/// It is plain data, checked when the engine receives it. A clone shares its mesh, and the backend's tree of
/// that mesh, with the original.
///
/// ```
/// use physics_core::prelude::*;
///
/// let head = ColliderShape::sphere(0.15).with_position(Vec3::Y * 1.7).with_tag(1);
/// let doorway = ColliderShape::cuboid(Vec3::new(1.0, 2.0, 0.2)).with_trigger(true);
/// assert!(doorway.is_trigger && !head.is_trigger);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderShape {
    /// Its form, before the entity's scale.
    pub geometry: Geometry,
    /// Its offset in the entity's frame.
    pub position: Vec3,
    /// Its rotation in the entity's frame.
    pub rotation: Quat,
    /// Whether it only raises trigger events. A trigger never collides, and weighs nothing.
    pub is_trigger: bool,
    /// Which shapes it meets.
    pub filter: CollisionFilter,
    /// Its friction and restitution.
    pub material: Material,
    /// In kg/m³, 0 or more. The default is 1,000.
    pub density: f32,
    /// A number of the game's own, which events and queries repeat.
    pub tag: u64,
    pub(crate) surface: Extras,
}

impl ColliderShape {
    /// A solid shape of any geometry, with default properties.
    #[must_use]
    pub fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            is_trigger: false,
            filter: CollisionFilter::default(),
            material: Material::default(),
            density: 1000.0,
            tag: 0,
            surface: Extras::NONE,
        }
    }

    /// A ball. It scales by the largest component of the entity's scale.
    #[must_use]
    pub fn sphere(radius: f32) -> Self {
        Self::new(Geometry::Sphere { radius })
    }

    /// A box of this full `size`.
    #[must_use]
    pub fn cuboid(size: Vec3) -> Self {
        Self::new(Geometry::Cuboid { half_extents: size * 0.5 })
    }

    /// A capsule along Y. `segment_length` lies between the centres of its caps, and may be 0.
    ///
    /// Like a cylinder and a cone, it scales its length by Y, and its radius by the larger of X and Z.
    #[must_use]
    pub fn capsule(radius: f32, segment_length: f32) -> Self {
        Self::new(Geometry::Capsule { radius, half_segment: segment_length * 0.5 })
    }

    /// A cylinder along Y.
    #[must_use]
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::new(Geometry::Cylinder { radius, half_height: height * 0.5 })
    }

    /// A cone that points along +Y, with its origin at half its height.
    #[must_use]
    pub fn cone(radius: f32, height: f32) -> Self {
        Self::new(Geometry::Cone { radius, half_height: height * 0.5 })
    }

    /// Endless ground: solid at and below y = 0.
    #[must_use]
    pub fn plane() -> Self {
        Self::new(Geometry::Plane)
    }

    /// The smallest convex solid around `points`.
    ///
    /// # Errors
    /// [`PhysicsError::Mesh`] if a point is not finite, or all lie in one plane.
    pub fn convex_hull(points: impl AsRef<[Vec3]>) -> Result<Self, PhysicsError> {
        let hull = Arc::new(hull::build(points.as_ref())?);
        Ok(Self::new(Geometry::ConvexHull { hull, scale: Vec3::ONE }))
    }

    /// Two-sided triangles with nothing inside, three `indices` into `vertices` each. Degenerate triangles are
    /// skipped.
    ///
    /// # Errors
    /// [`PhysicsError::Mesh`] if a vertex is not finite, an index is out of range, or no triangle has an area.
    pub fn triangle_mesh(vertices: Vec<Vec3>, indices: Vec<[u32; 3]>) -> Result<Self, PhysicsError> {
        let mesh = Arc::new(TriangleMesh::new(vertices, indices)?);
        Ok(Self::new(Geometry::TriangleMesh { mesh, scale: Vec3::ONE }))
    }

    /// Terrain of `columns` samples along X by `rows` along Z, centred on the origin. The sample at (`x`, `z`) is
    /// `heights[z * columns + x]`. `size` is the full extent in X and Z, and the factor on heights in Y.
    ///
    /// # Errors
    /// [`PhysicsError::Mesh`] if the heights do not fill a grid of at least 2 by 2, or one is not finite;
    /// [`PhysicsError::InvalidValue`] if a component of `size` is not positive.
    pub fn height_field(
        columns: usize,
        rows: usize,
        heights: Vec<f32>,
        size: Vec3,
    ) -> Result<Self, PhysicsError> {
        for component in size.to_array() {
            crate::base::check::size("height field size", component)?;
        }
        let field = Arc::new(HeightField::new(columns, rows, heights)?);
        Ok(Self::new(Geometry::HeightField { field, scale: size }))
    }

    /// The same height field, in which each cell in `columns` and `rows` is a hole or not as `holes` says, row by
    /// row. A hole has no triangles. There is one column and one row less of cells than of samples.
    ///
    /// # Errors
    /// [`PhysicsError::Mesh`] if the patch is not within the field, or `holes` does not fill it;
    /// [`PhysicsError::InvalidValue`] if the shape is not a height field.
    pub fn with_holes(
        self,
        columns: Range<usize>,
        rows: Range<usize>,
        holes: &[bool],
    ) -> Result<Self, PhysicsError> {
        let (field, scale) = self.checked_height_field()?;
        let field = Arc::new(field.with_holes(columns, rows, holes)?);
        Ok(Self { geometry: Geometry::HeightField { field, scale }, ..self })
    }

    /// Its heights and holes, if it is a height field.
    #[must_use]
    pub fn as_height_field(&self) -> Option<&HeightField> {
        if let Geometry::HeightField { field, .. } = &self.geometry { Some(field) } else { None }
    }

    /// A grid of cubes, each of `cell_size`, with its first corner at the origin. The solid cells are one body, which has
    /// an inside and no seams.
    ///
    /// ```
    /// use physics_core::Voxels;
    /// use physics_core::prelude::*;
    ///
    /// let stairs = Voxels::from_fn([8, 8, 4], |[x, y, _]| y <= x)?;
    /// let stairs = ColliderShape::voxels(stairs, Vec3::splat(0.25))?;
    /// # Ok::<(), PhysicsError>(())
    /// ```
    ///
    /// # Errors
    /// If a component of `cell_size` is not positive.
    pub fn voxels(voxels: impl Into<Arc<Voxels>>, cell_size: Vec3) -> Result<Self, PhysicsError> {
        for component in cell_size.to_array() {
            crate::base::check::size("voxel cell_size", component)?;
        }
        Ok(Self::new(Geometry::Voxels { voxels: voxels.into(), scale: cell_size }))
    }

    /// Its cells, if it is a grid of voxels.
    #[must_use]
    pub fn as_voxels(&self) -> Option<&Voxels> {
        if let Geometry::Voxels { voxels, .. } = &self.geometry { Some(voxels) } else { None }
    }

    /// The field and its scale, for a patch.
    pub(crate) fn checked_height_field(&self) -> Result<(&HeightField, Vec3), PhysicsError> {
        if let Geometry::HeightField { field, scale } = &self.geometry {
            return Ok((field, *scale));
        }
        Err(PhysicsError::invalid(
            "the patched shape",
            format_args!("a {}", self.geometry.kind()),
            "a height field",
        ))
    }

    pub(crate) fn has_holes(&self) -> bool {
        self.as_height_field().is_some_and(HeightField::has_holes)
    }

    /// The same shape at another offset from its entity.
    #[must_use]
    pub fn with_position(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// The same shape, turned on its entity.
    #[must_use]
    pub fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same shape as a trigger, or as a solid.
    ///
    /// Two static colliders never meet: whatever should set off a static trigger must be kinematic or dynamic.
    #[must_use]
    pub fn with_trigger(self, is_trigger: bool) -> Self {
        Self { is_trigger, ..self }
    }

    /// The same shape with another filter.
    #[must_use]
    pub fn with_filter(self, filter: CollisionFilter) -> Self {
        Self { filter, ..self }
    }

    /// The same shape with another material.
    #[must_use]
    pub fn with_material(self, material: Material) -> Self {
        Self { material, ..self }
    }

    /// The same shape with another density, in kg/m³.
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// The same shape with another tag.
    #[must_use]
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }
}
