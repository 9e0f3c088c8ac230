//! Switching the backend of a live engine.

use physics_core::{Feature, Handle};

use crate::scenes::{at, body, cube, everything_running};
use crate::support::*;

#[test]
fn a_refusal_lists_all_that_is_in_the_way_and_changes_nothing() -> TestResult {
    let mut engine = rapier();
    let (a, b) =
        (engine.spawn(at(0.0, 0.0, 0.0), body(cube()))?, engine.spawn(at(2.0, 0.0, 0.0), body(cube()))?);
    let joint = engine.add_joint(a, Some(b), Joint::ball())?;
    engine.set_enabled(b, false)?;
    let hash = engine.state_hash();

    let error = engine.switch_backend(LitePhysics::new()).unwrap_err();
    let PhysicsError::Incompatible { backend: "lite", obstacles, .. } = &error else { panic!("{error}") };
    let found: Vec<_> = obstacles.iter().map(|obstacle| (obstacle.handle, obstacle.feature)).collect();
    let dynamic = |entity| (Handle::Entity(entity), Feature::Dynamics);
    assert_eq!(found, [dynamic(a), dynamic(b), (Handle::Joint(joint), Feature::Joints)]);
    assert!(error.to_string().contains("dynamics (needed by Entity(0v0), Entity(1v0)) or joints"), "{error}");
    assert_eq!((engine.state_hash(), engine.physics().backend_name()), (hash, "rapier"));
    assert_eq!(lite().restore(&engine.snapshot()), Err(error));
    Ok(())
}

#[test]
fn a_stack_feels_no_false_event_awake_or_asleep() -> TestResult {
    for settling in [15, 120] {
        let mut engine = rapier();
        engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(ColliderShape::plane()))?;
        engine.spawn(at(0.0, 1.0, 0.0), Collider::new_static().with_shape(cube().with_trigger(true)))?;
        let stack = [0.5, 1.5, 2.5].map(|y| engine.spawn(at(0.0, y, 0.0), body(cube())).unwrap());
        steps(&mut engine, settling)?;
        let hash = engine.state_hash();
        engine.switch_backend(RapierPhysics::new())?;
        assert_eq!(engine.state_hash(), hash);
        assert_eq!(steps(&mut engine, 5)?, []);
        assert_eq!(engine.collider(stack[1])?.contacts().len(), 2);
        assert_eq!(engine.collider(stack[2])?.is_sleeping(), settling == 120);
    }
    Ok(())
}

#[test]
fn any_scene_opens_on_lite_without_its_dynamics() -> TestResult {
    let engine = everything_running()?;
    let mut frozen = restored(lite(), &engine.snapshot().without_dynamics()?)?;
    assert!(frozen.entities().eq(engine.entities()));
    steps(&mut frozen, 3)?;
    let top = crate::scenes::named(&engine, "top");
    assert_eq!(frozen.world_transform(top)?, engine.world_transform(top)?);
    Ok(())
}
