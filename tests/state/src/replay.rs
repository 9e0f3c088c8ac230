//! Restoring and replaying, and switching backend without dynamics, equal the unbroken run.

use fastrand::Rng;
use physics_core::SoftBody;
use physics_core::glam::Vec2;
use physics_differential::check;
use physics_differential::program::{Op, program};

use crate::scenes::{at, body, cube, everything};
use crate::support::*;

type Interruption = fn(&mut Engine) -> TestResult;

/// Runs each random program unbroken, and with `interrupt` after every few calls.
fn check_programs(name: &str, start: fn() -> Engine, interrupt: Interruption) {
    check(name, 12, program(), |ops: Vec<Op>| {
        let (mut unbroken, mut broken) = (start(), start());
        for (position, op) in ops.iter().enumerate() {
            let (expected, got) = (op.apply(&mut unbroken), op.apply(&mut broken));
            if expected != got {
                return Err(format!("call {position} gave {got:?}, and unbroken {expected:?}"));
            }
            if position % 7 == 3 {
                interrupt(&mut broken).and_then(|()| broken.validate()).map_err(|error| error.to_string())?;
                if broken.state_hash() != unbroken.state_hash() {
                    return Err(format!("the hashes differ after call {position}"));
                }
            }
        }
        Ok(())
    });
}

/// Takes a snapshot, strays from it, and comes back through `carry`.
fn roll_back(engine: &mut Engine, carry: fn(&Snapshot) -> TestResult<Snapshot>) -> TestResult {
    let snapshot = carry(&engine.snapshot())?;
    let first = engine.entities().next();
    if let Some(first) = first {
        engine.destroy_entity(first)?;
    }
    engine.spawn(Transform::IDENTITY, Collider::new_kinematic().with_shape(cube().with_trigger(true)))?;
    engine.update(0.021)?;
    assert!(engine.restore(&snapshot)?.is_exact || engine.soft_bodies().next().is_some());
    Ok(())
}

#[test]
fn random_programs_replay_from_memory() {
    for start in [lite, rapier] {
        check_programs("memory", start, |engine| roll_back(engine, |snapshot| Ok(snapshot.clone())));
    }
}

#[test]
fn random_programs_replay_from_bytes() {
    for start in [lite, rapier] {
        check_programs("bytes", start, |engine| roll_back(engine, through_bytes));
    }
}

#[test]
fn random_programs_replay_from_scene_files() {
    check_programs("files", lite, |engine| roll_back(engine, through_json));
}

#[test]
fn random_programs_survive_switches_of_backend() {
    check_programs("switch", lite, |engine| match engine.physics().backend_name() {
        "lite" => engine.switch_backend(RapierPhysics::new()),
        _ => engine.switch_backend(LitePhysics::new()),
    });
}

/// One random call, which may be refused.
pub(crate) fn poke(engine: &mut Engine, rng: &mut Rng) -> TestResult {
    let entities: Vec<Entity> = engine.entities().skip(1).collect();
    let [entity, other] = [(); 2].map(|()| entities[rng.usize(..entities.len())]);
    let vector = Vec3::new(rng.f32() - 0.5, rng.f32(), rng.f32() - 0.5) * 3.0;
    match rng.u8(..11) {
        0 | 1 => engine
            .spawn(at(vector.x, vector.y + 1.0, vector.z), body(cube()).with_continuous(rng.bool()))
            .map(drop),
        2 => engine.destroy_entity(entity),
        3 => engine.set_enabled(entity, rng.bool()),
        4 => engine.set_position(entity, vector + Vec3::Y),
        5 => engine.set_scale(entity, Vec3::splat(0.5 + rng.f32())),
        6 => engine.collider_mut(entity)?.apply_force(vector * 500.0),
        7 => engine.collider_mut(entity)?.set_linear_velocity(vector * 10.0),
        8 => engine.collider_mut(entity)?.set_sleeping(rng.bool()),
        9 => engine.collider_mut(entity)?.set_kind(if rng.bool() {
            ColliderKind::Dynamic
        } else {
            ColliderKind::Kinematic
        }),
        _ => engine.add_joint(entity, Some(other), Joint::rope(0.5).with_break_force(1e5)).map(drop),
    }
}

