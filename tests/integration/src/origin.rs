//! Shifting the origin.

use physics_core::prelude::*;
use physics_core::{Character, Feature, Grab, Joint, SoftBody, Vehicle};

use crate::support::*;

const FAR: Vec3 = Vec3::new(32.0, 8.0, -16.0);

/// A bit of everything, around `FAR`. Returns the character.
fn populate(engine: &mut Engine) -> Result<Entity, PhysicsError> {
    let at = |x, y, z| Transform::from_position(FAR + Vec3::new(x, y, z));
    let block = ColliderShape::cuboid(Vec3::ONE);
    engine.spawn(at(0.0, 0.0, 0.0), Collider::new_static().with_shape(ColliderShape::plane()))?;
    for x in 0..8 {
        engine.spawn(
            at(x as f32 * 1.37, 1.5, 0.0),
            Collider::new_static().with_shape(block.clone().with_trigger(true)),
        )?;
    }
    let carrier =
        engine.spawn(at(-0.013, 1.5, 0.0), Collider::new_kinematic().with_linear_velocity(Vec3::X * 2.0))?;
    let passenger = engine
        .spawn(Transform::from_xyz(0.5, 0.0, 0.0), Collider::new_kinematic().with_shape(block.clone()))?;
    engine.set_parent(passenger, Some(carrier))?;
    if engine.physics().supports(Feature::Dynamics) {
        let body = Collider::new_dynamic().with_shape(block);
        engine.spawn(at(0.0, 0.5, 5.0), body.clone())?;
        engine.spawn(at(0.0, 1.5, 5.0), body.clone())?;
        let bob = engine.spawn(at(5.0, 5.0, 5.0), body.clone())?;
        engine.add_joint(bob, None, Joint::hinge(Vec3::Z).with_anchor(Vec3::new(0.5, 2.0, 0.0)))?;
        let held = engine.spawn(at(10.0, 5.0, 5.0), body)?;
        engine.grab(held, at(10.0, 5.0, 5.0).position, Grab::default())?;
        engine.spawn_vehicle(at(20.0, 1.0, 20.0), Vehicle::car_chassis(), Vehicle::car())?;
        engine.spawn_soft_body(at(30.0, 0.52, 30.0), SoftBody::cuboid(Vec3::ONE, 2)?)?;
    }
    engine.spawn_character(at(0.0, 0.0, -5.0), Character::new(0.3, 1.8))
}

#[test]
fn a_shifted_world_goes_on_as_the_unshifted_one_does() -> TestResult {
    for (mut plain, mut shifted) in both().into_iter().zip(both()) {
        let walker = populate(&mut plain)?;
        populate(&mut shifted)?;
        let (mut origin, mut events) = (Vec3::ZERO, 0);
        for frame in 0..200 {
            for engine in [&mut plain, &mut shifted] {
                engine.update_with(0.019, |engine| {
                    engine.character_mut(walker)?.walk(Vec3::X, 1.0 / 60.0).map(drop)
                })?;
            }
            let summary = |engine: &Engine| {
                let pairs: Vec<_> =
                    engine.events().iter().map(|it| (it.kind, it.step, it.first, it.second)).collect();
                (pairs, engine.body_events().to_vec())
            };
            assert_eq!(summary(&shifted), summary(&plain), "in frame {frame}");
            events += plain.events().len();
            if frame == 120 {
                shifted.shift_origin(FAR)?;
                origin = FAR;
            }
            for entity in plain.entities() {
                let [actual, expected] =
                    [&shifted, &plain].map(|engine| engine.interpolated_transform(entity).unwrap().position);
                assert_near_vec(actual + origin, expected, 0.02);
            }
            for entity in plain.soft_bodies() {
                let [actual, expected] = [&shifted, &plain].map(|engine| engine.soft_body(entity).unwrap());
                assert_near_vec(actual.positions()[0] + origin, expected.positions()[0], 0.02);
            }
        }
        assert!(events > 10);
        let down = Ray::new(Vec3::new(-9.0, 3.0, 0.0), Vec3::NEG_Y);
        assert_eq!(
            shifted.physics().raycast(down, 9.0, &QueryFilter::default())?.map(|hit| hit.distance),
            Some(3.0)
        );
    }
    Ok(())
}

#[test]
fn a_pending_move_is_shifted_too() -> TestResult {
    for mut engine in both() {
        let lift = engine.spawn(Transform::from_position(FAR), Collider::new_kinematic())?;
        engine.collider_mut(lift)?.move_to(FAR + Vec3::Y, Quat::IDENTITY)?;
        engine.shift_origin(FAR)?;
        engine.step()?;
        assert_eq!(engine.world_transform(lift)?.position, Vec3::Y);
    }
    Ok(())
}

#[test]
fn a_shift_out_of_the_world_changes_nothing() -> TestResult {
    let mut engine = lite();
    populate(&mut engine)?;
    let before = engine.state_hash();
    for origin in [Vec3::NAN, Vec3::X * -1e7] {
        assert!(matches!(engine.shift_origin(origin), Err(PhysicsError::InvalidValue { .. })));
        assert_eq!(engine.state_hash(), before);
    }
    Ok(())
}
