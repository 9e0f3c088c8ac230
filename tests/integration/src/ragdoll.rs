//! Bad ragdolls, and ragdolls that lose their parts or their dynamics.

use physics_core::prelude::*;
use physics_core::{Bone, Ragdoll, RagdollMode, RagdollMotors};

use crate::support::*;

fn person(engine: &mut Engine, transform: Transform, mode: RagdollMode) -> Entity {
    engine.spawn_ragdoll(transform, Ragdoll::humanoid(1.8, 75.0).with_mode(mode)).unwrap()
}

fn run(engine: &mut Engine, steps: u32) {
    (0..steps).for_each(|_| engine.step().unwrap());
}

#[test]
fn a_bad_definition_is_named_and_leaves_nothing() -> TestResult {
    let bone = |name: &str| Bone::new(name, Vec3::ZERO, Vec3::Y, 0.1, 1.0);
    let mut engine = rapier();
    let root = engine.create_entity(Transform::IDENTITY)?;
    for (bones, words) in [
        (vec![], ["bones", "0"]),
        (vec![bone("hip"), bone("leg").with_parent("spine")], ["leg", "spine"]),
        (vec![bone("hip"), bone("hip")], ["hip", "unique"]),
        (vec![bone("hip").with_parent("leg"), bone("leg").with_parent("hip")], ["hip", "cycle"]),
        (vec![bone("hip"), Bone::new("leg", Vec3::ZERO, Vec3::Y, -0.1, 1.0)], ["leg", "radius"]),
        (vec![bone("hip"), bone("leg").with_parent("hip").with_hinge(Vec3::X, 1.0, 0.0)], ["leg", "min"]),
    ] {
        let (ragdoll, before) = (Ragdoll::new(bones), engine.state_hash());
        let message = engine.add_ragdoll(root, ragdoll.clone()).unwrap_err().to_string();
        assert_eq!(engine.spawn_ragdoll(Transform::IDENTITY, ragdoll).unwrap_err().to_string(), message);
        assert_eq!(engine.state_hash(), before);
        assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
        assert_eq!((engine.entity_count(), engine.joints().count()), (1, 0));
    }
    let mut engine = lite();
    let root = engine.create_entity(Transform::IDENTITY)?;
    assert!(matches!(
        engine.add_ragdoll(root, Ragdoll::humanoid(1.8, 75.0)),
        Err(PhysicsError::Unsupported { .. })
    ));
    Ok(())
}

#[test]
fn it_outlives_a_lost_bone_and_goes_with_its_entity() -> TestResult {
    let mut engine = rapier();
    let root = person(&mut engine, Transform::IDENTITY, RagdollMode::Animated);
    engine.destroy_entity(engine.ragdoll(root)?.bone("left_upper_arm").unwrap())?;
    engine.step()?;
    engine.ragdoll_mut(root)?.set_motors(Some(RagdollMotors::default()))?;
    engine.ragdoll_mut(root)?.set_mode(RagdollMode::Simulated)?;
    engine.step()?;
    assert_eq!((engine.ragdoll(root)?.pose().len(), engine.joints().count()), (12, 9));

    assert_eq!(engine.add_ragdoll(root, Ragdoll::humanoid(1.0, 20.0)), Err(PhysicsError::HasRagdoll(root)));
    assert_eq!(engine.ragdolls().collect::<Vec<_>>(), [engine.ragdoll(root)?.entity()]);
    engine.remove_ragdoll(root)?;
    assert_eq!(engine.remove_ragdoll(root), Err(PhysicsError::NoRagdoll(root)));
    assert_eq!((engine.entity_count(), engine.joints().count()), (1, 0));
    engine.add_ragdoll(root, Ragdoll::humanoid(1.0, 20.0))?;
    assert!(engine.has_ragdoll(root));
    engine.destroy_entity(root)?;
    assert!(!engine.has_ragdoll(root));
    engine.step()?;
    assert_eq!((engine.entity_count(), engine.joints().count()), (0, 0));
    Ok(())
}

#[test]
fn without_dynamics_an_animated_ragdoll_holds_its_pose() -> TestResult {
    let mut engine = rapier();
    let root = person(&mut engine, Transform::IDENTITY, RagdollMode::Animated);
    let (mut pose, bone) = (engine.ragdoll(root)?.target_pose(), engine.ragdoll(root)?.bones()[0]);
    pose[0].position.x += 0.1;
    engine.ragdoll_mut(root)?.set_target_pose(&pose)?;
    engine.step()?;
    let mut frozen = lite();
    frozen.restore(&engine.snapshot().without_dynamics()?)?;
    run(&mut frozen, 10);
    assert_eq!(frozen.world_transform(bone)?, engine.world_transform(bone)?);
    Ok(())
}

#[test]
fn a_bone_on_a_gear_is_refused_before_anything_is_made() {
    use physics_core::{Bone, Joint, Ragdoll};
    let mut engine = Engine::new(physics_rapier::RapierPhysics::new()).unwrap();
    let bone = |name| Bone::new(name, Vec3::ZERO, Vec3::Y, 0.1, 1.0);
    let arm = bone("arm").with_parent("trunk").with_joint(Joint::gear(Vec3::X, 2.0));
    let error = engine.spawn_ragdoll(Transform::IDENTITY, Ragdoll::new([bone("trunk"), arm])).unwrap_err();
    assert!(error.to_string().contains("\"arm\""), "{error}");
    assert_eq!(engine.entity_count(), 0);
}
