use bevy_ecs::entity::MapEntities;

use super::CollisionFilter;
use super::imports::*;

mirror_struct! {
    /// An upright capsule, cylinder or box that walks as its [`CharacterInput`] says, on any backend. The entity's origin
    /// is at its feet.
    ///
    /// It is a kinematic collider by itself, and a [`Collider`](crate::Collider) beside it is ignored. Further shapes, such
    /// as triggers, may be on it or below it, and play no part in its moves.
    #[derive(Component, Copy)]
    #[component(summary_tick)]
    #[reflect(Component)]
    #[require(Transform, CharacterInput, CharacterState)]
    Character: Character = default() {
        shape: CharacterShape, radius: f32, height: f32, skin: f32, slope_limit: f32, step_height: f32,
        snap_distance: f32, max_push_force: f32, mass: f32, yields: bool, grip: f32, density: f32,
        righting_speed: f32, raises_events: bool, gravity_scale: f32, max_fall_speed: f32, filter: CollisionFilter,
    }
    new { new(radius: f32, height: f32) }
    with {
        with_shape(shape: CharacterShape), with_skin(skin: f32), with_slope_limit(angle: f32),
        with_step_height(height: f32), with_snap_distance(distance: f32), with_max_push_force(force: f32),
        with_mass(mass: f32), with_yields(yields: bool), with_grip(grip: f32), with_density(density: f32),
        with_righting_speed(speed: f32), with_events(raises_events: bool), with_gravity_scale(scale: f32),
        with_max_fall_speed(speed: f32), with_filter(filter: CollisionFilter),
    }
}

mirror_enum! {
    /// The form of a character.
    CharacterShape: CharacterShape = Self::Capsule; Capsule, Cylinder, Cuboid
}

/// What a [`Character`] does in each step. It may be written in any schedule: the next step takes `jump`, `launch` and
/// `shove` out of it, and the rest holds until it is changed.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
#[non_exhaustive]
pub struct CharacterInput {
    /// How fast it walks, in m/s in world space. The part along its up is ignored, unless it swims or flies.
    pub velocity: Vec3,
    /// Whether it moves by all of `velocity`, without gravity: for ladders, flight, or gravity of your own.
    pub is_flying: bool,
    /// The height to crouch to, in metres. With `None` it stands up as soon as there is room.
    pub crouch: Option<f32>,
    /// Takes off at this many m/s, if it is on the ground.
    pub jump: Option<f32>,
    /// Replaces its velocity in the air, wherever it is: for a double jump, a spring, or zero for a respawn.
    pub launch: Option<Vec3>,
    /// Knocks it along the ground at this velocity, until its grip stops it.
    pub shove: Option<Vec3>,
}

impl CharacterInput {
    /// Walking at this many m/s.
    #[must_use]
    pub fn walking(velocity: Vec3) -> Self {
        Self { velocity, ..Self::default() }
    }
}

/// What the last step did to a [`Character`]. It counts as changed only when it differs.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
#[non_exhaustive]
pub struct CharacterState {
    /// What it stands on.
    #[entities]
    pub ground: Option<CharacterHit>,
    /// What its move met, the ground included.
    #[entities]
    pub hits: Vec<CharacterHit>,
    /// How fast it really moved, in m/s.
    pub velocity: Vec3,
    /// How fast the ground moves under it, in m/s.
    pub ground_velocity: Vec3,
    /// Its present height, in metres.
    pub height: f32,
    /// Whether it is in water too deep to stand in.
    pub is_swimming: bool,
    /// Whether it is squeezed with no way out, as under a press.
    pub is_stuck: bool,
}

impl CharacterState {
    /// Whether it stands on something.
    #[must_use]
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }
}

/// Where a character met a shape, in world space.
#[derive(Clone, Copy, Debug, PartialEq, MapEntities, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[type_path = "physics_bevy"]
#[non_exhaustive]
pub struct CharacterHit {
    /// The collider met.
    #[entities]
    pub entity: Entity,
    /// The entity that has the shape.
    #[entities]
    pub shape: Entity,
    /// The point on that shape.
    pub point: Vec3,
    /// The unit normal, facing the character.
    pub normal: Vec3,
    /// Whether it is too steep to stand on, and no ceiling.
    pub is_wall: bool,
    /// Whether it faces down, and so ends a jump.
    pub is_ceiling: bool,
}