fn check_dynamics(interrupt: Interruption) -> TestResult {
    for seed in 0..4 {
        let mut runs = [(everything()?, Rng::with_seed(seed)), (everything()?, Rng::with_seed(seed))];
        for frame in 0..60 {
            let [unbroken, broken] = runs.each_mut().map(|(engine, rng)| poke(engine, rng));
            assert_eq!(unbroken, broken);
            let [(unbroken, _), (broken, _)] = &mut runs;
            if frame % 9 == seed {
                interrupt(broken)?;
                assert_eq!(broken.events(), unbroken.events());
            }
            assert_eq!(broken.update(0.023)?, unbroken.update(0.023)?);
            assert_eq!(broken.events(), unbroken.events(), "seed {seed}, frame {frame}");
            assert_eq!(broken.body_events(), unbroken.body_events(), "seed {seed}, frame {frame}");
            assert_eq!(broken.state_hash(), unbroken.state_hash(), "seed {seed}, frame {frame}");
            broken.validate()?;
        }
    }
    Ok(())
}

#[test]
fn dynamics_replay_from_memory_with_edits_pending() -> TestResult {
    check_dynamics(|engine| roll_back(engine, |snapshot| Ok(snapshot.clone())))
}

#[test]
fn dynamics_replay_from_bytes_with_edits_pending() -> TestResult {
    check_dynamics(|engine| roll_back(engine, through_bytes))
}

#[test]
fn a_hull_from_bytes_keeps_its_contacts_through_an_edit() -> TestResult {
    let mut engine = rapier();
    engine.spawn(
        at(0.0, -0.5, 0.0),
        Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(40.0, 1.0, 40.0))),
    )?;
    let hull = ColliderShape::convex_hull(vec![Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::Y])?;
    let sled = engine.spawn(Transform::IDENTITY, body(hull).with_linear_velocity(Vec3::X * 5.0))?;
    steps(&mut engine, 10)?;
    let mut copy = restored(rapier(), &through_bytes(&engine.snapshot())?)?;
    for engine in [&mut engine, &mut copy] {
        let shape = engine.collider(sled)?.shapes().into_iter().next().unwrap();
        engine.shape_mut(shape)?.set_material(Material::new(0.2, 0.0))?;
        steps(engine, 20)?;
    }
    assert_eq!(copy.state_hash(), engine.state_hash());
    Ok(())
}

#[test]
fn crumpled_soft_bodies_replay_exactly_wherever_the_restore_says_so() -> TestResult {
    let mut engine = rapier();
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
    let cloth = SoftBody::cloth_grid(Vec2::splat(1.5), 8, 8)?.with_self_collision(true);
    engine.spawn_soft_body(at(0.0, 2.0, 0.0).with_rotation(Quat::from_rotation_x(1.5)), cloth)?;
    engine.spawn_soft_body(at(0.0, 0.5, 0.0), SoftBody::cuboid(Vec3::ONE, 3)?)?;
    engine.spawn(at(0.0, 3.5, 0.0), body(cube()).with_mass(300.0))?;
    for _ in 0..12 {
        let snapshot = engine.snapshot();
        steps(&mut engine, 10)?;
        for (snapshot, must_be_exact) in [(through_bytes(&snapshot)?, false), (snapshot, true)] {
            let mut copy = rapier();
            let is_exact = copy.restore(&snapshot)?.is_exact;
            steps(&mut copy, 10)?;
            assert!(if is_exact { copy.state_hash() == engine.state_hash() } else { !must_be_exact });
        }
    }
    Ok(())
}

#[test]
fn replacing_shapes_and_bodies_leaves_nothing_in_the_solver() -> TestResult {
    let edits: [fn(&mut Engine, &mut Entity, f32) -> TestResult; 3] = [
        |engine, it, size| engine.set_scale(*it, Vec3::new(size, 1.0, 1.0)),
        |engine, it, _| {
            engine.destroy_entity(*it)?;
            engine.spawn(at(0.0, 0.5, 0.0), body(cube())).map(|new| *it = new)
        },
        |engine, it, _| {
            engine.destroy_entity(*it)?;
            let cloth = SoftBody::cloth_grid(Vec2::ONE, 2, 2)?;
            engine.spawn_soft_body(at(0.0, 0.02, 0.0), cloth).map(|new| *it = new)
        },
    ];
    for (case, edit) in edits.into_iter().enumerate() {
        let mut engine = rapier();
        engine.spawn(
            at(0.0, -0.5, 0.0),
            Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(40.0, 1.0, 40.0))),
        )?;
        let mut subject = engine.spawn(at(0.0, 0.5, 0.0), body(cube()))?;
        let mut sizes = Vec::new();
        for _ in 0..2 {
            for step in 0..300 {
                edit(&mut engine, &mut subject, [1.0, 1.1][step % 2])?;
                engine.step()?;
            }
            sizes.push(engine.snapshot().to_bytes().len());
        }
        // Counters take a byte more as they grow, where a leak would take several for each step.
        assert!(sizes[1] < sizes[0] + 150, "case {case}: {sizes:?}");
    }
    Ok(())
}
