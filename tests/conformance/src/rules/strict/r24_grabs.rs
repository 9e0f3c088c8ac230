//! Rule 24: the forces of a grab.

use physics_core::{AxisLocks, Grab};

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 24:
        a_body_of_any_mass_follows_the_hand_and_hangs_from_it,
        an_undamped_grab_swings_at_its_frequency,
        a_grab_obeys_walls_locks_and_its_strength,
        a_thrown_body_flies_free_and_a_destroyed_one_is_let_go,
    );
}

fn crate_of(mass: f32) -> Collider {
    Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::ONE)).with_mass(mass)
}

fn a_body_of_any_mass_follows_the_hand_and_hangs_from_it(subject: &Subject) -> Check {
    for mass in [0.01, 1.0, 5000.0] {
        let mut engine = subject.engine()?;
        let body = engine.spawn(Transform::IDENTITY, crate_of(mass))?;
        let target = Vec3::new(3.0, 2.0, -1.0);
        engine.grab(body, Vec3::splat(0.5), Grab::default())?;
        engine.drag(body, target)?;
        (0..480).try_for_each(|_| engine.step())?;
        ensure_near!(engine.grab_point(body).unwrap(), target, 0.01);
        ensure_near!(engine.world_transform(body)?.position, target - Vec3::Y * 0.75_f32.sqrt(), 0.02);
    }
    Ok(())
}

fn an_undamped_grab_swings_at_its_frequency(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let body = engine.spawn(Transform::IDENTITY, crate_of(3.0))?;
    engine.grab(body, Vec3::ZERO, Grab::default().with_spring(0.5, 0.0))?;
    engine.drag(body, Vec3::X)?;
    while engine.step_count() < 200 && engine.collider(body)?.linear_velocity().x >= 0.0 {
        engine.step()?;
    }
    ensure_near!(engine.step_count() as f32, 60.0, 2.0);
    Ok(())
}

fn a_grab_obeys_walls_locks_and_its_strength(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(
        Transform::from_xyz(3.0, 0.0, 0.0),
        Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::new(1.0, 9.0, 9.0))),
    )?;
    let body = engine.spawn(Transform::IDENTITY, crate_of(2.0).with_locks(AxisLocks::PLANE_XY))?;
    engine.grab(body, Vec3::ZERO, Grab::default().with_max_acceleration(60.0))?;
    engine.drag(body, Vec3::new(6.0, 0.0, 5.0))?;
    engine.step()?;
    ensure_near!(engine.collider(body)?.linear_velocity().x, 1.0, 0.01);
    (0..120).try_for_each(|_| engine.step())?;
    ensure_near!(engine.world_transform(body)?.position.with_y(0.0), Vec3::X * 2.0, 0.03);
    Ok(())
}

fn a_thrown_body_flies_free_and_a_destroyed_one_is_let_go(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let body = engine.spawn(Transform::IDENTITY, crate_of(1.0))?;
    engine.grab(body, Vec3::ZERO, Grab::default())?;
    engine.throw(body, Vec3::new(5.0, 9.81, 0.0))?;
    (0..60).try_for_each(|_| engine.step())?;
    ensure_near!(engine.collider(body)?.linear_velocity(), Vec3::X * 5.0, 0.01);
    ensure_eq!(engine.drag(body, Vec3::ZERO), Err(PhysicsError::NotGrabbed(body)));

    engine.grab(body, Vec3::ZERO, Grab::default())?;
    engine.destroy_entity(body)?;
    engine.step()?;
    ensure!(!engine.release(body));
    Ok(())
}
