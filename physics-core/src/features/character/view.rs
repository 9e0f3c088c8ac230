use std::ops::Deref;

use physics_design::Pose;
use physics_design::glam::Vec3;

use super::mover::{Mover, capsule_of, up_of};

use super::{Character, CharacterHit, CharacterMove, CharacterState, Characters, Surface};
use crate::base::check;

use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::base::limits::MAX_COORDINATE;
use crate::engine::Engine;

/// A live character, from [`Engine::character`] or, with the moves and setters too, [`Engine::character_mut`].
/// Vectors are in world space.
#[derive(Clone, Copy, Debug)]
pub struct CharacterView<E> {
    engine: E,
    entity: Entity,
}

/// A character to read.
pub type CharacterRef<'a> = CharacterView<&'a Engine>;

/// A character to move and edit.
pub type CharacterMut<'a> = CharacterView<&'a mut Engine>;

impl<E: Deref<Target = Engine>> CharacterView<E> {
    pub(super) fn new(engine: E, entity: Entity) -> Result<Self, PhysicsError> {
        engine.physics().checked(entity)?;
        if engine.has_character(entity) {
            Ok(Self { engine, entity })
        } else {
            Err(PhysicsError::NoCharacter(entity))
        }
    }

    /// The entity that is this character.
    #[must_use]
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Its definition, with its present height and filter.
    #[must_use]
    pub fn definition(&self) -> Character {
        let definition = self.record().definition;
        let capsule = self.engine.physics().colliders().shapes_of(self.entity).next();
        definition.with_filter(capsule.map_or(definition.filter, |capsule| capsule.filter))
    }

    /// What its last move left it standing on. `None` in the air, and after a teleport until it moves again.
    #[must_use]
    pub fn ground(&self) -> Option<CharacterHit> {
        self.record().ground(self.engine.physics(), self.pose().position)
    }

    /// Whether it has a [`ground`](Self::ground).
    #[must_use]
    pub fn is_grounded(&self) -> bool {
        self.ground().is_some()
    }

    /// How fast the ground moves under it, in m/s; zero in the air.
    #[must_use]
    pub fn ground_velocity(&self) -> Vec3 {
        self.ground().map_or(Vec3::ZERO, |ground| self.velocity_of(ground))
    }

    /// What [`walk`](CharacterView::walk) adds to the velocity that it is given, in m/s: the fall or jump, and
    /// the motion of the platform that the character left.
    #[must_use]
    pub fn air_velocity(&self) -> Vec3 {
        self.record().air_velocity
    }

    fn record(&self) -> &CharacterState {
        &self.characters().records[&self.entity]
    }

    fn characters(&self) -> &Characters {
        self.engine.physics().subsystem().expect("the character has been checked")
    }

    fn pose(&self) -> Pose {
        self.engine.physics().scene().world(self.entity).pose()
    }

    fn velocity_of(&self, ground: CharacterHit) -> Vec3 {
        let world = self.engine.physics().world();
        world.colliders().velocity_at(world.scene(), ground.entity, self.pose().position).linear
    }

    /// The velocity that it keeps on leaving `ground`. A sinking lift does not weaken a jump, and the motion of
    /// a parent goes on by itself.
    fn inherited_from(&self, ground: CharacterHit, up: Vec3) -> Vec3 {
        let scene = self.engine.physics().scene();
        if scene.parent(self.entity).is_some_and(|parent| scene.previous_pose(parent).is_some()) {
            return Vec3::ZERO;
        }
        let velocity = self.velocity_of(ground);
        velocity - up * velocity.dot(up).min(0.0)
    }
}

