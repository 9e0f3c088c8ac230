//! A soft body as part of the engine: edits, steps and switches.

use super::*;

#[test]
fn a_teleport_and_a_rescale_take_the_particles_along() -> TestResult {
    let mut engine = rapier();
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let body = engine.spawn_soft_body(Transform::IDENTITY, jelly())?;
    run(&mut engine, 2);
    engine.set_position(body, Vec3::X * 100.0)?;
    assert_near_vec(engine.soft_body(body)?.center_of_mass(), Vec3::X * 100.0, 1e-3);
    engine.set_rotation(body, Quat::from_rotation_z(std::f32::consts::PI))?;
    run(&mut engine, 20);
    assert_near_vec(engine.soft_body(body)?.bounds().half_extents(), Vec3::splat(0.5), 0.01);
    engine.set_scale(body, Vec3::ZERO)?;
    run(&mut engine, 2);
    engine.set_scale(body, Vec3::new(-2.0, 1.0, 3.0))?;
    run(&mut engine, 30);
    assert_near_vec(engine.soft_body(body)?.bounds().half_extents(), Vec3::new(1.0, 0.5, 1.5), 0.01);
    assert_near_vec(engine.soft_body(body)?.center_of_mass(), Vec3::X * 100.0, 0.01);
    Ok(())
}

#[test]
fn a_disabled_body_stands_still_and_resumes() -> TestResult {
    let mut engine = rapier();
    let body = engine.spawn_soft_body(Transform::IDENTITY, jelly())?;
    run(&mut engine, 30);
    engine.set_enabled(body, false)?;
    let before = engine.soft_body(body)?.definition();
    run(&mut engine, 30);
    assert_eq!(engine.soft_body(body)?.definition(), before);
    engine.set_enabled(body, true)?;
    run(&mut engine, 30);
    assert_near(engine.soft_body(body)?.linear_velocity().y, -9.57, 0.05);
    Ok(())
}

#[test]
fn a_soft_body_stands_in_the_way_of_a_switch_to_lite() -> TestResult {
    let mut engine = rapier();
    engine.spawn_soft_body(Transform::IDENTITY, rope())?;
    let error = engine.switch_backend(LitePhysics::new()).unwrap_err();
    assert!(error.to_string().contains("soft bodies"), "{error}");
    Ok(())
}

#[test]
fn steps_of_no_length_do_not_disturb_it() -> TestResult {
    let mut engine = rapier();
    let cloth = engine.spawn_soft_body(Transform::IDENTITY, sheet().with_pins_where(|at| at.z < -0.99))?;
    let sleeper = weight(&mut engine, Vec3::X * 9.0, 1.0);
    for _ in 0..120 {
        // Rapier takes one to put a body to sleep.
        engine.collider_mut(sleeper)?.set_sleeping(true)?;
        run(&mut engine, 1);
    }
    assert_near(engine.soft_body(cloth)?.bounds().min.y, -2.0, 0.1);
    Ok(())
}

#[test]
fn interpolation_blends_the_last_two_steps() -> TestResult {
    let mut engine = rapier();
    let body = engine.spawn_soft_body(Transform::IDENTITY, rope())?;
    run(&mut engine, 10);
    let before = engine.soft_body(body)?.positions()[0];
    engine.update(1.25 / 60.0)?;
    let after = engine.soft_body(body)?.positions()[0];
    assert_near_vec(engine.interpolated_particles(body)?.next().unwrap(), before.lerp(after, 0.25), 1e-5);
    Ok(())
}

#[test]
fn a_body_that_leaves_the_world_is_frozen_until_woken() -> TestResult {
    let mut engine = rapier();
    let rope = SoftBody::rope(Vec3::ZERO, Vec3::X * 40.0, 2)?.with_air_drag(0.0);
    let body = engine.spawn_soft_body(Transform::from_xyz(0.0, 1e7, 0.0), rope)?;
    engine.soft_body_mut(body)?.apply_impulse(Vec3::Y * 390.0)?;
    engine.step()?;
    assert_eq!(engine.body_events()[0].kind, BodyEventKind::Frozen);
    assert!(engine.soft_body(body)?.is_frozen());
    engine.set_position(body, Vec3::ZERO)?;
    engine.soft_body_mut(body)?.wake()?;
    run(&mut engine, 6);
    assert_near(engine.soft_body(body)?.linear_velocity().y, -0.98, 0.02);
    Ok(())
}
