use physics_design::glam::Vec3;
use physics_design::{ShapeId, TriangleId};
use smallvec::SmallVec;

use crate::base::entity::Entity;

/// What a surface is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Surface {
    /// It can stand there.
    Ground,
    /// Too steep to stand on.
    Wall,
    /// It faces down, within the slope limit, and so ends a jump.
    Ceiling,
}

/// Where a character met a shape, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterHit {
    /// The entity met.
    pub entity: Entity,
    /// Which of its shapes.
    pub shape: ShapeId,
    /// The triangle met, on a mesh or height field.
    pub triangle: Option<TriangleId>,
    /// The point on that shape.
    pub point: Vec3,
    /// The unit normal, facing the character. That of ground is always within the slope limit.
    pub normal: Vec3,
    /// What it is to the character.
    pub surface: Surface,
}

/// What came of one move of a character.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CharacterMove {
    /// How far it went, in metres, in world space.
    pub motion: Vec3,
    /// What it stands on now.
    pub ground: Option<CharacterHit>,
    /// Whether it is squeezed by more than its skin with no way out, as under a press. It can then only move
    /// sideways. Most games kill it.
    pub is_stuck: bool,
    pub(super) hits: Hits,
}

/// Holds an ordinary move's hits without allocating.
pub(super) type Hits = SmallVec<[CharacterHit; 6]>;

impl CharacterMove {
    /// Adds a move that corrects this one.
    pub(super) fn extend(&mut self, next: Self) {
        (self.motion, self.ground) = (self.motion + next.motion, next.ground);
        let is_new = |ground: &CharacterHit| {
            self.hits.iter().all(|hit| (hit.shape, hit.surface) != (ground.shape, ground.surface))
        };
        self.hits.extend(next.ground.filter(is_new));
    }

    /// Whether it stands on something.
    #[must_use]
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// What it met, in that order, the ground included. A shape is listed once for each kind of [`Surface`].
    #[must_use]
    pub fn hits(&self) -> &[CharacterHit] {
        &self.hits
    }

    /// Whether it met a wall.
    #[must_use]
    pub fn hit_wall(&self) -> bool {
        self.hits.iter().any(|hit| hit.surface == Surface::Wall)
    }

    /// Whether it met a ceiling.
    #[must_use]
    pub fn hit_ceiling(&self) -> bool {
        self.hits.iter().any(|hit| hit.surface == Surface::Ceiling)
    }
}
