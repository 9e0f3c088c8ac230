//! Ground and walls that move, and how a move shows in the next step.

use super::*;

fn platform(engine: &mut Engine, kind: ColliderKind) -> Entity {
    let deck = ColliderShape::cuboid(Vec3::new(8.0, 0.5, 8.0)).with_position(Vec3::Y * -0.25);
    engine.spawn(Transform::IDENTITY, Collider::new(kind).with_shape(deck).with_gravity_scale(0.0)).unwrap()
}

#[test]
fn it_rides_a_platform_however_that_is_moved() -> TestResult {
    let velocity = Vec3::new(3.0, -4.0, 1.0);
    for way in ["velocity", "move_to", "parent", "parent of both"] {
        for mut engine in both() {
            let deck = platform(&mut engine, ColliderKind::Kinematic);
            let walker = walker_at(&mut engine, 1.0, 0.0, 0.0);
            let mover = if way.starts_with("parent") {
                engine.spawn(Transform::IDENTITY, Collider::new_kinematic())?
            } else {
                deck
            };
            engine.set_parent(deck, Some(mover).filter(|&mover| mover != deck))?;
            engine.set_parent(walker, Some(mover).filter(|_| way == "parent of both"))?;
            engine.collider_mut(mover)?.set_linear_velocity(velocity)?;
            for step in 1..=60_u8 {
                if way == "move_to" {
                    engine.collider_mut(mover)?.move_to(velocity * DT * f32::from(step), Quat::IDENTITY)?;
                }
                assert_smooth(&walk(&mut engine, walker, Vec3::Z, 1), Vec3::Z);
            }
            assert_near_vec(position(&engine, walker), velocity + Vec3::new(1.0, 0.0, 1.0), 0.005);
            assert_near_vec(engine.character(walker)?.ground_velocity(), velocity, 0.01);
        }
    }
    Ok(())
}

#[test]
fn a_jump_on_a_moving_platform_lands_where_it_began() -> TestResult {
    for mut engine in both() {
        let deck = platform(&mut engine, ColliderKind::Kinematic);
        engine.collider_mut(deck)?.set_linear_velocity(Vec3::new(3.0, 1.0, 0.0))?;
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        walk(&mut engine, walker, Vec3::ZERO, 5);
        assert!(engine.character_mut(walker)?.jump(4.0)?);
        assert!(!walk(&mut engine, walker, Vec3::ZERO, 70)[30].is_grounded());
        assert_near_vec(position(&engine, walker), position(&engine, deck), 0.005);
    }
    Ok(())
}

#[test]
fn a_wall_holds_it_while_its_platform_moves_on_and_a_moving_wall_shoves_it() -> TestResult {
    for mut engine in both() {
        let deck = platform(&mut engine, ColliderKind::Kinematic);
        engine.collider_mut(deck)?.set_linear_velocity(Vec3::X * 2.0)?;
        let wall = block(&mut engine, [1.0, 0.1, -3.0], [1.1, 3.0, 3.0]);
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        walk(&mut engine, walker, Vec3::ZERO, 60);
        assert_near_vec(position(&engine, walker), Vec3::X * 0.7, 0.005);

        engine.collider_mut(deck)?.set_linear_velocity(Vec3::ZERO)?;
        engine.collider_mut(wall)?.set_kind(ColliderKind::Kinematic)?;
        engine.collider_mut(wall)?.set_linear_velocity(Vec3::X * -2.0)?;
        walk(&mut engine, walker, Vec3::ZERO, 31);
        assert_near_vec(position(&engine, walker), Vec3::X * -0.3, 0.005);
    }
    Ok(())
}

#[test]
fn a_press_reports_it_stuck_and_does_not_force_it_through_a_thin_floor() -> TestResult {
    for mut engine in both() {
        place(&mut engine, Vec3::ZERO, Quat::IDENTITY, grid(4, 10.0, |_, _| 0.0));
        let press = block(&mut engine, [-9.0, 2.0, -9.0], [9.0, 9.0, 9.0]);
        engine.collider_mut(press)?.set_kind(ColliderKind::Kinematic)?;
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        for (speed, is_stuck) in [(-1.0, true), (1.0, false)] {
            engine.collider_mut(press)?.set_linear_velocity(Vec3::Y * speed)?;
            assert_eq!(walk(&mut engine, walker, Vec3::ZERO, 90)[89].is_stuck, is_stuck);
            assert_near_vec(position(&engine, walker), Vec3::ZERO, 0.03);
        }
    }
    Ok(())
}

#[test]
fn a_trigger_sees_a_rider_in_the_step_that_carries_it_there() -> TestResult {
    for mut engine in both() {
        let deck = platform(&mut engine, ColliderKind::Kinematic);
        place(
            &mut engine,
            Vec3::new(3.0, 1.0, 0.0),
            Quat::IDENTITY,
            ColliderShape::sphere(0.1).with_trigger(true),
        );
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        engine.collider_mut(deck)?.move_to(Vec3::X * 3.0, Quat::IDENTITY)?;
        walk(&mut engine, walker, Vec3::ZERO, 1);
        assert!(engine.events().iter().any(|event| event.other(walker).is_some()));
    }
    Ok(())
}

#[test]
fn a_move_is_interpolated_and_listed_with_its_children_and_a_teleport_is_not() -> TestResult {
    for mut engine in both() {
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        let camera = engine.create_entity(Transform::from_xyz(0.0, 1.7, 0.0))?;
        engine.set_parent(camera, Some(walker))?;
        let stride = |engine: &mut Engine| engine.character_mut(walker)?.move_by(Vec3::X).map(drop);
        engine.update_with(1.25 * DT, |engine| {
            stride(engine)?;
            engine.set_rotation(walker, Quat::from_rotation_y(1.0))
        })?;
        assert_near_vec(engine.interpolated_transform(walker)?.position, Vec3::X * 0.25, 1e-4);
        assert_near_vec(engine.interpolated_transform(camera)?.position, Vec3::new(0.25, 1.7, 0.0), 1e-4);
        assert_eq!(engine.moved_entities(), [walker, camera]);
        assert_near_vec(engine.collider(walker)?.velocity_at_point(Vec3::X), Vec3::X * 60.0, 1e-2);

        engine.update_with(DT, |engine| {
            stride(engine)?;
            engine.set_position(walker, Vec3::Z * 9.0)
        })?;
        assert_eq!(engine.interpolated_transform(walker)?.position, Vec3::Z * 9.0);
        assert_eq!(engine.moved_entities(), []);
    }
    Ok(())
}

#[test]
fn a_continuous_character_sets_off_a_trigger_that_it_dashes_across() -> TestResult {
    for mut engine in both() {
        let sheet = ColliderShape::cuboid(Vec3::new(0.04, 5.0, 5.0)).with_trigger(true);
        place(&mut engine, Vec3::X * 2.0, Quat::IDENTITY, sheet);
        let walker = walker_at(&mut engine, 0.0, 0.0, 0.0);
        engine.collider_mut(walker)?.set_continuous(true)?;
        engine.character_mut(walker)?.move_by(Vec3::X * 4.0)?;
        engine.step()?;
        let kinds: Vec<_> = engine.events().iter().map(|event| event.kind).collect();
        assert_eq!(kinds, [EventKind::TriggerEnter, EventKind::TriggerExit]);
    }
    Ok(())
}
