//! The character's shape, and the copies of it that its queries use.

use physics_design::glam::{Quat, Vec3};
use physics_design::{ColliderKind, Geometry, ShapeId, ShapeKind};

use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::world::PhysicsManager;
use crate::world::shape::ColliderShape;

/// The form of a [`Character`](crate::Character).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CharacterShape {
    /// Its round foot glides over bumps, and slips off the edge of a cliff.
    #[default]
    Capsule,
    /// Its flat foot stands on any ledge that it overlaps.
    Cylinder,
    /// As the cylinder, with a square foot of twice the radius, which turns with the entity.
    Cuboid,
}

impl CharacterShape {
    pub(super) fn kind(self) -> ShapeKind {
        match self {
            Self::Capsule => ShapeKind::Capsule,
            Self::Cylinder => ShapeKind::Cylinder,
            Self::Cuboid => ShapeKind::Cuboid,
        }
    }

    /// The first shape of the character's collider, provided that the game has left it fit to be moved.
    pub(super) fn find(self, physics: &PhysicsManager, entity: Entity) -> Result<ShapeId> {
        let colliders = physics.colliders();
        let record = colliders.record(entity);
        if record.kind != ColliderKind::Kinematic {
            let (kind, action, needed) = (record.kind, "a character", "kinematic");
            return Err(PhysicsError::WrongKind { entity, kind, action, needed });
        }
        let is_fit = |id: &ShapeId| {
            let shape = &colliders.shape(*id).definition;
            shape.geometry.kind() == self.kind() && shape.rotation == Quat::IDENTITY
        };
        let first = record.shapes.first().copied();
        first.filter(is_fit).ok_or_else(|| {
            let kind = first.map(|id| colliders.shape(id).definition.geometry.kind());
            let needed = match self {
                Self::Capsule => "an upright capsule",
                Self::Cylinder => "an upright cylinder",
                Self::Cuboid => "an upright cuboid",
            };
            PhysicsError::invalid("the first shape of a character", kind, needed)
        })
    }
}

/// A character's shape with a size, in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Form {
    shape: CharacterShape,
    /// Of a capsule: its radius twice, around half its segment.
    half: Vec3,
}

impl Form {
    pub(super) fn of(geometry: &Geometry) -> Option<Self> {
        let (shape, half) = match *geometry {
            Geometry::Capsule { radius, half_segment } => {
                (CharacterShape::Capsule, Vec3::new(radius, half_segment, radius))
            }
            Geometry::Cylinder { radius, half_height } => {
                (CharacterShape::Cylinder, Vec3::new(radius, half_height, radius))
            }
            Geometry::Cuboid { half_extents } => (CharacterShape::Cuboid, half_extents),
            _ => return None,
        };
        Some(Self { shape, half })
    }

    /// With every side moved outwards by `margin`.
    pub(super) fn grown(self, margin: f32) -> Self {
        let along = if self.shape == CharacterShape::Capsule { 0.0 } else { margin };
        Self { half: self.half + Vec3::new(margin, along, margin), ..self }
    }

    /// How near its axis comes to a wall.
    pub(super) fn radius(self) -> f32 {
        self.half.x.min(self.half.z)
    }

    pub(super) fn half_height(self) -> f32 {
        if self.shape == CharacterShape::Capsule { self.half.y + self.half.x } else { self.half.y }
    }

    /// By how much its sides can move inwards before nothing is left.
    pub(super) fn thickness(self) -> f32 {
        self.radius().min(self.half_height())
    }

    pub(super) fn to_shape(self) -> ColliderShape {
        match self.shape {
            CharacterShape::Capsule => ColliderShape::capsule(self.half.x, 2.0 * self.half.y),
            CharacterShape::Cylinder => ColliderShape::cylinder(self.half.x, 2.0 * self.half.y),
            CharacterShape::Cuboid => ColliderShape::cuboid(2.0 * self.half),
        }
    }
}
