//! Edits of children that a step has moved, and changes of kind on the move.

use physics_core::prelude::*;
use physics_core::{ColliderMut, Snapshot};

use crate::dynamics::rig::*;
use crate::support::*;

fn mover(velocity: Vec3) -> Collider {
    Collider::new_kinematic().with_linear_velocity(velocity)
}

#[test]
fn aiming_a_child_or_restating_its_parent_leaves_its_motion_smooth() -> TestResult {
    let mut engine = lite();
    let frame = Transform::from_xyz(100.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(0.3));
    let level = engine.create_entity(frame)?;
    let player = engine.put(Vec3::ZERO, mover(Vec3::X * 3.0));
    engine.set_parent_in_place(player, Some(level))?;
    engine.update(0.5 * DT)?;
    for step in 0..30 {
        engine.update(DT)?;
        let place = engine.position(player);
        engine.set_rotation(player, Quat::from_rotation_y(step as f32))?;
        engine.set_transform(level, frame)?;
        assert_eq!(engine.position(player), place);
        assert_near(engine.interpolated_transform(player)?.position.x, 3.0 * DT * (step as f32 + 0.5), 1e-4);
    }
    Ok(())
}

#[test]
fn placing_a_tumbled_child_of_a_stretched_parent_keeps_its_size() -> TestResult {
    let mut engine = lite();
    let parent = engine.create_entity(Transform::IDENTITY.with_scale(Vec3::new(2.0, 1.0, 1.0)))?;
    let child = engine.put(Vec3::ZERO, Collider::new_kinematic().with_angular_velocity(Vec3::Z * 1.5));
    engine.set_parent(child, Some(parent))?;
    engine.run(1.0);
    engine.set_position(child, Vec3::ONE)?;
    engine.set_position(parent, Vec3::Y)?;
    let world = engine.world_transform(child)?;
    assert_eq!((world.position, world.scale), (Vec3::new(2.0, 2.0, 1.0), Vec3::new(2.0, 1.0, 1.0)));
    Ok(())
}

#[test]
fn a_rider_that_turns_kinematic_keeps_pace_with_its_parent() -> TestResult {
    for kind in [ColliderKind::Static, ColliderKind::Dynamic] {
        let mut engine = weightless();
        let (platform, rider) =
            (engine.put(Vec3::ZERO, mover(Vec3::X)), engine.put(Vec3::Y, Collider::new(kind)));
        engine.set_parent(rider, Some(platform))?;
        if kind == ColliderKind::Dynamic {
            engine.edit(rider).set_linear_velocity(Vec3::X)?;
        }
        engine.run(0.2);
        engine.edit(rider).set_kind(ColliderKind::Kinematic)?;
        engine.run(1.0);
        assert_near_vec(engine.transform(rider)?.position, Vec3::Y, 1e-3);
    }
    Ok(())
}

#[test]
fn a_throw_adds_to_the_motion_of_the_hand() -> TestResult {
    let mut engine = weightless();
    let (hand, ball) = (engine.put(Vec3::ZERO, mover(Vec3::X)), engine.put(Vec3::Y, mover(Vec3::ZERO)));
    engine.set_parent(ball, Some(hand))?;
    engine.run(0.2);
    engine.edit(ball).set_linear_velocity(Vec3::Z * 9.0)?;
    engine.edit(ball).set_kind(ColliderKind::Dynamic)?;
    assert_near_vec(engine.velocity(ball), Vec3::new(1.0, 0.0, 9.0), 1e-3);
    Ok(())
}

#[test]
fn what_has_been_stopped_is_dropped_at_rest() -> TestResult {
    let stops: [fn(&mut ColliderMut<'_>) -> TestResult; 2] =
        [|it| it.set_linear_velocity(Vec3::ZERO), |it| it.set_kind(ColliderKind::Static)];
    for stop in stops {
        let mut engine = weightless();
        let load = engine.put(Vec3::ZERO, mover(Vec3::X));
        engine.run(0.2);
        stop(&mut engine.edit(load))?;
        engine.restore(&Snapshot::from_json(engine.snapshot().to_json())?)?;
        engine.edit(load).set_kind(ColliderKind::Dynamic)?;
        assert_eq!(engine.velocity(load), Vec3::ZERO);
    }
    Ok(())
}

#[test]
fn what_a_moving_hand_picks_up_follows_it_and_is_put_down_at_rest() -> TestResult {
    let mut engine = weightless();
    let (hand, load) = (engine.put(Vec3::ZERO, mover(Vec3::X * 3.0)), engine.put(Vec3::Y, body(cube())));
    engine.run(0.2);
    engine.set_parent_in_place(load, Some(hand))?;
    engine.edit(load).set_kind(ColliderKind::Kinematic)?;
    let grip = engine.transform(load)?.position;
    engine.run(1.0);
    assert_near_vec(engine.transform(load)?.position, grip, 1e-4);

    let carrying = engine.snapshot();
    engine.edit(hand).set_linear_velocity(Vec3::ZERO)?;
    engine.edit(load).set_kind(ColliderKind::Dynamic)?;
    assert_eq!(engine.velocity(load), Vec3::ZERO);

    // Let go on the move, it flies on.
    engine.restore(&carrying)?;
    engine.set_parent_in_place(load, None)?;
    engine.edit(load).set_kind(ColliderKind::Dynamic)?;
    assert_near_vec(engine.velocity(load), Vec3::X * 3.0, 1e-3);
    Ok(())
}

#[test]
fn each_link_of_a_chain_adds_its_velocity_to_those_above() -> TestResult {
    for mut engine in both() {
        let (mut links, mut parent) = (Vec::new(), None);
        for place in 0..30 {
            // Every third link has no motion of its own.
            let speed = if place % 3 == 2 { 0.0 } else { 60.0 };
            let link = engine.spawn(
                Transform::IDENTITY,
                Collider::new_kinematic().with_linear_velocity(Vec3::Y * speed),
            )?;
            engine.set_parent(link, parent.replace(link))?;
            links.push(link);
        }
        engine.step()?;
        for (above, link) in (1..).zip(links) {
            assert_near(engine.world_transform(link)?.position.y, (above - above / 3) as f32, 1e-4);
        }
    }
    Ok(())
}
