use std::collections::BTreeMap;

use physics_design::glam::Vec3;

use super::{Character, CharacterHit};
use crate::base::entity::Entity;
use crate::base::error::{Feature, Handle, Result, ensure};
use crate::subsystem::{Context, SectionReader, SectionWriter, Subsystem};
use crate::world::PhysicsManager;
use crate::world::listener::Phase;
use crate::world::query::Penetration;

#[derive(Clone, Debug, Default)]
pub(super) struct Characters {
    /// Each of these entities has a collider.
    pub(super) records: BTreeMap<Entity, CharacterState>,
    /// Those that the backend is moving ahead with their ground. Empty between steps.
    pub(super) anticipated: Vec<Entity>,
    /// Kept only for its memory.
    pub(super) penetrations: Vec<Penetration>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CharacterState {
    pub(super) definition: Character,
    /// What falling, jumping and the platform that it left add to its walk, in m/s.
    pub(super) air_velocity: Vec3,
    pub(super) footing: Option<Footing>,
    /// How much it has pushed since the last step, in N s.
    pub(super) impulse_spent: f32,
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
        self.press_on_ground(cx);
        Ok(())
    }

    fn during_step(&mut self, cx: &mut Context<'_>, phase: Phase) {
        if phase == Phase::AfterMotion {
            self.follow_ground(cx);
        }
    }

    fn collider_removed(&mut self, entity: Entity) {
        self.records.remove(&entity);
    }

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        for footing in self.records.values_mut().filter_map(|record| record.footing.as_mut()) {
            visit(&mut footing.position);
            visit(&mut footing.ground.point);
        }
    }

    fn needs(&self, need: &mut dyn FnMut(Handle, Feature)) {
        self.records.keys().for_each(|&entity| need(Handle::Entity(entity), Feature::ShapeQueries));
    }

    fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        let Self { records, anticipated: _, penetrations: _ } = self;
        section.write_per_entity(records, CharacterState::clone);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        Ok(Self { records: section.read_per_entity(super::stored::load)?, ..Self::default() })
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
}

impl CharacterState {
    pub(super) fn new(definition: Character) -> Self {
        Self { definition, air_velocity: Vec3::ZERO, footing: None, impulse_spent: 0.0 }
    }

    /// Its ground, if that is still there and the character, now at `position`, has not been taken off it.
    pub(super) fn ground(&self, physics: &PhysicsManager, position: Vec3) -> Option<CharacterHit> {
        let footing =
            self.footing.filter(|footing| footing.position.distance(position) <= self.definition.skin)?;
        let shape = physics.colliders().get_shape(footing.ground.shape)?;
        (shape.in_backend && !shape.definition.is_trigger).then_some(footing.ground)
    }
}
