//! Level floors at y = 0, at least 60 m wide.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Floor {
    Plane,
    Slab,
    VastSlab,
    BoxTiles,
    Mesh,
    VastQuad,
    HeightField,
    KinematicSlab,
    KinematicMesh,
}

impl Floor {
    pub(crate) const ALL: &[Self] = &[
        Self::Plane,
        Self::Slab,
        Self::VastSlab,
        Self::BoxTiles,
        Self::Mesh,
        Self::VastQuad,
        Self::HeightField,
        Self::KinematicSlab,
        Self::KinematicMesh,
    ];

    pub(crate) const OF_TRIANGLES: &[Self] =
        &[Self::Mesh, Self::VastQuad, Self::HeightField, Self::KinematicMesh];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Plane => "a_plane",
            Self::Slab => "a_slab",
            Self::VastSlab => "a_vast_slab",
            Self::BoxTiles => "box_tiles",
            Self::Mesh => "a_mesh",
            Self::VastQuad => "a_vast_quad",
            Self::HeightField => "a_height_field",
            Self::KinematicSlab => "a_kinematic_slab",
            Self::KinematicMesh => "a_kinematic_mesh",
        }
    }

    /// A new engine with this floor, of the default material.
    pub(crate) fn engine(self, run: &Run<'_>) -> Result<Engine, PhysicsError> {
        let mut engine = run.subject.engine()?;
        let slab = |width, depth: f32| {
            ColliderShape::cuboid(Vec3::new(width, depth, width)).with_position(Vec3::Y * -0.5 * depth)
        };
        let shape = match self {
            Self::Plane => ColliderShape::plane(),
            Self::Slab => slab(60.0, 1.0),
            Self::VastSlab => slab(2000.0, 1.0),
            Self::BoxTiles => slab(2.0, 1.0),
            Self::Mesh => grid(60.0, 60, |_| false),
            Self::VastQuad => grid(2000.0, 1, |_| false),
            Self::HeightField => {
                ColliderShape::height_field(61, 61, vec![0.0; 61 * 61], Vec3::new(60.0, 1.0, 60.0))?
            }
            Self::KinematicSlab => slab(60.0, 0.05),
            Self::KinematicMesh => grid(60.0, 30, |_| false),
        };
        let is_kinematic = matches!(self, Self::KinematicSlab | Self::KinematicMesh);
        let kind = if is_kinematic { ColliderKind::Kinematic } else { ColliderKind::Static };
        let side: u16 = if self == Self::BoxTiles { 30 } else { 1 };
        let along = |index: u16| f32::from(2 * index + 1) - f32::from(side);
        for index in 0..side * side {
            let place = Vec3::new(along(index % side), 0.0, along(index / side));
            engine.put(place, Collider::new(kind).with_shape(shape.clone()))?;
        }
        Ok(engine)
    }
}
