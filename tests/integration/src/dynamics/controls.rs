//! Locks, limits, blows, changes of kind and the solver's settings.

use physics_core::glam::BVec3;
use physics_core::prelude::*;
use physics_core::{AxisLocks, MassOverrides};

use super::rig::*;
use crate::support::*;

#[test]
fn each_lock_holds_its_own_axis() -> TestResult {
    for axis in 0..3 {
        let locked = Vec3::AXES[axis].cmpeq(Vec3::ONE);
        let (none, free) = (BVec3::FALSE, Vec3::ONE - Vec3::AXES[axis]);
        for (linear, angular, expected) in
            [(locked, none, (free, Vec3::ONE)), (none, locked, (Vec3::ONE, free))]
        {
            let mut engine = weightless();
            let cube = engine.put(Vec3::ZERO, body(cube()).with_locks(AxisLocks { linear, angular }));
            engine.edit(cube).apply_force(Vec3::splat(60.0))?;
            engine.edit(cube).apply_torque(Vec3::splat(10.0))?;
            engine.run(0.5);
            assert_near_vec(engine.velocity(cube), expected.0, 1e-4);
            assert_near_vec(engine.spin(cube), expected.1, 1e-4);
        }
    }
    Ok(())
}

#[test]
fn a_pile_locked_to_a_plane_stays_in_it() {
    let mut engine = rapier();
    engine
        .spawn(Transform::IDENTITY.with_rotation(Quat::from_rotation_x(0.2)), floor(Material::default()))
        .unwrap();
    let brick = body(ColliderShape::cuboid(Vec3::new(1.0, 0.5, 0.8))).with_locks(AxisLocks::PLANE_XY);
    let place = |level: u32| Vec3::new(0.45 * level as f32, 1.0 + level as f32, 0.1 * level as f32);
    let bricks: Vec<_> = (0..6).map(|level| engine.put(place(level), brick.clone())).collect();
    engine.run(3.0);
    for (level, &brick) in (0..).zip(&bricks) {
        assert_near(engine.position(brick).z, place(level).z, 1e-5);
        assert_near_vec(engine.rotation(brick) * Vec3::Z, Vec3::Z, 1e-5);
    }
    assert!(bricks.iter().any(|&brick| engine.rotation(brick).z.abs() > 0.05));
}

#[test]
fn speed_limits_bound_both_the_velocity_and_the_way_made() {
    let mut engine = rapier();
    let driven = body(cube())
        .with_speed_limits(2.0, 1.0)
        .with_constant_force(Vec3::Y * -5e3)
        .with_constant_torque(Vec3::Y * 500.0);
    let cube = engine.put(Vec3::ZERO, driven);
    engine.run(1.0);
    assert_near_vec(engine.velocity(cube), Vec3::Y * -2.0, 1e-3);
    assert_near_vec(engine.spin(cube), Vec3::Y, 1e-3);
    assert_near_vec(engine.position(cube), Vec3::Y * -2.0, 0.01);
    assert_near_vec(engine.rotation(cube).to_scaled_axis(), Vec3::Y, 0.01);
}

#[test]
fn speeds_above_rapiers_own_caps_are_kept() {
    for (speed, spin) in [(900.0, 150.0), (8000.0, 600.0)] {
        let mut engine = weightless();
        let mut ball = body(ColliderShape::sphere(0.5));
        if speed > 1000.0 {
            ball = ball.with_speed_limits(1e4, 1e3);
        }
        let ball = engine.put(
            Vec3::ZERO,
            ball.with_linear_velocity(Vec3::X * speed).with_angular_velocity(Vec3::Y * spin),
        );
        engine.run(1.0);
        assert_near(engine.position(ball).x, speed, 0.1);
        assert_near(engine.spin(ball).y, spin, 0.01);
    }
}

#[test]
fn a_torque_impulse_spins_by_the_inertia_and_shows_at_each_point() -> TestResult {
    let mut engine = weightless();
    let brick =
        body(ColliderShape::cuboid(Vec3::new(1.0, 2.0, 3.0))).with_mass(12.0).with_linear_velocity(Vec3::X);
    let brick = engine.put(Vec3::ZERO, brick);
    engine.edit(brick).apply_torque_impulse(Vec3::Z * 10.0)?;
    for _ in 0..2 {
        assert_near_vec(engine.spin(brick), Vec3::Z * 2.0, 1e-4);
        let above = engine.position(brick) + Vec3::Y * 3.0;
        assert_near_vec(engine.collider(brick)?.velocity_at_point(above), Vec3::X * (1.0 - 6.0), 1e-3);
        engine.run(0.5);
    }
    Ok(())
}

