//! One move in the making: the character's place so far, and its queries. Nothing in the engine changes until the
//! caller applies the result.
//!
//! The *probe* that is cast is a `slack` thinner than the character, and stops that far from what it hits. So
//! a cast along a surface that the character rests against meets neither it nor its seams.

use physics_design::glam::{Quat, Vec2, Vec3};
use physics_design::{Pose, ShapeId};
use smallvec::SmallVec;

use super::form::Form;
use super::outcome::Hits;
use super::{Character, CharacterHit, Characters, Surface};
use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::features::obstacles::Obstacles;
use crate::world::PhysicsManager;
use crate::world::query::{Hit, Penetration, QueryScope, Ray};
use crate::world::shape::ShapeInfo;

/// How many slacks a cast looks beyond its end, to keep the gap to a surface that it nears at a slant.
const LOOK_AHEAD: f32 = 8.0;
/// A move shorter than this, in metres, is none.
const MIN_MOVE: f32 = 1e-6;

/// Why a move ends early.
pub(super) enum Halt {
    Stuck,
    Failed(PhysicsError),
}

impl From<PhysicsError> for Halt {
    fn from(error: PhysicsError) -> Self {
        Self::Failed(error)
    }
}

pub(super) type Flow<T = ()> = Result<T, Halt>;

pub(super) struct Mover<'a> {
    pub(super) physics: &'a PhysicsManager,
    pub(super) characters: &'a Characters,
    pub(super) settings: &'a Character,
    obstacles: Obstacles<'a>,
    /// Whether to overlook what moved in this step, as when riding along with it.
    pub(super) skips_movers: bool,
    /// What it passes through in this move: its riders, and bodies that move along with it.
    pub(super) passed: SmallVec<[Entity; 4]>,
    /// The character that it is making way for.
    pub(super) pressed_by: Option<Entity>,
    /// Whether something that does not give way has moved into it.
    pub(super) is_pressed: bool,
    /// The part of `motion` that got it out of things.
    pub(super) displaced: Vec3,
    /// A floor that it had to rise out of.
    pub(super) lifted_by: Option<CharacterHit>,
    /// Whether it may jump to free space nearby if it is buried. Not if it stood on the ground: it is then being crushed.
    pub(super) may_dig: bool,
    pub(super) up: Vec3,
    /// With the entity's scale, as are the other lengths.
    pub(super) radius: f32,
    /// Its outer size, skin included.
    pub(super) form: Form,
    pub(super) slack: f32,
    /// The least upward part of a walkable normal.
    pub(super) min_rise: f32,
    probe: Form,
    /// Of its centre, before the move.
    start: Pose,
    pub(super) motion: Vec3,
    pub(super) ground: Option<CharacterHit>,
    pub(super) hits: Hits,
    /// Bodies that reach into the skin. A cast would start inside them, so each is replaced by a plane for this move.
    pub(super) leaning: SmallVec<[CharacterHit; 4]>,
    pub(super) recoveries_left: u32,
    pub(super) penetrations: Vec<Penetration>,
}

impl<'a> Mover<'a> {
    /// `None` while the character is disabled or scaled to nothing.
    pub(super) fn new(
        physics: &'a PhysicsManager,
        characters: &'a Characters,
        entity: Entity,
        settings: &'a Character,
    ) -> Result<Option<Self>> {
        let world = physics.world();
        let shape = &world.colliders().shape(settings.shape.find(physics, entity)?).definition;
        let placed = world.scene().world(entity);
        let scaled = shape.scaled(placed.scale).filter(|_| world.scene().is_active(entity));
        let Some((inner, offset)) =
            scaled.and_then(|(geometry, offset)| Some((Form::of(&geometry)?, offset)))
        else {
            return Ok(None);
        };
        let start = Pose::new(placed.pose().transform_point(offset.position), placed.rotation);
        let skin = settings.skin * placed.scale.x.abs().max(placed.scale.z.abs());
        // Far from the origin, the slack grows to stay above the rounding of positions.
        let slack = (skin / 8.0).max(4e-7 * start.position.abs().max_element()).min(0.5 * inner.thickness());
        let form = inner.grown(skin);
        Ok(Some(Self {
            physics,
            characters,
            settings,
            obstacles: Obstacles::new(world, entity, shape),
            skips_movers: false,
            passed: characters.riders_of(physics, entity).collect(),
            pressed_by: None,
            is_pressed: false,
            displaced: Vec3::ZERO,
            lifted_by: None,
            may_dig: false,
            up: up_of(placed.rotation),
            radius: form.radius(),
            form,
            slack,
            min_rise: Vec2::from_angle(settings.slope_limit).x - 1e-4,
            probe: form.grown(-slack),
            start,
            motion: Vec3::ZERO,
            ground: None,
            hits: Hits::new(),
            leaning: SmallVec::new(),
            recoveries_left: 3,
            penetrations: Vec::new(),
        }))
    }

    pub(super) fn center(&self) -> Vec3 {
        self.start.position + self.motion
    }

    /// The height of `point` above where the centre started.
    pub(super) fn level(&self, point: Vec3) -> f32 {
        (point - self.start.position).dot(self.up)
    }

    pub(super) fn half_height(&self) -> f32 {
        self.form.half_height()
    }

    /// The [`level`](Self::level) of its feet.
    pub(super) fn feet(&self) -> f32 {
        self.motion.dot(self.up) - self.half_height()
    }

