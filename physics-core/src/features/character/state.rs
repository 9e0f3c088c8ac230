use std::collections::{BTreeMap, BTreeSet};

use physics_design::glam::Vec3;
use physics_design::{ColliderKind, Pose};

use super::belts::belt_under;
use super::senses::Senses;
use super::shove::Exchange;
use super::{Character, CharacterHit};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, Handle, Result, ensure};
use crate::base::limits::MAX_SPEED;
use crate::subsystem::{Context, Placing, SectionReader, SectionWriter, Selection, Subsystem};
use crate::world::PhysicsManager;
use crate::world::listener::Phase;
use crate::world::query::Penetration;

#[derive(Clone, Debug, Default)]
pub(super) struct Characters {
    /// Each of these entities has a collider.
    pub(super) records: BTreeMap<Entity, CharacterState>,
    /// Each character that stands on another, after that other. It may hold pairs that have parted.
    pub(super) mounted: BTreeSet<(Entity, Entity)>,
    /// Those that the backend is moving to where they are heading. Empty between steps.
    pub(super) anticipated: Vec<Entity>,
    /// Empty between steps.
    pub(super) exchange: Exchange,
    /// Kept only for its memory.
    pub(super) penetrations: Vec<Penetration>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct CharacterState {
    pub(super) definition: Character,
    /// What falling, jumping and the platform that it left add to its walk, in m/s.
    pub(super) air_velocity: Vec3,
    /// The level velocity that others have given it, relative to its ground. The step moves it by this.
    pub(super) shove: Vec3,
    pub(super) footing: Option<Footing>,
    /// Whether its next walk takes off.
    pub(super) is_jumping: bool,
    /// Whether a gravity zone has turned it, so that it has to turn back outside.
    pub(super) is_turned: bool,
    pub(super) gait: Gait,
    pub(super) senses: Senses,
    /// How much it has pushed since the last step, in N s.
    pub(super) impulse_spent: f32,
}

/// Which calls have moved it lately. Two steps of `move_by` without a `walk` end its flight, as on a ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    /// None since the last step.
    Idle,
    /// It has walked since the last step.
    Walked,
    /// Only `move_by` has, since the last step.
    Moved,
    /// Only `move_by` had, before an earlier step.
    Held,
    /// And again since.
    HeldAndMoved,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Footing {
    pub(super) ground: CharacterHit,
    /// Where the character was when it found this ground. If it is elsewhere now, it has been teleported off it.
    pub(super) position: Vec3,
}

impl Subsystem for Characters {
    const NAME: &'static str = "characters";
    const ORDER: i32 = 1500;

    fn before_step(&mut self, cx: &mut Context<'_>) -> Result {
        let outcome = self.exchange_momentum(cx);
        self.press_on_ground(cx);
        outcome
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> Result {
        self.feel_contacts(cx)
    }

    fn during_step(&mut self, cx: &mut Context<'_>, phase: Phase) {
        if phase == Phase::AfterMotion {
            self.records.values_mut().for_each(CharacterState::end_step);
            self.follow_ground(cx);
            self.follow_surfaces(cx);
            self.list_riders();
        } else if phase == Phase::AfterBodyEvents {
            self.raise_events(cx);
        }
    }

    fn collider_removed(&mut self, entity: Entity) {
        self.records.remove(&entity);
    }

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        for record in self.records.values_mut() {
            if let Some(footing) = &mut record.footing {
                visit(&mut footing.position);
                visit(&mut footing.ground.point);
            }
            record.senses.for_each_world_point(visit);
        }
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        self.records.keys().for_each(|&entity| need(Handle::Entity(entity), Feature::ShapeQueries));
    }

    fn copy_for(&self, selection: &Selection<'_>) -> Option<Self> {
        Some(Self { records: selection.pick(&self.records)?, ..Self::default() })
    }

    /// A copy is a new character in flight: it has yet to find what it stands on and touches.
    fn add_copy(&mut self, copy: Self, placing: &mut Placing<'_>) {
        for (entity, CharacterState { definition, air_velocity, shove, is_turned, .. }) in copy.records {
            let record = CharacterState {
                air_velocity: placing.velocity(air_velocity),
                shove: placing.velocity(shove),
                is_turned,
                ..CharacterState::new(definition)
            };
            self.records.insert(placing.entity(entity), record);
        }
    }

    fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        let Self { records, mounted: _, anticipated: _, exchange: _, penetrations: _ } = self;
        section.write_per_entity(records, CharacterState::clone);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        let mut all = Self { records: section.read_per_entity(super::stored::load)?, ..Self::default() };
        all.list_riders();
        Ok(all)
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        ensure!(self.anticipated.is_empty(), "the backend has a character ahead of its place");
        ensure!(
            self.records.keys().all(|&entity| physics.has_collider(entity)),
            "a character has no collider"
        );
        Ok(())
    }
}

impl Characters {
    pub(super) fn record_mut(&mut self, entity: Entity) -> &mut CharacterState {
        self.records.get_mut(&entity).expect("the character has been checked")
    }

    /// Whether the entity is a character that others can move now.
    pub(super) fn is_yielding(&self, physics: &PhysicsManager, entity: Entity) -> bool {
        self.records.get(&entity).is_some_and(|record| record.definition.is_yielding())
            && is_movable(physics, entity)
    }

    pub(super) fn set_footing(&mut self, entity: Entity, ground: Option<CharacterHit>, position: Vec3) {
        let before = std::mem::replace(
            &mut self.record_mut(entity).footing,
            ground.map(|ground| Footing { ground, position }),
        );
        if let Some(CharacterHit { entity: carrier, .. }) = ground
            && before.is_none_or(|before| before.ground.entity != carrier)
            && self.records.contains_key(&carrier)
        {
            self.mounted.insert((carrier, entity));
        }
    }
}

impl CharacterState {
    pub(super) fn new(definition: Character) -> Self {
        Self {
            definition,
            air_velocity: Vec3::ZERO,
            shove: Vec3::ZERO,
            footing: None,
            is_jumping: false,
            is_turned: false,
            gait: Gait::Idle,
            senses: Senses::default(),
            impulse_spent: 0.0,
        }
    }

    pub(super) fn add_shove(&mut self, velocity: Vec3) {
        self.shove = check::clamped(self.shove + velocity, MAX_SPEED);
    }

    /// How fast its ground moves under it; zero in the air.
    pub(super) fn carry(&self, physics: &PhysicsManager, entity: Entity) -> Vec3 {
        let pose = physics.scene().world(entity).pose();
        self.ground(physics, pose.position).map_or(Vec3::ZERO, |ground| self.carry_by(physics, ground, pose))
    }

    /// How fast `ground` takes it along, with its feet at `pose`.
    pub(super) fn carry_by(&self, physics: &PhysicsManager, ground: CharacterHit, pose: Pose) -> Vec3 {
        if self.definition.is_trifle(physics, ground.entity) {
            return Vec3::ZERO;
        }
        physics.colliders().velocity_at(physics.scene(), ground.entity, pose.position).linear
            + belt_under(physics, ground, pose)
    }

    fn end_step(&mut self) {
        self.impulse_spent = 0.0;
        if self.gait == Gait::HeldAndMoved {
            (self.air_velocity, self.is_jumping) = (Vec3::ZERO, false);
        }
        self.gait = if matches!(self.gait, Gait::Idle | Gait::Walked) { Gait::Idle } else { Gait::Held };
    }

    /// Its ground, if that is still there and the character, now at `position`, has not been taken off it.
    pub(super) fn ground(&self, physics: &PhysicsManager, position: Vec3) -> Option<CharacterHit> {
        let footing =
            self.footing.filter(|footing| footing.position.distance(position) <= self.definition.skin)?;
        let shape = physics.colliders().get_shape(footing.ground.shape)?;
        (shape.in_backend && !shape.definition.is_trigger).then_some(footing.ground)
    }
}

impl Gait {
    pub(super) fn after_move_by(self) -> Self {
        match self {
            Self::Idle => Self::Moved,
            Self::Held => Self::HeldAndMoved,
            Self::Walked | Self::Moved | Self::HeldAndMoved => self,
        }
    }
}

/// Whether the character is enabled and still kinematic.
pub(super) fn is_movable(physics: &PhysicsManager, entity: Entity) -> bool {
    let collider = physics.colliders().record(entity);
    collider.in_backend && collider.kind == ColliderKind::Kinematic
}
