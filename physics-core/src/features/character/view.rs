use std::ops::Deref;

use physics_design::Pose;
use physics_design::glam::Vec3;

use super::medium::Medium;
use super::mover::{Mover, up_of};
use super::senses::Senses;
use super::state::Gait;
use super::travel::{Stride, StrideKind};
use super::{Character, CharacterHit, CharacterMove, CharacterState, Characters};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError};
use crate::engine::Engine;
use crate::world::surface::SurfaceInfo;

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
        let body = self.engine.physics().colliders().shapes_of(self.entity).next();
        definition.with_filter(body.map_or(definition.filter, |body| body.filter))
    }

    /// What its last move left it standing on. `None` in the air, and after a teleport until it moves again.
    #[must_use]
    pub fn ground(&self) -> Option<CharacterHit> {
        self.record().ground(self.engine.physics(), self.pose().position)
    }

    /// The surface of its [`ground`](Self::ground): the material and the tag of the very triangle under its feet.
    #[must_use]
    pub fn ground_surface(&self) -> Option<SurfaceInfo> {
        let ground = self.ground()?;
        self.engine.physics().surface_at(ground.shape, ground.triangle, ground.point).ok()
    }

    /// Whether it has a [`ground`](Self::ground).
    #[must_use]
    pub fn is_grounded(&self) -> bool {
        self.ground().is_some()
    }

    /// The share of its height that is under [water](crate::Water), from 0 to 1.
    #[must_use]
    pub fn submerged(&self) -> f32 {
        self.medium().submerged
    }

    /// Whether it is in water too deep to stand in.
    #[must_use]
    pub fn is_swimming(&self) -> bool {
        self.medium().is_swimming
    }

    /// How fast it really moved in the last step, in m/s: by its walk, its fall, its ground and shoves together.
    /// Teleports do not count.
    #[must_use]
    pub fn velocity(&self) -> Vec3 {
        self.engine.physics().scene().last_step_velocity(self.entity, self.pose().position).linear
    }

    /// How fast the ground moves under it, in m/s; zero in the air.
    #[must_use]
    pub fn ground_velocity(&self) -> Vec3 {
        self.record().carry(self.engine.physics(), self.entity)
    }

    /// The level velocity that bodies and other characters have given it, in m/s. Each step moves it by this, and its
    /// [`grip`](Character::grip) brings that to rest.
    #[must_use]
    pub fn shove_velocity(&self) -> Vec3 {
        self.record().shove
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

    fn medium(&self) -> Medium {
        Medium::of(self.engine.physics(), self.entity, self.record())
    }

    fn pose(&self) -> Pose {
        self.engine.physics().scene().world(self.entity).pose()
    }
}

