//! Fast bodies.

use physics_core::prelude::*;

use super::rig::*;
use crate::support::*;

#[test]
fn every_continuous_shape_stops_at_every_ground_from_any_pose() {
    let mut random = fastrand::Rng::with_seed(27);
    let mut signed = move || 2.0 * random.f32() - 1.0;
    for ground in grounds(400.0) {
        for shape in movable_shapes(0.3) {
            for _ in 0..12 {
                let mut engine = rapier();
                engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()));
                let turn = Quat::from_scaled_axis(Vec3::new(signed(), signed(), signed()) * 2.0);
                let start =
                    Transform::from_xyz(signed(), 12.0 + 5.0 * signed(), signed()).with_rotation(turn);
                let velocity = Vec3::new(20.0 * signed(), -300.0, 20.0 * signed());
                let bullet = engine
                    .spawn(start, body(shape.clone()).with_continuous(true).with_linear_velocity(velocity))
                    .unwrap();
                let (lowest, _) =
                    extent(engine.record(0.5, |engine| engine.collider(bullet).unwrap().center_of_mass().y));
                assert!(
                    lowest > 0.0,
                    "{:?} sank to {lowest} in {:?}",
                    shape.geometry.kind(),
                    ground.geometry.kind()
                );
            }
        }
    }
}

#[test]
fn meshes_and_height_fields_stop_a_body_from_below_too() {
    for ceiling in &grounds(40.0)[2..] {
        for is_continuous in [false, true] {
            let mut engine = weightless();
            engine.put(Vec3::ZERO, Collider::new_static().with_shape(ceiling.clone()));
            let speed = if is_continuous { 300.0 } else { 3.0 };
            let ball = body(ColliderShape::sphere(0.2))
                .with_continuous(is_continuous)
                .with_linear_velocity(Vec3::Y * speed);
            let ball = engine.put(Vec3::new(0.3, -2.0, 0.1), ball);
            engine.run(1.5);
            assert!(engine.position(ball).y < -0.19);
        }
    }
}

#[test]
fn a_continuous_body_hands_its_momentum_to_any_body_in_its_way() {
    for (is_target_continuous, target_speed) in [(false, 0.0), (true, 0.0), (true, -300.0)] {
        let mut engine = weightless();
        let ball = |speed: f32| body(ColliderShape::sphere(0.1)).with_linear_velocity(Vec3::X * speed);
        let bullet = engine.put(Vec3::X * -12.3, ball(300.0).with_continuous(true));
        let target = engine.put(Vec3::ZERO, ball(target_speed).with_continuous(is_target_continuous));
        let events = engine.events_in(0.1);
        let together = Vec3::X * 0.5 * (300.0 + target_speed);
        assert_near_vec(engine.velocity(bullet), together, 0.5);
        assert_near_vec(engine.velocity(target), together, 0.5);
        assert_near(events[0].impact.unwrap().closing_speed, 300.0 - target_speed, 0.5);
    }
}

#[test]
fn a_continuous_body_passes_what_it_does_not_collide_with() -> TestResult {
    for ground in grounds(40.0) {
        for shape in movable_shapes(0.3) {
            let mut engine = weightless();
            let ground = engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()));
            let bullet = engine
                .put(Vec3::Y * 7.0, body(shape).with_continuous(true).with_linear_velocity(Vec3::Y * -300.0));
            engine.physics_mut().set_pair_ignored(ground, bullet, true)?;
            engine.run(0.1);
            assert_near(engine.position(bullet).y, -23.0, 1e-3);
        }
    }
    Ok(())
}
