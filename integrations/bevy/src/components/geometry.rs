use std::sync::Arc;

use super::imports::*;
use crate::PhysicsError;

/// The form of a [`ColliderShape`](crate::ColliderShape), in metres, before any scale. Primitives are centred on the
/// origin, and the round ones stand along Y.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[type_path = "physics_bevy"]
#[non_exhaustive]
pub enum Geometry {
    /// A ball. It scales by the largest component of a scale.
    Sphere {
        /// Its radius.
        radius: f32,
    },
    /// A box.
    Cuboid {
        /// Its full size.
        size: Vec3,
    },
    /// A capsule. Like a cylinder and a cone, it scales its radius by the larger of X and Z.
    Capsule {
        /// Its radius.
        radius: f32,
        /// The distance between the centres of its caps.
        segment_length: f32,
    },
    /// A cylinder.
    Cylinder {
        /// Its radius.
        radius: f32,
        /// Its full height.
        height: f32,
    },
    /// A cone that points up, with its origin at half its height.
    Cone {
        /// The radius of its base.
        radius: f32,
        /// Its full height.
        height: f32,
    },
    /// Endless ground: solid at and below y = 0.
    Plane,
    /// The smallest convex solid around some points.
    ConvexHull {
        /// They must enclose a volume.
        points: Vec<Vec3>,
    },
    /// Two-sided triangles with nothing inside.
    TriangleMesh {
        /// The corners.
        vertices: Vec<Vec3>,
        /// Three for each triangle.
        indices: Vec<[u32; 3]>,
    },
    /// Terrain, centred on the origin.
    HeightField {
        /// The number of samples along X.
        columns: usize,
        /// The number of samples along Z.
        rows: usize,
        /// The samples, row by row.
        heights: Vec<f32>,
        /// The full extent in X and Z, and the factor on heights in Y.
        size: Vec3,
    },
    /// Shapes that were made with the engine's own calls.
    Shared(SharedGeometry),
    /// Made from a `Mesh` asset once that has loaded, and again when it is modified.
    #[cfg(feature = "mesh")]
    Mesh {
        /// What is made of it.
        form: crate::MeshForm,
        /// The asset; `None` for that of the entity's `Mesh3d`.
        mesh: Option<bevy_asset::Handle<bevy_mesh::Mesh>>,
    },
}

impl Geometry {
    pub(crate) fn cook(&self) -> Result<Parts, PhysicsError> {
        use physics_core::ColliderShape as Core;
        let part = match *self {
            Self::Sphere { radius } => Core::sphere(radius),
            Self::Cuboid { size } => Core::cuboid(size),
            Self::Capsule { radius, segment_length } => Core::capsule(radius, segment_length),
            Self::Cylinder { radius, height } => Core::cylinder(radius, height),
            Self::Cone { radius, height } => Core::cone(radius, height),
            Self::Plane => Core::plane(),
            Self::ConvexHull { ref points } => Core::convex_hull(points)?,
            Self::TriangleMesh { ref vertices, ref indices } => {
                Core::triangle_mesh(vertices.clone(), indices.clone())?
            }
            Self::HeightField { columns, rows, ref heights, size } => {
                Core::height_field(columns, rows, heights.clone(), size)?
            }
            Self::Shared(ref shared) if shared.parts.0.is_empty() => return Err(PhysicsError::NoParts),
            Self::Shared(ref shared) => return Ok(shared.parts.clone()),
            // Only an entity can wait for an asset, and the sync does not ask this for one.
            #[cfg(feature = "mesh")]
            Self::Mesh { .. } => return Err(PhysicsError::NoQueryShape),
        };
        Ok(Parts(Arc::new([part])))
    }

    /// Whether what [`cook`](Self::cook) gives is worth keeping.
    pub(crate) fn is_costly(&self) -> bool {
        use Geometry::{Capsule, Cone, Cuboid, Cylinder, Plane, Sphere};
        !matches!(
            self,
            Sphere { .. } | Cuboid { .. } | Capsule { .. } | Cylinder { .. } | Cone { .. } | Plane
        )
    }
}

/// One or more of the engine's shapes, such as voxels, a mesh with a material table, or the fragments of a box. Their
/// forms, offsets and tables count, and the component gives the other properties.
///
/// A clone shares them, with the backend's trees over them. Reflection does not look inside, so a scene does not save it.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
pub struct SharedGeometry {
    #[reflect(skip_serializing)]
    parts: Parts,
}

impl SharedGeometry {
    /// Shares `parts`, of which there must be at least one.
    pub fn new(parts: impl IntoIterator<Item = physics_core::ColliderShape>) -> Self {
        Self { parts: Parts(parts.into_iter().collect()) }
    }

    /// The shapes, as they were given.
    #[must_use]
    pub fn parts(&self) -> &[physics_core::ColliderShape] {
        &self.parts.0
    }
}

/// A geometry as the engine takes it.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(opaque, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
pub(crate) struct Parts(pub(crate) Arc<[physics_core::ColliderShape]>);
