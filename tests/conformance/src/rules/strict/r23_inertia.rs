//! Rule 23: how mass and inertia show in motion.

use physics_core::MassOverrides;
use physics_core::glam::BVec3;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 23:
        a_glancing_collision_keeps_angular_momentum,
        a_tumbling_brick_keeps_its_angular_momentum,
        a_torque_impulse_spins_by_the_inertia_and_shows_at_each_point,
        an_infinite_mass_is_not_pushed_but_turns,
        moving_the_centre_of_mass_leaves_a_resting_body_where_it_is,
        the_lightest_and_heaviest_bodies_fall_and_rest_like_any_other,
    );
}

fn a_glancing_collision_keeps_angular_momentum(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let bodies = [
        engine.put(Vec3::new(-2.0, 0.7, 0.2), body(cube()).with_linear_velocity(Vec3::X * 2.0))?,
        engine.put(Vec3::ZERO, body(cube()))?,
    ];
    let momentum = |engine: &Engine| -> Vec3 {
        bodies
            .iter()
            .map(|&cube| engine.position(cube).cross(engine.velocity(cube)) + engine.spin(cube) / 6.0)
            .sum()
    };
    let before = momentum(&engine);
    engine.run(1.5)?;
    ensure!(engine.spin(bodies[1]).length() > 0.3);
    ensure_near!(momentum(&engine), before, 0.02 * before.length());
    Ok(())
}

fn a_tumbling_brick_keeps_its_angular_momentum(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let brick =
        body(ColliderShape::cuboid(Vec3::new(1.0, 2.0, 3.0))).with_angular_velocity(Vec3::new(0.1, 3.0, 0.1));
    let brick = engine.put(Vec3::ZERO, brick)?;
    let moments = Vec3::new(13.0, 10.0, 5.0) / 12.0;
    let local_spin = |engine: &Engine| engine.rotation(brick).conjugate() * engine.spin(brick);
    let before = moments * local_spin(&engine);
    // About its middle axis it is unstable, and turns over.
    ensure!(extent(engine.record(5.0, |engine| local_spin(engine).y)?).0 < -2.0);
    ensure_near!(engine.rotation(brick) * (moments * local_spin(&engine)), before, 0.03 * before.length());
    Ok(())
}

fn a_torque_impulse_spins_by_the_inertia_and_shows_at_each_point(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let brick =
        body(ColliderShape::cuboid(Vec3::new(1.0, 2.0, 3.0))).with_mass(12.0).with_linear_velocity(Vec3::X);
    let brick = engine.put(Vec3::ZERO, brick)?;
    engine.edit(brick).apply_torque_impulse(Vec3::Z * 10.0)?;
    for _ in 0..2 {
        ensure_near!(engine.spin(brick), Vec3::Z * 2.0, 1e-4);
        let above = engine.position(brick) + Vec3::Y * 3.0;
        ensure_near!(engine.collider(brick)?.velocity_at_point(above), Vec3::X * (1.0 - 6.0), 1e-3);
        engine.run(0.5)?;
    }
    Ok(())
}

fn an_infinite_mass_is_not_pushed_but_turns(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let paddles = [-1.0, 1.0].map(|x| cube().with_position(Vec3::new(x, 0.0, 0.0)));
    let wheel = Collider::new_dynamic()
        .with_shapes(paddles)
        .with_infinite_mass()
        .with_inertia(Vec3::ONE, Quat::IDENTITY);
    let wheel = engine.put(Vec3::ZERO, wheel.with_infinite_inertia(BVec3::new(true, true, false)))?;
    engine.put(Vec3::new(1.2, 2.0, 0.3), body(cube()))?;
    engine.run(1.0)?;
    ensure_near!(engine.position(wheel), Vec3::ZERO, 1e-5);
    ensure!(engine.spin(wheel).z < -0.5);
    ensure_near!(engine.rotation(wheel) * Vec3::Z, Vec3::Z, 1e-5);
    Ok(())
}

fn moving_the_centre_of_mass_leaves_a_resting_body_where_it_is(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    let cube = engine.put(Vec3::Y * 0.5, body(cube()))?;
    engine.run(0.25)?;
    let mut overrides: MassOverrides = engine.collider(cube)?.mass_overrides();
    overrides.center = Some(Vec3::new(0.2, -0.3, 0.0));
    engine.edit(cube).set_mass_overrides(overrides)?;
    let (low, high) = extent(engine.record(0.5, |engine| engine.position(cube).y)?);
    ensure!(low > 0.495 && high < 0.505, "it moved between {low} and {high}");
    Ok(())
}

fn the_lightest_and_heaviest_bodies_fall_and_rest_like_any_other(subject: &Subject) -> Check {
    for mass in [1e-9, 1e-3, 1e12, 1e20, 1e24] {
        for offset in [Vec3::ZERO, Vec3::new(0.3, 0.0, 0.1)] {
            let mut engine = subject.engine()?;
            engine.put(Vec3::ZERO, floor(Material::default()))?;
            let brick =
                body(ColliderShape::cuboid(Vec3::new(2.0, 1.0, 1.5)).with_position(offset)).with_mass(mass);
            let brick = engine.put(Vec3::Y * 2.0, brick.with_angular_velocity(Vec3::Y))?;
            engine.edit(brick).apply_force(Vec3::Y * mass * 60.0)?;
            engine.run(0.25)?;
            ensure_near!(engine.velocity(brick).y, 1.0 - 0.25 * G, 1e-3);
            engine.run(2.0)?;
            ensure_near!(engine.position(brick).y, 0.5, 0.01);
        }
    }
    Ok(())
}