    /// The unit vector along the level part of `normal`, or zero.
    pub(super) fn flatten(&self, normal: Vec3) -> Vec3 {
        normal.reject_from_normalized(self.up).normalize_or_zero()
    }

    pub(super) fn classify(&self, normal: Vec3) -> Surface {
        match normal.dot(self.up) {
            rise if rise >= self.min_rise => Surface::Ground,
            rise if rise <= -self.min_rise => Surface::Ceiling,
            _ => Surface::Wall,
        }
    }

    /// Makes the probe thinner by `depth` for the rest of the move. Returns whether anything is left of it.
    pub(super) fn shrink(&mut self, depth: f32) -> bool {
        let is_left = self.probe.thickness() - depth >= self.slack;
        if is_left {
            self.probe = self.probe.grown(-depth);
        }
        is_left
    }

    pub(super) fn note(&mut self, hit: CharacterHit) {
        if self.hits.iter().all(|known| (known.shape, known.surface) != (hit.shape, hit.surface)) {
            self.hits.push(hit);
        }
    }

    pub(super) fn stand_on(&mut self, ground: CharacterHit) {
        self.note(ground);
        self.ground = Some(ground);
    }

    /// Moves along `way` as far as it is free. If something is in it, gives the share that was done, and the hit.
    pub(super) fn advance(&mut self, way: Vec3) -> Flow<Option<(f32, CharacterHit)>> {
        let length = way.length();
        if length < MIN_MOVE {
            return Ok(None);
        }
        let Some((distance, hit)) = self.sweep(way / length, length)? else {
            self.motion += way;
            return Ok(None);
        };
        let share = distance.max(0.0) / length;
        self.motion += way * share;
        Ok(Some((share, hit)))
    }

    /// How far it can go along the unit vector `direction`, if that is less than `length`. The distance is
    /// negative where it is too near already. If it starts inside something, it gets out first.
    pub(super) fn sweep(&mut self, direction: Vec3, length: f32) -> Flow<Option<(f32, CharacterHit)>> {
        let found = loop {
            match self.cast(direction, length + LOOK_AHEAD * self.slack)? {
                Some(hit) if hit.distance == 0.0 => self.recover()?,
                found => break found,
            }
        };
        if let Some(hit) = self.leaning.iter().find(|hit| hit.normal.dot(direction) < -1e-3) {
            return Ok(Some((0.0, *hit)));
        }
        Ok(found.and_then(|Hit { entity, shape, distance, point, normal, triangle }| {
            let distance = distance - self.slack / (-normal.dot(direction)).max(1e-6);
            // Without this, rounding would keep a character at rest moving.
            let distance = if distance.abs() < 0.2 * self.slack { 0.0 } else { distance };
            let hit = CharacterHit { entity, shape, triangle, point, normal, surface: self.classify(normal) };
            (distance < length).then_some((distance, hit))
        }))
    }

    pub(super) fn cast(&self, direction: Vec3, length: f32) -> Result<Option<Hit>> {
        let probe = self.probe.to_shape();
        self.ask(&[], |scope| self.physics.cast_shape(&probe, self.pose(), direction, length, scope))
    }

    pub(super) fn ray(&self, ray: Ray, length: f32, skipped: &[ShapeId]) -> Result<Option<Hit>> {
        self.ask(skipped, |scope| self.physics.raycast(ray, length, scope))
    }

    /// Fills `penetrations` with what the probe overlaps.
    pub(super) fn find_penetrations(&mut self) -> Result {
        let mut found = std::mem::take(&mut self.penetrations);
        let (physics, probe) = (self.physics, self.probe.to_shape());
        let outcome =
            self.ask(&[], |scope| physics.penetrations_into(&probe, self.pose(), scope, &mut found));
        self.penetrations = found;
        outcome
    }

    pub(super) fn pose(&self) -> Pose {
        Pose::new(self.center(), self.start.rotation)
    }

    /// Whether the shape is solid to it.
    pub(super) fn meets(&self, other: ShapeInfo) -> bool {
        self.obstacles.includes(other) && !self.passed.contains(&other.entity)
    }

    /// Runs a query among the shapes of its layers that `accepts`.
    pub(super) fn among<R>(
        &self,
        accepts: &dyn Fn(ShapeInfo) -> bool,
        query: impl FnOnce(QueryScope<'_>) -> R,
    ) -> R {
        query(self.obstacles.query.and(accepts))
    }

    pub(super) fn has_moved(&self, entity: Entity) -> bool {
        self.physics.scene().previous_pose(entity).is_some()
    }

    fn ask<R>(&self, skipped: &[ShapeId], query: impl FnOnce(QueryScope<'_>) -> R) -> R {
        let moves = |entity| self.has_moved(entity) || self.characters.is_carried(self.physics, entity);
        let blocks = |other: ShapeInfo| {
            self.meets(other)
                && !(self.skips_movers && moves(other.entity))
                && !skipped.contains(&other.shape)
                && self.leaning.iter().all(|hit| hit.shape != other.shape)
        };
        self.among(&blocks, query)
    }
}

pub(super) fn up_of(rotation: Quat) -> Vec3 {
    (rotation * Vec3::Y).normalize()
}

/// For the work of a step, which no caller can mend: `None` for a character that is at the limits of place or size, or
/// whose shape the game has made unfit. Its next move gets that error.
pub(super) fn within_limits<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(PhysicsError::InvalidValue { .. }) => Ok(None),
        other => other.map(Some),
    }
}
