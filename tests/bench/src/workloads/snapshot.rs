//! Saving and restoring 1,000 awake boxes in stacks of ten, in memory. Bare rapier clones the fields of its world
//! that are state. Both sides drop the copy that they replace.

use physics_core::prelude::*;
use physics_rapier::RapierPhysics;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};

use super::Size;
use crate::Result;
use crate::report::{Goal, Row};
use crate::timing::{Counts, race, timed};

const TURNS: usize = 41;

pub(super) fn save_and_restore(size: Size) -> Result<Vec<Row>> {
    let (mut engine, mut bare) = (Engine::new(RapierPhysics::new())?, PhysicsWorld::new());
    engine.spawn(
        Transform::from_xyz(0.0, -0.5, 0.0),
        Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(200.0, 1.0, 200.0))),
    )?;
    bare.insert_collider(ColliderBuilder::cuboid(100.0, 0.5, 100.0).translation(Vec3::Y * -0.5), None);
    let block =
        Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE)).with_sleep_thresholds(None);
    for index in 0..size.of(1000) {
        let at =
            Vec3::new((index / 100) as f32 * 1.5, (index % 10) as f32 + 0.5, (index / 10 % 10) as f32 * 1.5);
        engine.spawn(Transform::from_position(at), block.clone())?;
        bare.insert(
            RigidBodyBuilder::dynamic().translation(at).can_sleep(false),
            ColliderBuilder::cuboid(0.5, 0.5, 0.5),
        );
    }
    for _ in 0..30 {
        engine.step()?;
        bare.step();
    }

    let (mut snapshot, mut saved) = (engine.snapshot(), copy(&bare));
    let count = |engine: &Engine| Ok(Counts::bodies(engine.entity_count() - 1));
    let mut save = |_| {
        timed(|| {
            snapshot = engine.snapshot();
            count(&engine)
        })
    };
    let mut save_bare = |_| {
        timed(|| {
            saved = copy(&bare);
            Ok(Counts::bodies(saved.bodies.len()))
        })
    };
    let [ours, peer] = race(TURNS, 1, [("rapier backend", &mut save), ("rapier clone", &mut save_bare)])?;
    let saving = Row::new("save", ours, peer, Goal::Within(1.5));

    let mut restore = |_| {
        timed(|| {
            engine.restore(&snapshot)?;
            count(&engine)
        })
    };
    let mut restore_bare = |_| {
        timed(|| {
            bare = copy(&saved);
            Ok(Counts::bodies(bare.bodies.len()))
        })
    };
    let [ours, peer] =
        race(TURNS, 1, [("rapier backend", &mut restore), ("rapier clone", &mut restore_bare)])?;
    Ok(vec![saving, Row::new("restore", ours, peer, Goal::Within(1.5))])
}

fn copy(world: &PhysicsWorld) -> PhysicsWorld {
    PhysicsWorld {
        islands: world.islands.clone(),
        broad_phase: world.broad_phase.clone(),
        narrow_phase: world.narrow_phase.clone(),
        bodies: world.bodies.clone(),
        colliders: world.colliders.clone(),
        ..PhysicsWorld::new()
    }
}