/// A move acts at once: queries and other characters see it. It also counts as motion of the next step, so it is
/// interpolated, listed among the moved entities, and swept through triggers if the collider is continuous. A
/// disabled character does not move.
impl CharacterMut<'_> {
    /// Moves by `displacement` metres as far as the world allows, sliding along what is in the way.
    ///
    /// Gravity is the caller's to add. On the ground, the level part keeps its length on any walkable slope, and
    /// a downward part does not make it slide. An upward part leaves the ground. After two steps of this
    /// without a [`walk`](Self::walk), as on a ladder, nothing is left of an earlier fall or jump.
    ///
    /// # Errors
    /// If the displacement is not finite or leads beyond the [`limits`](crate::limits), or the collider is no
    /// longer kinematic with its upright [`shape`](Character::shape) first.
    pub fn move_by(&mut self, displacement: Vec3) -> Result<CharacterMove, PhysicsError> {
        let (displacement, dt) = (check::position("displacement", displacement)?, self.engine.step_length());
        let (entity, stride) =
            (self.entity, Stride { displacement, dt, step_length: dt, kind: StrideKind::Plain });
        self.engine.physics_mut().with_subsystem(|all: &mut Characters, physics| {
            let moved = all.travel(physics, entity, stride)?.moved;
            let record = all.record_mut(entity);
            record.gait = record.gait.after_move_by();
            Ok(moved)
        })
    }

    /// Walks at `velocity` m/s for `dt` seconds, and falls or flies on as gravity and earlier jumps demand. Call
    /// it once in every step, also to stand still.
    ///
    /// The part of `velocity` along its up is ignored, unless it [swims](Self::is_swimming). It falls along its own
    /// down, with the strength of the engine's gravity. In a gravity zone it falls by the zone's, and turns upright.
    ///
    /// # Errors
    /// If `dt` is negative, or as [`move_by`](Self::move_by).
    pub fn walk(&mut self, velocity: Vec3, dt: f32) -> Result<CharacterMove, PhysicsError> {
        let (velocity, dt) = (check::velocity("velocity", velocity)?, check::non_negative("dt", dt)?);
        let (entity, step_length) = (self.entity, self.engine.step_length());
        self.engine.physics_mut().with_subsystem(|all: &mut Characters, physics| {
            all.walk(physics, entity, velocity, dt, step_length)
        })
    }

    /// If it is on the ground, or swims with its head out, has the next [`walk`](Self::walk) take off at `speed` m/s, and returns true. It
    /// keeps the motion of its platform and of the slope that it runs along, and so rises `speed² / 2g` above either.
    ///
    /// # Errors
    /// If `speed` is negative.
    pub fn jump(&mut self, speed: f32) -> Result<bool, PhysicsError> {
        let (speed, up) = (check::non_negative("jump speed", speed)?, up_of(self.pose().rotation));
        let Some(ground) = self.ground() else {
            let medium = self.medium();
            let can_jump = medium.is_swimming && medium.submerged < 1.0;
            return if can_jump { self.set_air_velocity(up * speed).map(|()| true) } else { Ok(false) };
        };
        let kept = self.characters().inherited_from(self.engine.physics(), self.entity, ground);
        self.set_air_velocity(kept + up * speed)?;
        self.record_mut().is_jumping = speed > 0.0;
        Ok(true)
    }

    /// Sets the [`air_velocity`](Self::air_velocity) wherever it is: for a double jump, a spring or a respawn.
    /// It lasts until the character lands.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_air_velocity(&mut self, velocity: Vec3) -> Result<(), PhysicsError> {
        let (velocity, record) = (check::velocity("air velocity", velocity)?, self.record_mut());
        (record.air_velocity, record.is_jumping, record.gait) = (velocity, false, Gait::Idle);
        Ok(())
    }

    /// Sets the [`shove_velocity`](Self::shove_velocity) to the level part of `velocity`: for a knock-back, or zero
    /// for a respawn. A character that does not [yield](Character::yields) is not moved by it.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_shove_velocity(&mut self, velocity: Vec3) -> Result<(), PhysicsError> {
        let (velocity, up) = (check::velocity("shove velocity", velocity)?, up_of(self.pose().rotation));
        let record = self.record_mut();
        record.shove = Vec3::ZERO;
        record.add_shove(velocity.reject_from_normalized(up));
        Ok(())
    }

    /// Crouches or stands up to `height` metres, with its feet where they are. Returns false, and changes
    /// nothing, if there is no room above.
    ///
    /// # Errors
    /// If the height is out of range, or as [`move_by`](Self::move_by).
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
        self.engine.physics().backend().require(Feature::Shape(character.shape.kind()))?;
        let id = self.record().definition.shape.find(self.engine.physics(), self.entity)?;
        let body = character.body();
        let before = self.engine.shape(id)?.definition();
        if (&before.geometry, before.position) != (&body.geometry, body.position) {
            self.engine.shape_mut(id)?.set_form(body.geometry, body.position)?;
        }
        if before.filter != character.filter {
            self.engine.shape_mut(id)?.set_filter(character.filter)?;
        }
        let record = self.record_mut();
        record.definition = character;
        if !character.raises_events {
            record.senses = Senses::default();
        }
        Ok(())
    }

    fn record_mut(&mut self) -> &mut CharacterState {
        self.engine.physics_mut().subsystem_mut::<Characters>().record_mut(self.entity)
    }
}
