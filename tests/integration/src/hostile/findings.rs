//! What the random programs have found, each as small as it can be made.

use physics_core::glam::Vec2;
use physics_core::limits::{MAX_COORDINATE, MAX_SPEED};
use physics_core::prelude::*;
use physics_core::{Snapshot, SoftBody, Vehicle};

use crate::dynamics::rig::*;
use crate::support::*;

#[track_caller]
fn assert_reloads(engine: &Engine) {
    assert_eq!(Snapshot::from_json(engine.snapshot().to_json()).unwrap().state_hash(), engine.state_hash());
}

#[test]
fn a_body_that_moves_below_a_tiny_parent_can_be_saved() -> TestResult {
    let mut engine = lite();
    let parent = engine.create_entity(Transform::IDENTITY.with_scale(Vec3::splat(1e-20)))?;
    let child = engine.put(Vec3::ZERO, Collider::new_kinematic().with_linear_velocity(Vec3::X));
    engine.set_parent(child, Some(parent))?;
    engine.run(1.0);
    assert_near(engine.transform(child)?.position.x / 1e20, 1.0, 1e-4);
    assert_reloads(&engine);
    Ok(())
}

#[test]
fn a_child_is_carried_no_farther_than_the_edge_of_the_world() -> TestResult {
    let mut engine = lite();
    let parent = engine.put(Vec3::ZERO, Collider::new_kinematic().with_linear_velocity(Vec3::X * 600.0));
    let child = engine.create_entity(Transform::from_xyz(MAX_COORDINATE - 100.0, 0.0, 0.0))?;
    engine.set_parent(child, Some(parent))?;
    engine.run(1.0);
    assert_eq!(engine.position(child).x, MAX_COORDINATE);
    assert_reloads(&engine);
    Ok(())
}

#[test]
fn the_pieces_of_a_whirling_collider_leave_at_no_more_than_the_greatest_speed() -> TestResult {
    let mut engine = rapier();
    let arms = [-100.0, 100.0].map(|x| cube().with_position(Vec3::X * x));
    let rotor = Collider::new_kinematic().with_shapes(arms).with_angular_velocity(Vec3::Y * 1e6);
    let rotor = engine.put(Vec3::ZERO, rotor);
    let pieces = engine.shatter(rotor)?;
    assert!(pieces.len() == 2 && pieces.iter().all(|&piece| engine.velocity(piece).length() <= MAX_SPEED));
    Ok(())
}

#[test]
fn a_vehicle_whose_forces_overflow_fails_no_frame() -> TestResult {
    let mut engine = rapier();
    engine.put(Vec3::ZERO, floor(Material::default()));
    let car =
        engine.spawn_vehicle(Transform::from_xyz(0.0, 0.5, 0.0), Vehicle::car_chassis(), Vehicle::car())?;
    engine.edit(car).set_constant_force(Vec3::NEG_Y * f32::MAX)?;
    for _ in 0..10 {
        engine.step()?;
        assert_reloads(&engine);
    }
    Ok(())
}

#[test]
fn a_sheet_that_swells_from_no_thickness_can_be_saved() -> TestResult {
    let mut engine = rapier();
    let thin = Transform::IDENTITY.with_scale(Vec3::new(1.0, 1e-44, 1.0));
    let sheet = engine.spawn_soft_body(thin, SoftBody::cloth_grid(Vec2::ONE, 3, 3)?.with_pin(0))?;
    engine.set_scale(sheet, Vec3::ONE)?;
    assert_reloads(&engine);
    Ok(())
}

#[test]
fn a_whirling_body_far_from_its_origin_turns_kinematic_at_no_more_than_the_greatest_speed() -> TestResult {
    let mut engine = rapier();
    // Its origin circles its centre of mass at 10 rad/s x 5,000 km.
    let rotor = Collider::new_dynamic().with_shape(cube().with_position(Vec3::X * 5e6));
    let rotor = engine.put(Vec3::ZERO, rotor.with_angular_velocity(Vec3::Y * 10.0));
    engine.edit(rotor).set_kind(ColliderKind::Kinematic)?;
    assert_eq!(engine.velocity(rotor), Vec3::Z * MAX_SPEED);
    assert_reloads(&engine);
    Ok(())
}

#[test]
fn a_fast_can_does_not_pass_through_a_floor_too_vast_for_rapier_to_sweep() -> TestResult {
    let mut engine = rapier();
    let floor = ColliderShape::cuboid(Vec3::new(4e5, 0.2, 4e5));
    engine.put(Vec3::ZERO, Collider::new_static().with_shape(floor));
    let can = Collider::new_dynamic().with_shape(ColliderShape::cylinder(0.3, 0.6));
    let can = engine.put(Vec3::Y * 4.0, can.with_linear_velocity(Vec3::NEG_Y * 150.0));
    engine.run(1.0);
    assert!(engine.position(can).y > 0.0, "it is at {}", engine.position(can));
    Ok(())
}
