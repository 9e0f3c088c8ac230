//! A collider of many shapes is weighed late, and finds the pairs of one shape by themselves. Neither may show.

use physics_core::Snapshot;
use physics_core::prelude::*;

use crate::support::*;

const COUNT: usize = 20;

/// A row of unit cubes along X, 2 m apart, in a world without gravity.
fn row(engine: &mut Engine, collider: Collider) -> Result<(Entity, Vec<ShapeId>), PhysicsError> {
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let cube = |place| ColliderShape::cuboid(Vec3::ONE).with_position(Vec3::X * 2.0 * place as f32);
    let entity = engine.spawn(Transform::IDENTITY, collider.with_shapes((0..COUNT).map(cube)))?;
    engine.step()?;
    Ok((entity, engine.collider(entity)?.shapes()))
}

#[test]
fn the_mass_is_right_after_every_edit() -> TestResult {
    let mut engine = rapier();
    let (body, shapes) = row(&mut engine, Collider::new_dynamic())?;
    for (gone, &shape) in shapes.iter().enumerate().skip(1).rev() {
        engine.collider_mut(body)?.remove_shape(shape)?;
        assert_near(engine.collider(body)?.mass(), 1000.0 * gone as f32, 0.1);
        assert_near(engine.collider(body)?.center_of_mass().x, gone as f32 - 1.0, 1e-4);
    }
    engine.validate()
}

#[test]
fn a_force_and_an_impulse_meet_the_new_mass() -> TestResult {
    for is_impulse in [false, true] {
        let mut engine = rapier();
        let (body, shapes) = row(&mut engine, Collider::new_dynamic())?;
        shapes.iter().try_for_each(|&shape| engine.shape_mut(shape)?.set_density(1.0))?;
        let (mut view, push) = (engine.collider_mut(body)?, Vec3::Y * COUNT as f32);
        if is_impulse {
            view.apply_impulse(push)?
        } else {
            view.apply_force(push * 60.0)?
        }
        engine.step()?;
        assert_near_vec(engine.collider(body)?.linear_velocity(), Vec3::Y, 1e-3);
    }
    Ok(())
}

#[test]
fn a_body_that_is_put_to_sleep_after_an_edit_sleeps() -> TestResult {
    let mut engine = rapier();
    let (body, shapes) = row(&mut engine, Collider::new_dynamic())?;
    engine.shape_mut(shapes[0])?.set_density(5.0)?;
    engine.collider_mut(body)?.set_sleeping(true)?;
    engine.step()?;
    assert!(engine.collider(body)?.is_sleeping());
    Ok(())
}

#[test]
fn a_snapshot_between_an_edit_and_its_step_replays_exactly() -> TestResult {
    let mut engine = rapier();
    let (body, shapes) = row(&mut engine, Collider::new_dynamic().with_angular_velocity(Vec3::ONE))?;
    engine.shape_mut(shapes[0])?.set_density(90_000.0)?;
    let snapshot = engine.snapshot();
    let outcome = |engine: &mut Engine| {
        engine.collider_mut(body)?.apply_torque(Vec3::Z * 1e6)?;
        (0..5).try_for_each(|_| engine.step()).map(|()| engine.state_hash())
    };
    let original = outcome(&mut engine)?;
    for snapshot in [Snapshot::from_bytes(&snapshot.to_bytes())?, snapshot] {
        assert!(engine.restore(&snapshot)?.is_exact);
        assert_eq!(outcome(&mut engine)?, original);
    }
    Ok(())
}

#[test]
fn each_shape_has_its_own_overlaps_and_leaves_with_its_last_tag() -> TestResult {
    for mut engine in both() {
        let zone = ColliderShape::cuboid(Vec3::splat(200.0)).with_trigger(true);
        let zone = engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(zone))?;
        let (body, shapes) = row(&mut engine, Collider::new_kinematic())?;
        for (tag, &shape) in (100..).zip(&shapes) {
            engine.shape_mut(shape)?.set_tag(tag)?;
            assert!(engine.shape(shape)?.overlaps().iter().map(|other| other.entity).eq([zone]));
        }
        engine.validate()?;
        // The new shape takes the old one's slot, and must not get its pair.
        engine.collider_mut(body)?.remove_shape(shapes[3])?;
        let new = engine.collider_mut(body)?.add_shape(ColliderShape::sphere(1.0))?;
        engine.shape_mut(new)?.set_tag(1)?;
        assert_eq!(engine.shape(new)?.overlaps(), []);
        engine.destroy_entity(body)?;
        engine.step()?;
        assert!(engine.events().iter().map(|exit| exit.second.tag).eq(100..100 + COUNT as u64));
    }
    Ok(())
}