#[test]
fn an_infinite_mass_is_not_pushed_but_turns() {
    let mut engine = rapier();
    let paddles = [-1.0, 1.0].map(|x| cube().with_position(Vec3::new(x, 0.0, 0.0)));
    let wheel = Collider::new_dynamic()
        .with_shapes(paddles)
        .with_infinite_mass()
        .with_inertia(Vec3::ONE, Quat::IDENTITY);
    let wheel = engine.put(Vec3::ZERO, wheel.with_infinite_inertia(BVec3::new(true, true, false)));
    engine.put(Vec3::new(1.2, 2.0, 0.3), body(cube()));
    engine.run(1.0);
    assert_near_vec(engine.position(wheel), Vec3::ZERO, 1e-5);
    assert!(engine.spin(wheel).z < -0.5);
    assert_near_vec(engine.rotation(wheel) * Vec3::Z, Vec3::Z, 1e-5);
}

#[test]
fn moving_the_centre_of_mass_leaves_a_resting_body_where_it_is() -> TestResult {
    let mut engine = rapier();
    engine.put(Vec3::ZERO, floor(Material::default()));
    let cube = engine.put(Vec3::Y * 0.5, body(cube()));
    engine.run(0.25);
    let mut overrides: MassOverrides = engine.collider(cube)?.mass_overrides();
    overrides.center = Some(Vec3::new(0.2, -0.3, 0.0));
    engine.edit(cube).set_mass_overrides(overrides)?;
    let (low, high) = extent(engine.record(0.5, |engine| engine.position(cube).y));
    assert!(low > 0.495 && high < 0.505, "it moved between {low} and {high}");
    Ok(())
}

#[test]
fn a_change_of_kind_keeps_shapes_joints_and_touching_pairs() -> TestResult {
    let mut engine = rapier();
    let support = engine.put(Vec3::ZERO, Collider::new_static().with_shape(cube()));
    let rider = engine.put(Vec3::Y, body(cube()));
    let lamp = engine.put(Vec3::Y * -2.0, body(ColliderShape::sphere(0.1)));
    let rope = engine.add_joint(lamp, Some(support), Joint::rope(2.0).with_connected_anchor(Vec3::ZERO))?;
    engine.add_joint(support, None, Joint::fixed())?;
    engine.put(Vec3::Y, Collider::new_static().with_shape(cube().with_trigger(true)));
    engine.run(0.25);
    engine
        .put(Vec3::ZERO, Collider::new_kinematic().with_shape(ColliderShape::sphere(0.1).with_trigger(true)));
    engine.run(0.25);
    let shapes = engine.collider(support)?.shapes();
    let is_about_the_rider = |event: &Event| event.other(rider).is_some();
    for kind in [ColliderKind::Kinematic, ColliderKind::Dynamic, ColliderKind::Static, ColliderKind::Dynamic]
    {
        engine.edit(support).set_kind(kind)?;
        assert_eq!(engine.events_in(0.25).iter().find(|event| is_about_the_rider(event)), None);
        assert_eq!(engine.collider(support)?.shapes(), shapes);
        assert_eq!(
            (engine.collider(support)?.contacts().len(), engine.collider(rider)?.overlaps().len()),
            (1, 1)
        );
        assert_near_vec(engine.position(rider), Vec3::Y, 0.01);
        assert_near(engine.joint(rope)?.distance(), 2.0, 0.005);
    }
    Ok(())
}

#[test]
fn more_substeps_bring_a_fall_closer_to_its_parabola() -> TestResult {
    for substeps in [1, 4, 32] {
        let mut engine = rapier();
        engine.physics_mut().set_substeps(substeps)?;
        let ball = engine.put(Vec3::ZERO, body(ColliderShape::sphere(0.5)));
        engine.run(1.0);
        assert_near(engine.position(ball).y, -0.5 * G * (1.0 + DT / substeps as f32), 1e-3);
    }
    Ok(())
}

#[test]
fn more_iterations_hold_a_heavy_load_on_a_light_box() -> TestResult {
    let sag = |iterations| -> Result<f32, PhysicsError> {
        let mut engine = rapier();
        engine.physics_mut().set_solver_iterations(iterations)?;
        engine.put(Vec3::ZERO, floor(Material::default()));
        engine.put(Vec3::Y * 0.5, body(cube()));
        let load = engine.put(Vec3::Y * 1.5, body(cube()).with_mass(50.0).with_linear_velocity(Vec3::NEG_Y));
        Ok(1.5 - extent(engine.record(0.5, |engine| engine.position(load).y)).0)
    };
    let (coarse, fine) = (sag(1)?, sag(32)?);
    assert!(fine < 0.75 * coarse, "it sank {coarse} m with 1 iteration and {fine} m with 32");
    Ok(())
}

#[test]
fn a_lock_set_in_flight_stops_the_motion_along_its_axis() -> TestResult {
    let mut engine = weightless();
    let cube = engine.put(Vec3::ZERO, body(cube()).with_linear_velocity(Vec3::ONE));
    engine.run(0.5);
    engine.edit(cube).set_locks(AxisLocks::PLANE_XY)?;
    engine.run(0.5);
    assert_near_vec(engine.position(cube), Vec3::new(1.0, 1.0, 0.5), 1e-4);
    Ok(())
}
