//! What a surface can do beyond its [`Material`]: hold from one side only, move, and vary from triangle to triangle.

use std::sync::Arc;

use glam::Vec3;
use twox_hash::XxHash64;

use crate::{Geometry, Material, Pose, TriangleId, Velocity};

/// The rarer properties of a shape's surface, in the shape's frame. A backend is only given those that it lists in
/// its [`Capabilities`](crate::Capabilities).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SurfaceDesc {
    /// The unit direction in which others pass through the shape. It holds only what comes against that direction:
    /// see [`ONE_WAY_COSINE`](Self::ONE_WAY_COSINE) and [`one_way_depth`](Self::one_way_depth).
    pub one_way: Option<Vec3>,
    /// How the surface moves over the shape, turning about the shape's origin. Only friction feels it.
    pub velocity: Velocity,
    /// What replaces the shape's material on each triangle.
    pub materials: Option<MaterialTable>,
}

impl SurfaceDesc {
    /// A one-way shape holds where its outward normal is within this cosine, 60 degrees, of its direction.
    pub const ONE_WAY_COSINE: f32 = 0.5;

    /// How deep another shape may be in a one-way shape and still be held, if it is twice `inner_radius` thick. Both
    /// are in metres. Deeper than that, it is on its way through.
    #[inline]
    #[must_use]
    pub fn one_way_depth(inner_radius: f32) -> f32 {
        (0.6 * inner_radius).min(0.03)
    }

    /// The velocity of the surface over a shape at `pose`, at a world `point` and in world space.
    #[inline]
    #[must_use]
    pub fn velocity_at(&self, pose: Pose, point: Vec3) -> Velocity {
        let angular = pose.rotation * self.velocity.angular;
        Velocity::new(pose.rotation * self.velocity.linear + angular.cross(point - pose.position), angular)
    }
}

/// One entry of a [`MaterialTable`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TaggedMaterial {
    /// How it grips and bounces.
    pub material: Material,
    /// A number of the game's own, such as which footstep to play.
    pub tag: u64,
}

crate::exhaustive::members!(struct TaggedMaterial: material, tag);

impl TaggedMaterial {
    /// An entry from its parts.
    #[must_use]
    pub const fn new(material: Material, tag: u64) -> Self {
        Self { material, tag }
    }
}

/// A material and a tag for each triangle of a mesh, or for each cell of a height field. A clone shares its contents.
#[derive(Clone)]
pub struct MaterialTable(Arc<Contents>);

struct Contents {
    materials: Vec<TaggedMaterial>,
    indices: Vec<u16>,
    highest_index: u16,
    indices_hash: u64,
}

impl MaterialTable {
    /// A table with one of `indices` into `materials` for each triangle of a mesh as it was given, or for each cell of
    /// a height field, row by row. The engine checks it when it receives the shape.
    #[must_use]
    pub fn new(materials: Vec<TaggedMaterial>, indices: Vec<u16>) -> Self {
        let mut bytes = [[0; 2]; 1024];
        let indices_hash = indices.chunks(bytes.len()).fold(indices.len() as u64, |hash, run| {
            bytes.iter_mut().zip(run).for_each(|(bytes, index)| *bytes = index.to_le_bytes());
            XxHash64::oneshot(hash, bytes[..run.len()].as_flattened())
        });
        let highest_index = indices.iter().copied().max().unwrap_or(0);
        Self(Arc::new(Contents { materials, indices, highest_index, indices_hash }))
    }

    /// The materials, as given.
    #[inline]
    #[must_use]
    pub fn materials(&self) -> &[TaggedMaterial] {
        &self.0.materials
    }

    /// The indices, as given.
    #[inline]
    #[must_use]
    pub fn indices(&self) -> &[u16] {
        &self.0.indices
    }

    /// The entry for a `triangle` of `geometry`, or `None` if the table has none.
    #[inline]
    #[must_use]
    pub fn get(&self, geometry: &Geometry, triangle: TriangleId) -> Option<&TaggedMaterial> {
        let per_index = if matches!(geometry, Geometry::HeightField { .. }) { 2 } else { 1 };
        self.materials().get(usize::from(*self.indices().get(triangle.index() / per_index)?))
    }

    #[doc(hidden)]
    #[must_use]
    pub fn highest_index(&self) -> u16 {
        self.0.highest_index
    }

    /// The same on every platform.
    #[doc(hidden)]
    #[must_use]
    pub fn indices_hash(&self) -> u64 {
        self.0.indices_hash
    }
}

impl PartialEq for MaterialTable {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.materials() == other.materials() && self.indices() == other.indices())
    }
}

impl std::fmt::Debug for MaterialTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "MaterialTable({} materials, {} indices)", self.materials().len(), self.indices().len())
    }
}
