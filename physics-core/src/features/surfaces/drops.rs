//! The entities that are dropping through a one-way shape. A drop only lasts until the entity is too deep in the shape to
//! be held: from there it passes as anything does that is half way through.

use std::collections::BTreeMap;

use physics_design::glam::Vec3;
use physics_design::{ShapeId, SurfaceDesc};

use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Result, ensure};
use crate::stored::stored_fields;
use crate::subsystem::{Context, SectionReader, SectionWriter, Subsystem};
use crate::world::listener::Phase;
use crate::world::scene::Scene;
use crate::world::{PhysicsManager, World};

/// Well beyond the depth to which a one-way shape holds, in metres.
const DEPTH: f32 = 0.06;
/// In seconds.
const LONGEST: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Drops {
    /// Each of these entities has a collider, and so has its ground.
    pub(super) records: BTreeMap<Entity, DropState>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct DropState {
    ground: Entity,
    /// Of the shapes that it passes, in world space.
    pub(super) direction: Vec3,
    /// Of the ground where it stood, in world space.
    normal: Vec3,
    /// Where the entity was, in the ground's frame.
    start: Vec3,
    /// How far it is to sink, in metres.
    depth: f32,
    /// In seconds.
    age: f32,
}

stored_fields!(struct DropState { ground, direction, normal, start, depth, age = 0.0 });

impl DropState {
    /// `None` unless the shape is one-way.
    pub(super) fn new(
        physics: &PhysicsManager,
        entity: Entity,
        (shape, normal, clearance): (ShapeId, Vec3, f32),
    ) -> Option<Self> {
        let (direction, scene) = (physics.world().one_way(shape)?, physics.scene());
        let ground = physics.colliders().owner(scene, shape)?;
        let start = scene.world(ground).pose().inverse_transform_point(scene.world(entity).position);
        Some(Self { ground, direction, normal, start, depth: DEPTH + clearance, age: 0.0 })
    }

    /// Whether the entity has sunk in, or has left upwards.
    fn is_over(&self, scene: &Scene, entity: Entity) -> bool {
        let start = scene.world(self.ground).pose().transform_point(self.start);
        let sunk = (start - scene.world(entity).position).dot(self.normal);
        // Rising ground holds what it has risen into during one step.
        let before = scene.previous_pose(self.ground).map_or(start, |it| it.from.transform_point(self.start));
        sunk > self.depth + (start - before).dot(self.normal).max(0.0) || sunk < -DEPTH || self.age >= LONGEST
    }
}

/// Whether a drop of `entity` takes it through `shape`.
#[inline]
pub(in crate::features) fn drops_through(world: &World, entity: Entity, shape: ShapeId) -> bool {
    let Some(drop) = world.listeners().get::<Drops>().and_then(|all| all.records.get(&entity)) else {
        return false;
    };
    world.one_way(shape).is_some_and(|direction| direction.dot(drop.direction) >= SurfaceDesc::ONE_WAY_COSINE)
}

impl Subsystem for Drops {
    const NAME: &'static str = "drops";
    const ORDER: i32 = 1250;

    fn during_step(&mut self, cx: &mut Context<'_>, phase: Phase) {
        let (world, backend) = cx.physics_mut().world_and_backend();
        let Some(dynamics) = backend.dynamics().filter(|_| phase == Phase::BeforeSimulation) else { return };
        for (&entity, drop) in &self.records {
            if world.colliders().is_dynamic(entity) && world.colliders().record(entity).in_backend {
                dynamics.drop_through(entity.collider_id(), drop.direction);
            }
        }
    }

    fn after_step(&mut self, cx: &mut Context<'_>) -> Result {
        self.records.retain(|&entity, drop| {
            drop.age += cx.step_length();
            !drop.is_over(cx.physics().scene(), entity)
        });
        Ok(())
    }

    fn collider_removed(&mut self, entity: Entity) {
        self.records.retain(|&other, drop| other != entity && drop.ground != entity);
    }

    fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    fn save(&self, section: &mut SectionWriter<'_>) {
        let Self { records } = self;
        section.write_per_entity(records, DropState::clone);
    }

    fn load(section: &mut SectionReader<'_, '_>) -> Result<Self> {
        let mut records = section.read_per_entity(|section, entity, drop: DropState| {
            section.physics.collider(entity)?;
            check::within("direction", drop.direction, 1.01)?;
            check::within("normal", drop.normal, 1.01)?;
            check::finite("start", drop.start)?;
            check::non_negative("depth", drop.depth)?;
            check::non_negative("age", drop.age).map(|_| drop)
        })?;
        // An edit may have taken the ground out of the file.
        records.retain(|_, drop| section.has_collider(drop.ground));
        Ok(Self { records })
    }

    fn validate(&self, physics: &PhysicsManager) -> Result {
        let is_whole = |(&entity, drop): (&Entity, &DropState)| {
            physics.has_collider(entity) && physics.has_collider(drop.ground)
        };
        ensure!(self.records.iter().all(is_whole), "a drop has lost its collider or its ground");
        Ok(())
    }
}
