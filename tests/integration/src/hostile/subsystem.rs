//! A game's subsystem that does all that its context allows, to stale entities too.

use physics_core::prelude::*;
use physics_core::subsystem::{Context, SectionReader, SectionWriter, Subsystem};

use super::definitions as make;
use super::dice::Dice;
use crate::support::*;

#[derive(Clone, Default)]
pub(super) struct Poltergeist {
    /// It forgets none, and a point may be anything.
    haunted: Vec<(Entity, Vec3)>,
    seed: u64,
}

impl Poltergeist {
    pub(super) fn haunt(&mut self, entity: Entity, point: Vec3, seed: u64) {
        self.haunted.push((entity, point));
        self.seed = seed;
    }

    fn act(&mut self, cx: &mut Context<'_>) -> TestResult {
        let mut dice = Dice::new(self.seed);
        for &(entity, point) in &self.haunted {
            if let Err(error) = disturb(cx, &mut dice, entity, point) {
                assert!(!matches!(error, PhysicsError::Backend { .. }), "{error}");
            }
        }
        self.seed = dice.rng.u64(..);
        if dice.is_wild() { Err(PhysicsError::script("a poltergeist")) } else { Ok(()) }
    }
}

fn disturb(cx: &mut Context<'_>, dice: &mut Dice, entity: Entity, point: Vec3) -> TestResult {
    let origin = cx.world_transform(entity)?.position;
    cx.is_active(entity)?;
    match dice.rng.u8(..20) {
        0 => cx.collider_mut(entity)?.set_kind(make::kind(dice)),
        1 => cx.collider_mut(entity)?.add_shape(make::shape(dice)?).map(drop),
        2 => {
            let shape = cx.collider(entity)?.shapes().pop();
            shape.map_or(Ok(()), |shape| cx.collider_mut(entity)?.remove_shape(shape).map(drop))
        }
        3 => cx.collider_mut(entity)?.set_sleeping(true),
        4 => cx.collider_mut(entity)?.move_to(point, dice.rotation()),
        5..10 => cx.collider_mut(entity)?.apply_force_at_point(dice.vector(50.0), point),
        _ => cx.physics().raycast_between(origin, point, &QueryFilter::default()).map(drop),
    }
}

impl Subsystem for Poltergeist {
    const NAME: &'static str = "hostile:poltergeist";
    /// In among the engine's own.
    const ORDER: i32 = 1550;

    fn before_step(&mut self, cx: &mut Context<'_>) -> TestResult {
        self.act(cx)
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> TestResult {
        self.act(cx)
    }

    fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        self.haunted.iter_mut().for_each(|(_, point)| visit(point));
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        section.write("haunted", &self.haunted);
        section.write("seed", &self.seed);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self, PhysicsError> {
        Ok(Self { haunted: section.read("haunted")?, seed: section.read("seed")? })
    }
}
