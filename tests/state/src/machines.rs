//! Gears, racks, pulleys and solver effort go wherever the state goes.

use physics_core::Feature;

use crate::support::*;

/// A motor that lifts a rack through two gears, and two weights on a pulley. Returns the rack and the heavier weight.
fn workshop() -> TestResult<(Engine, [Entity; 2])> {
    let mut engine = rapier();
    let mut put = |x: f32, mass: f32| {
        let block =
            Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::splat(0.5))).with_mass(mass);
        engine.spawn(Transform::from_xyz(x, 0.0, 0.0), block)
    };
    let [small, large, rack, heavy, light] =
        [put(0.0, 1.0)?, put(1.0, 5.0)?, put(2.0, 20.0)?, put(4.0, 3.0)?, put(6.0, 5.0)?];
    engine.collider_mut(rack)?.set_solver_effort(4, 1)?;
    engine.add_joint(small, None, Joint::hinge(Vec3::Z).with_velocity_motor(-6.0, 100.0))?;
    engine.add_joint(large, None, Joint::hinge(Vec3::X))?;
    engine.add_joint(rack, None, Joint::slider(Vec3::Y))?;
    engine.add_joint(small, Some(large), Joint::gear(Vec3::Z, 3.0).with_connected_axis(Vec3::X))?;
    engine.add_joint(large, Some(rack), Joint::rack_and_pinion(Vec3::X, Vec3::Y, 0.25))?;
    engine.add_joint(
        heavy,
        Some(light),
        Joint::pulley(Vec3::new(4.0, 9.0, 0.0), Vec3::new(6.0, 9.0, 0.0), 2.0),
    )?;
    Ok((engine, [rack, heavy]))
}

#[test]
fn a_machine_rolls_back_exactly_from_memory_and_from_bytes() -> TestResult {
    for before in [0, 1, 2, 25] {
        let (mut engine, _) = workshop()?;
        steps(&mut engine, before)?;
        let snapshot = engine.snapshot();
        let run = |engine: &mut Engine| -> TestResult<_> {
            steps(engine, 40)?;
            Ok((
                engine.state_hash(),
                Vec::from_iter(engine.joints().map(|it| engine.joint(it).unwrap().load())),
            ))
        };
        let expected = run(&mut engine)?;
        assert_eq!(run(&mut restored(engine, &snapshot)?)?, expected);
        assert_eq!(run(&mut restored(rapier(), &through_bytes(&snapshot)?)?)?, expected);
    }
    Ok(())
}

#[test]
fn a_machine_runs_on_from_a_scene_file() -> TestResult {
    let (mut engine, [rack, heavy]) = workshop()?;
    steps(&mut engine, 30)?;
    let mut loaded = restored(rapier(), &through_json(&engine.snapshot())?)?;
    assert_eq!(loaded.state_hash(), engine.state_hash());
    assert_eq!(loaded.collider(rack)?.settings().extra_substeps, 4);
    steps(&mut loaded, 30)?;
    assert!((loaded.world_transform(rack)?.position.y - 0.5).abs() < 0.02);
    let falls = 9.81 * (3.0 - 5.0 / 2.0) / (3.0 + 5.0 / 4.0);
    assert!((loaded.collider(heavy)?.linear_velocity().y + falls).abs() < 0.02);
    Ok(())
}

#[test]
fn a_backend_without_them_names_what_it_lacks() -> TestResult {
    let (mut engine, _) = workshop()?;
    let Err(PhysicsError::Incompatible { obstacles, .. }) = engine.switch_backend(LitePhysics::new()) else {
        panic!("lite took a machine");
    };
    let count = |feature| obstacles.iter().filter(|it| it.feature == feature).count();
    assert_eq!([Feature::Transmissions, Feature::SolverEffort].map(count), [3, 1]);
    restored(lite(), &engine.snapshot().without_dynamics()?)?.validate()
}

#[test]
fn a_ratio_of_zero_in_a_file_is_refused_by_name() -> TestResult {
    let mut scene: serde_json::Value = serde_json::from_str(&workshop()?.0.snapshot().to_json()).unwrap();
    scene["subsystems"]["joints"]["list"][3]["ratio"] = 0.into();
    let error = Snapshot::from_json(scene.to_string()).unwrap_err().to_string();
    assert!(error.contains("ratio") && error.contains("list[3]"), "{error}");
    Ok(())
}
