//! Crossings among many things that move, each at its own speed.

use physics_core::prelude::*;

use crate::support::*;

/// Balls that move evenly meet if their centres come within the sum of their radii, which a quadratic tells.
#[test]
fn fast_balls_cross_the_moving_triggers_that_they_meet_and_no_others() -> TestResult {
    const RADIUS: f32 = 0.5;
    for (seed, mut engine) in (0..).zip(both()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut ball = |is_trigger| {
            let [start, way] = [(); 2].map(|()| Vec3::from([(); 3].map(|()| 2.0 * rng.f32() - 1.0)));
            let (start, way) = (start * 12.0, way * [0.0, 0.5, 5.0, 40.0][rng.usize(..4)]);
            let collider = Collider::new_kinematic()
                .with_shape(ColliderShape::sphere(RADIUS).with_trigger(is_trigger))
                .with_continuous(!is_trigger)
                .with_linear_velocity(way * 60.0);
            engine.spawn(Transform::from_position(start), collider).map(|entity| (entity, start, way))
        };
        let triggers = (0..200).map(|_| ball(true)).collect::<Result<Vec<_>, _>>()?;
        let shots = (0..200).map(|_| ball(false)).collect::<Result<Vec<_>, _>>()?;
        engine.step()?;

        let mut met = 0;
        for (shot, start, way) in shots.into_iter().filter(|&(.., way)| way != Vec3::ZERO) {
            for &(trigger, other_start, other_way) in &triggers {
                let (start, way) = (start - other_start, way - other_way);
                let gap = (start + way * (-start.dot(way) / way.length_squared()).clamp(0.0, 1.0)).length()
                    - 2.0 * RADIUS;
                let is_it = |event: &Event| (event.first.entity, event.second.entity) == (trigger, shot);
                let has_event = engine.events().iter().any(is_it);
                assert!(
                    has_event == (gap < 0.0) || gap.abs() < 2e-3,
                    "{shot:?} passes {trigger:?} at {gap} m"
                );
                met += usize::from(has_event);
            }
        }
        assert!(met > 20, "only {met} met");
    }
    Ok(())
}

#[test]
fn a_blade_crosses_a_trigger_that_only_the_middle_of_its_swing_reaches() -> TestResult {
    for (mut engine, drift) in both().into_iter().zip([0.0, 1.0]) {
        let coin = Collider::new_kinematic().with_shape(ColliderShape::sphere(0.1).with_trigger(true));
        engine.spawn(Transform::from_xyz(10.0, 0.0, 0.0), coin.with_linear_velocity(Vec3::Y * drift))?;
        let tip = ColliderShape::sphere(0.2).with_position(Vec3::X * 10.0);
        let blade = Collider::new_kinematic().with_shape(tip).with_continuous(true);
        let blade = engine.spawn(Transform::IDENTITY.with_rotation(Quat::from_rotation_y(-1.2)), blade)?;
        engine.collider_mut(blade)?.move_to(Vec3::ZERO, Quat::from_rotation_y(1.2))?;
        engine.step()?;
        assert!(
            engine
                .events()
                .iter()
                .map(|event| event.kind)
                .eq([EventKind::TriggerEnter, EventKind::TriggerExit])
        );
    }
    Ok(())
}
