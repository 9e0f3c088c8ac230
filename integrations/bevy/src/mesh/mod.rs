//! Shapes from `Mesh` assets.

mod cache;
mod hierarchy;

use bevy_asset::Handle;
use bevy_math::Vec3;
use bevy_mesh::{Mesh, PrimitiveTopology};
use bevy_reflect::prelude::*;
use physics_core::{ColliderShape as Shape, DecompositionOptions, PhysicsManager};

pub(crate) use cache::MeshCache;
pub use hierarchy::HierarchyShapes;
pub(crate) use hierarchy::{FromHierarchy, fill_hierarchies, install};

use crate::components::Parts;
use crate::{ColliderShape, Geometry, PhysicsError};

/// What is made of a `Mesh` asset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
#[non_exhaustive]
pub enum MeshForm {
    /// Its triangles, with nothing inside: for a level.
    #[default]
    Triangles,
    /// The smallest convex solid around it: for a body.
    ConvexHull,
    /// Convex solids that follow its hollows: for a concave body. It needs rapier, and can stall a frame for seconds.
    Decomposition {
        /// The most parts to make, from 1 to 1,024.
        max_parts: u32,
        /// The smallest feature to respect, as a share of the mesh's longest side, from 1/256 to 1/4.
        detail: f32,
    },
}

impl ColliderShape {
    /// Made from the entity's own `Mesh3d`, once that has loaded. All entities with that mesh share the result.
    #[must_use]
    pub fn from_mesh(form: MeshForm) -> Self {
        Self::new(Geometry::Mesh { form, mesh: None })
    }

    /// The same from another mesh than the one that is drawn.
    #[must_use]
    pub fn from_mesh_asset(mesh: Handle<Mesh>, form: MeshForm) -> Self {
        Self::new(Geometry::Mesh { form, mesh: Some(mesh) })
    }
}

impl MeshForm {
    fn cook(self, mesh: &Mesh, physics: &PhysicsManager) -> Result<Parts, PhysicsError> {
        let positions = mesh.try_attribute_option(Mesh::ATTRIBUTE_POSITION).map_err(|_| EXTRACTED)?;
        let positions = positions.and_then(|it| it.as_float3());
        let positions =
            positions.ok_or(PhysicsError::UnusableMesh("has no positions of three 32-bit floats"))?;
        let vertices: Vec<_> = positions.iter().copied().map(Vec3::from).collect();
        let surface = |vertices: Vec<_>| -> Result<_, PhysicsError> {
            let triangles = triangles(mesh, vertices.len())?;
            Ok(Shape::triangle_mesh(vertices, triangles)?)
        };
        let parts = match self {
            Self::Triangles => vec![surface(vertices)?],
            Self::ConvexHull => vec![Shape::convex_hull(vertices)?],
            Self::Decomposition { max_parts, detail } => {
                let options = DecompositionOptions::default().with_max_parts(max_parts).with_detail(detail);
                physics.decompose(&surface(vertices)?, options)?
            }
        };
        Ok(Parts(parts.into()))
    }
}

const EXTRACTED: PhysicsError = PhysicsError::UnusableMesh(
    "has been handed to the renderer: give it `RenderAssetUsages::MAIN_WORLD` too",
);

fn triangles(mesh: &Mesh, vertex_count: usize) -> Result<Vec<[u32; 3]>, PhysicsError> {
    let indices: Vec<u32> = match mesh.try_indices_option().map_err(|_| EXTRACTED)? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..vertex_count as u32).collect(),
    };
    match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => Ok(indices.as_chunks().0.to_vec()),
        PrimitiveTopology::TriangleStrip => {
            // The greatest index of either width starts a new strip, in which every second triangle is turned over.
            let is_restart =
                |&index: &u32| index as usize >= vertex_count && [0xffff, u32::MAX].contains(&index);
            let triangles = indices.split(is_restart).flat_map(|strip| strip.array_windows().enumerate());
            Ok(triangles.map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [b, a, c] }).collect())
        }
        _ => Err(PhysicsError::UnusableMesh("is made of points or lines, not of triangles")),
    }
}
