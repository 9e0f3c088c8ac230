//! A soft body as part of the engine: edits and steps.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 37:
        a_teleport_and_a_rescale_take_the_particles_along,
        a_disabled_body_stands_still_and_resumes,
        interpolation_blends_the_last_two_steps,
        a_body_that_leaves_the_world_is_frozen_until_woken,
    );
}

fn a_teleport_and_a_rescale_take_the_particles_along(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let body = engine.spawn_soft_body(Transform::IDENTITY, jelly())?;
    run(&mut engine, 2)?;
    engine.set_position(body, Vec3::X * 100.0)?;
    ensure_near!(engine.soft_body(body)?.center_of_mass(), Vec3::X * 100.0, 1e-3);
    engine.set_rotation(body, Quat::from_rotation_z(std::f32::consts::PI))?;
    run(&mut engine, 20)?;
    ensure_near!(engine.soft_body(body)?.bounds().half_extents(), Vec3::splat(0.5), 0.01);
    engine.set_scale(body, Vec3::ZERO)?;
    run(&mut engine, 2)?;
    engine.set_scale(body, Vec3::new(-2.0, 1.0, 3.0))?;
    run(&mut engine, 30)?;
    ensure_near!(engine.soft_body(body)?.bounds().half_extents(), Vec3::new(1.0, 0.5, 1.5), 0.01);
    ensure_near!(engine.soft_body(body)?.center_of_mass(), Vec3::X * 100.0, 0.01);
    Ok(())
}

fn a_disabled_body_stands_still_and_resumes(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let body = engine.spawn_soft_body(Transform::IDENTITY, jelly())?;
    run(&mut engine, 30)?;
    engine.set_enabled(body, false)?;
    let before = engine.soft_body(body)?.definition();
    run(&mut engine, 30)?;
    ensure_eq!(engine.soft_body(body)?.definition(), before);
    engine.set_enabled(body, true)?;
    run(&mut engine, 30)?;
    ensure_near!(engine.soft_body(body)?.linear_velocity().y, -9.57, 0.05);
    Ok(())
}

fn interpolation_blends_the_last_two_steps(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let body = engine.spawn_soft_body(Transform::IDENTITY, rope())?;
    run(&mut engine, 10)?;
    let before = engine.soft_body(body)?.positions()[0];
    engine.update(1.25 / 60.0)?;
    let after = engine.soft_body(body)?.positions()[0];
    ensure_near!(engine.interpolated_particles(body)?.next().unwrap(), before.lerp(after, 0.25), 1e-5);
    Ok(())
}

fn a_body_that_leaves_the_world_is_frozen_until_woken(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let rope = SoftBody::rope(Vec3::ZERO, Vec3::X * 40.0, 2)?.with_air_drag(0.0);
    let body = engine.spawn_soft_body(Transform::from_xyz(0.0, 1e7, 0.0), rope)?;
    engine.soft_body_mut(body)?.apply_impulse(Vec3::Y * 390.0)?;
    engine.step()?;
    ensure_eq!(engine.body_events()[0].kind, BodyEventKind::Frozen);
    ensure!(engine.soft_body(body)?.is_frozen());
    engine.set_position(body, Vec3::ZERO)?;
    engine.soft_body_mut(body)?.wake()?;
    run(&mut engine, 6)?;
    ensure_near!(engine.soft_body(body)?.linear_velocity().y, -0.98, 0.02);
    Ok(())
}
