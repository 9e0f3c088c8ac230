//! The modes and strengths of bones go wherever the state goes, and so does a ragdoll between a server and a client.

use physics_core::RagdollMode::{Animated, Simulated};
use physics_core::{Prefab, Ragdoll, RagdollMotors};

use crate::support::*;

/// It nods for some steps.
fn guard(mut engine: Engine) -> TestResult<(Engine, Entity)> {
    let guard =
        engine.spawn_ragdoll(Transform::IDENTITY, Ragdoll::humanoid(1.8, 75.0).with_mode(Animated))?;
    let mut pose = engine.ragdoll(guard)?.target_pose();
    engine.ragdoll_mut(guard)?.set_motors(Some(RagdollMotors::default()))?;
    engine.ragdoll_mut(guard)?.set_branch_strength("left_upper_arm", 0.01)?;
    for step in 0..5_u8 {
        pose[3].rotation = Quat::from_rotation_x(0.02 * f32::from(step));
        engine.ragdoll_mut(guard)?.set_target_pose(&pose)?;
        steps(&mut engine, 1)?;
    }
    Ok((engine, guard))
}

#[test]
fn an_animated_ragdoll_is_the_same_on_both_backends_and_moves_between_them() -> TestResult {
    let [(mut server, root), (mut client, _)] = [guard(lite())?, guard(rapier())?];
    assert_eq!(server.state_hash(), client.state_hash());
    assert_eq!(restored(lite(), &through_json(&client.snapshot())?)?.state_hash(), client.state_hash());
    client.switch_backend(LitePhysics::new())?;
    client.instantiate(&Prefab::from_entity(&server, root)?, Vec3::X * 5.0)?;
    assert_eq!(client.ragdolls().count(), 2);

    // What lite has kept of its joints holds it together.
    server.switch_backend(RapierPhysics::new())?;
    server.ragdoll_mut(root)?.set_branch_mode("belly", Simulated)?;
    steps(&mut server, 30)?;
    assert!((server.ragdoll(root)?.pose()[3].position.y - 0.89 * 1.8).abs() < 0.02);
    assert!(matches!(server.switch_backend(LitePhysics::new()), Err(PhysicsError::Incompatible { .. })));
    Ok(())
}

#[test]
fn a_hit_reaction_rolls_back_exactly_and_goes_through_a_file() -> TestResult {
    let (mut engine, root) = guard(rapier())?;
    engine.ragdoll_mut(root)?.set_branch_mode("left_upper_arm", Simulated)?;
    steps(&mut engine, 10)?;
    let (snapshot, mut copy) = (engine.snapshot(), rapier());
    let loaded = restored(rapier(), &through_json(&snapshot)?)?;
    let forearm = loaded.ragdoll(root)?;
    assert_eq!(
        (forearm.bone_mode("left_forearm")?, forearm.bone_strength("left_forearm")?),
        (Simulated, 0.01)
    );
    assert_eq!((forearm.bone_mode("chest")?, loaded.state_hash()), (Animated, engine.state_hash()));

    let play = |engine: &mut Engine| {
        steps(engine, 10)?;
        engine.ragdoll_mut(root)?.set_bone_strength("left_upper_arm", 2.0)?;
        engine.ragdoll_mut(root)?.set_bone_mode("head", Simulated)?;
        steps(engine, 10).map(|_| engine.state_hash())
    };
    let first = play(&mut engine)?;
    assert!(engine.restore(&snapshot)?.is_exact && copy.restore(&through_bytes(&snapshot)?)?.is_exact);
    assert_eq!([play(&mut engine)?, play(&mut copy)?], [first; 2]);

    let edited = snapshot.to_json().replacen("\"strength\": 0.01", "\"strength\": -1", 1);
    assert!(Snapshot::from_json(edited).is_err_and(|error| error.to_string().contains("strength")));
    Ok(())
}
