//! Rule 24: free motion, with its locks, limits and damping.

use physics_core::AxisLocks;
use physics_core::glam::BVec3;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 24:
        a_throw_follows_its_parabola,
        damping_decays_speed_at_its_rate,
        more_substeps_bring_a_fall_closer_to_its_parabola,
        each_lock_holds_its_own_axis,
        a_lock_set_in_flight_stops_the_motion_along_its_axis,
        a_pile_locked_to_a_plane_stays_in_it,
        a_fast_locked_body_that_skims_a_tilted_floor_stays_in_its_plane,
        speed_limits_bound_both_the_velocity_and_the_way_made,
        any_speed_within_its_limits_is_kept,
    );
}

fn a_throw_follows_its_parabola(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ball = engine
        .put(Vec3::ZERO, body(ColliderShape::sphere(0.1)).with_linear_velocity(Vec3::new(3.0, 10.0, 0.0)))?;
    engine.run(2.0)?;
    ensure_near!(engine.velocity(ball), Vec3::new(3.0, 10.0 - 2.0 * G, 0.0), 1e-3);
    // Each of the 480 substeps moves by its final velocity, which adds g t h / 2 = 4.1 cm.
    ensure_near!(engine.position(ball), Vec3::new(6.0, 20.0 - 2.0 * G, 0.0), 0.045);
    Ok(())
}

fn damping_decays_speed_at_its_rate(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let moving = body(cube())
        .with_damping(0.5, 1.0)
        .with_linear_velocity(Vec3::X * 10.0)
        .with_angular_velocity(Vec3::Y * 10.0);
    let cube = engine.put(Vec3::ZERO, moving)?;
    engine.run(1.0)?;
    ensure_near!(engine.velocity(cube).x, 10.0 * (-0.5_f32).exp(), 0.04);
    ensure_near!(engine.spin(cube).y, 10.0 * (-1.0_f32).exp(), 0.04);
    Ok(())
}

fn more_substeps_bring_a_fall_closer_to_its_parabola(subject: &Subject) -> Check {
    for substeps in [1, 4, 32] {
        let mut engine = subject.engine()?;
        engine.physics_mut().set_substeps(substeps)?;
        let ball = engine.put(Vec3::ZERO, body(ColliderShape::sphere(0.5)))?;
        engine.run(1.0)?;
        ensure_near!(engine.position(ball).y, -0.5 * G * (1.0 + DT / substeps as f32), 1e-3);
    }
    Ok(())
}

fn each_lock_holds_its_own_axis(subject: &Subject) -> Check {
    for axis in 0..3 {
        let locked = Vec3::AXES[axis].cmpeq(Vec3::ONE);
        let (none, free) = (BVec3::FALSE, Vec3::ONE - Vec3::AXES[axis]);
        for (linear, angular, expected) in
            [(locked, none, (free, Vec3::ONE)), (none, locked, (Vec3::ONE, free))]
        {
            let mut engine = weightless(subject)?;
            let cube = engine.put(Vec3::ZERO, body(cube()).with_locks(AxisLocks { linear, angular }))?;
            engine.edit(cube).apply_force(Vec3::splat(60.0))?;
            engine.edit(cube).apply_torque(Vec3::splat(10.0))?;
            engine.run(0.5)?;
            ensure_near!(engine.velocity(cube), expected.0, 1e-4);
            ensure_near!(engine.spin(cube), expected.1, 1e-4);
        }
    }
    Ok(())
}

fn a_lock_set_in_flight_stops_the_motion_along_its_axis(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let cube = engine.put(Vec3::ZERO, body(cube()).with_linear_velocity(Vec3::ONE))?;
    engine.run(0.5)?;
    engine.edit(cube).set_locks(AxisLocks::PLANE_XY)?;
    engine.run(0.5)?;
    ensure_near!(engine.position(cube), Vec3::new(1.0, 1.0, 0.5), 1e-4);
    Ok(())
}

fn a_fast_locked_body_that_skims_a_tilted_floor_stays_in_its_plane(subject: &Subject) -> Check {
    for speed in [5.0, 10.0, 20.0, 40.0] {
        let mut engine = weightless(subject)?;
        engine.spawn(
            Transform::IDENTITY.with_rotation(Quat::from_rotation_x(0.4)),
            floor(Material::default()),
        )?;
        let ball = body(ColliderShape::sphere(0.05)).with_locks(AxisLocks::PLANE_XY);
        let ball = ball.with_linear_velocity(Vec3::new(1.0, -0.3, 0.0) * speed);
        let ball = engine.put(Vec3::new(-2.0, 0.5, 0.0), ball)?;
        engine.run(0.5)?;
        ensure_near!(engine.position(ball).z, 0.0, 1e-5);
    }
    Ok(())
}

fn a_pile_locked_to_a_plane_stays_in_it(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine
        .spawn(Transform::IDENTITY.with_rotation(Quat::from_rotation_x(0.2)), floor(Material::default()))?;
    let brick = body(ColliderShape::cuboid(Vec3::new(1.0, 0.5, 0.8))).with_locks(AxisLocks::PLANE_XY);
    let place = |level: u32| Vec3::new(0.45 * level as f32, 1.0 + level as f32, 0.1 * level as f32);
    let bricks: Vec<_> =
        (0..6).map(|level| engine.put(place(level), brick.clone())).collect::<Result<_, _>>()?;
    engine.run(3.0)?;
    for (level, &brick) in (0..).zip(&bricks) {
        ensure_near!(engine.position(brick).z, place(level).z, 1e-5);
        ensure_near!(engine.rotation(brick) * Vec3::Z, Vec3::Z, 1e-5);
    }
    ensure!(bricks.iter().any(|&brick| engine.rotation(brick).z.abs() > 0.05));
    Ok(())
}

fn speed_limits_bound_both_the_velocity_and_the_way_made(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let driven = body(cube())
        .with_speed_limits(2.0, 1.0)
        .with_constant_force(Vec3::Y * -5e3)
        .with_constant_torque(Vec3::Y * 500.0);
    let cube = engine.put(Vec3::ZERO, driven)?;
    engine.run(1.0)?;
    ensure_near!(engine.velocity(cube), Vec3::Y * -2.0, 1e-3);
    ensure_near!(engine.spin(cube), Vec3::Y, 1e-3);
    ensure_near!(engine.position(cube), Vec3::Y * -2.0, 0.01);
    ensure_near!(engine.rotation(cube).to_scaled_axis(), Vec3::Y, 0.01);
    Ok(())
}

fn any_speed_within_its_limits_is_kept(subject: &Subject) -> Check {
    for (speed, spin) in [(900.0, 150.0), (8000.0, 600.0)] {
        let mut engine = weightless(subject)?;
        let mut ball = body(ColliderShape::sphere(0.5));
        if speed > 1000.0 {
            ball = ball.with_speed_limits(1e4, 1e3);
        }
        let ball = engine.put(
            Vec3::ZERO,
            ball.with_linear_velocity(Vec3::X * speed).with_angular_velocity(Vec3::Y * spin),
        )?;
        engine.run(1.0)?;
        ensure_near!(engine.position(ball).x, speed, 0.1);
        ensure_near!(engine.spin(ball).y, spin, 0.01);
    }
    Ok(())
}