/// A move acts at once: queries and other characters see it. It also counts as motion of the next step, so it is
/// interpolated, listed among the moved entities, and swept through triggers if the collider is continuous. A
/// disabled character does not move.
impl CharacterMut<'_> {
    /// Moves by `displacement` metres as far as the world allows, sliding along what is in the way.
    ///
    /// Gravity is the caller's to add. On the ground, the level part keeps its length on any walkable slope, and
    /// a downward part does not make it slide. An upward part leaves the ground.
    ///
    /// # Errors
    /// If the displacement is not finite or leads beyond the [`limits`](crate::limits), or the collider is no
    /// longer kinematic with an upright capsule as its first shape.
    pub fn move_by(&mut self, displacement: Vec3) -> Result<CharacterMove, PhysicsError> {
        self.travel(check::position("displacement", displacement)?, self.engine.step_length())
    }

    /// Walks at `velocity` m/s for `dt` seconds, and falls or flies on as gravity and earlier jumps demand. Call
    /// it once in every step, also to stand still.
    ///
    /// The part of `velocity` along its up is ignored. It falls along its own down, with the strength of the
    /// engine's gravity.
    ///
    /// # Errors
    /// If `dt` is negative, or as [`move_by`](Self::move_by).
    pub fn walk(&mut self, velocity: Vec3, dt: f32) -> Result<CharacterMove, PhysicsError> {
        let (velocity, dt) = (check::velocity("velocity", velocity)?, check::non_negative("dt", dt)?);
        let (record, pose) = (*self.record(), self.pose());
        let (up, ground) = (up_of(pose.rotation), record.ground(self.engine.physics(), pose.position));
        let gravity = self.engine.physics().gravity().length() * record.definition.gravity_scale;
        let rise = record.air_velocity.dot(up);
        let next_rise = (rise - gravity * dt).max(-record.definition.max_fall_speed);
        let mut drift = record.air_velocity - up * rise;
        // The mean speed over the step puts a jump on the exact parabola.
        let mean = velocity.reject_from_normalized(up) + drift + up * (0.5 * (rise + next_rise));
        let mut moved = self.travel(check::position("the displacement of the walk", mean * dt)?, dt)?;
        if !self.engine.physics().scene().is_active(self.entity) {
            return Ok(moved);
        }

        for wall in moved.hits().iter().filter(|hit| hit.surface == Surface::Wall) {
            let outward = wall.normal.reject_from_normalized(up).normalize_or_zero();
            drift -= outward * drift.dot(outward).min(0.0);
        }
        let next_rise = if moved.hit_ceiling() { next_rise.min(0.0) } else { next_rise };
        let is_down = moved.is_grounded() && next_rise <= 0.0;
        if is_down && drift != Vec3::ZERO {
            self.yield_to_platform(&mut moved, drift, up, dt)?;
        }
        self.record_mut().air_velocity = if moved.is_stuck || is_down {
            Vec3::ZERO
        } else {
            let left = ground.filter(|_| !moved.is_grounded() && rise <= 0.0);
            drift + up * next_rise + left.map_or(Vec3::ZERO, |ground| self.inherited_from(ground, up))
        };
        Ok(moved)
    }

    /// If it is on the ground, has the next [`walk`](Self::walk) take off at `speed` m/s, and returns true. It
    /// keeps the motion of its platform, and rises `speed² / 2g`.
    ///
    /// # Errors
    /// If `speed` is negative.
    pub fn jump(&mut self, speed: f32) -> Result<bool, PhysicsError> {
        let (speed, up) = (check::non_negative("jump speed", speed)?, up_of(self.pose().rotation));
        let Some(ground) = self.ground() else { return Ok(false) };
        self.set_air_velocity(self.inherited_from(ground, up) + up * speed).map(|()| true)
    }

    /// Sets the [`air_velocity`](Self::air_velocity) wherever it is: for a double jump, a spring or a respawn.
    /// It lasts until the character lands.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_air_velocity(&mut self, velocity: Vec3) -> Result<(), PhysicsError> {
        self.record_mut().air_velocity = check::velocity("air velocity", velocity)?;
        Ok(())
    }

    /// Crouches or stands up to `height` metres, with its feet where they are. Returns false, and changes
    /// nothing, if there is no room above.
    ///
    /// # Errors
    /// If the height is less than twice the radius, or as [`move_by`](Self::move_by).
    pub fn set_height(&mut self, height: f32) -> Result<bool, PhysicsError> {
        let before = self.definition();
        let after = Character { height, ..before };
        after.check()?;
        let growth = (height - before.height) * self.engine.world_transform(self.entity)?.scale.y.abs();
        if growth > 0.0
            && let Some(mut mover) =
                Mover::new(self.engine.physics(), self.characters(), self.entity, &before)?
            && !mover.has_headroom(growth)?
        {
            return Ok(false);
        }
        self.set_definition(after).map(|()| true)
    }

    /// Replaces its definition, whether or not there is room: its next move gets it out of what it then overlaps.
    ///
    /// # Errors
    /// If a value is out of range, or as [`move_by`](Self::move_by).
    pub fn set_definition(&mut self, character: Character) -> Result<(), PhysicsError> {
        character.check()?;
        let (id, capsule) = (capsule_of(self.engine.physics(), self.entity)?, character.capsule());
        let before = self.engine.shape(id)?.definition();
        if (&before.geometry, before.position) != (&capsule.geometry, capsule.position) {
            self.engine.shape_mut(id)?.set_form(capsule.geometry, capsule.position)?;
        }
        if before.filter != character.filter {
            self.engine.shape_mut(id)?.set_filter(character.filter)?;
        }
        self.record_mut().definition = character;
        Ok(())
    }

    fn record_mut(&mut self) -> &mut CharacterState {
        self.engine.physics_mut().subsystem_mut::<Characters>().record_mut(self.entity)
    }

    fn travel(&mut self, displacement: Vec3, dt: f32) -> Result<CharacterMove, PhysicsError> {
        let (entity, step_length) = (self.entity, self.engine.step_length());
        self.engine.physics_mut().with_subsystem(|all: &mut Characters, physics| {
            all.travel(physics, entity, displacement, dt, step_length)
        })
    }

    /// Follows a landing. The `drift` that it had in common with its new ground has taken it to where that ground
    /// will be, and the coming step would carry it there a second time.
    fn yield_to_platform(
        &mut self,
        moved: &mut CharacterMove,
        drift: Vec3,
        up: Vec3,
        dt: f32,
    ) -> Result<(), PhysicsError> {
        let Some(ground) = moved.ground else { return Ok(()) };
        let carry = self.inherited_from(ground, up).reject_from_normalized(up);
        let share = (drift.dot(carry) / carry.length_squared()).clamp(0.0, 1.0);
        if share > 0.0 {
            let back = self.travel(check::clamped(carry * (-share * dt), MAX_COORDINATE), dt)?;
            (moved.motion, moved.ground) = (moved.motion + back.motion, back.ground);
        }
        Ok(())
    }
}
