//! Joints and their two ends.

use crate::support::*;

fn weight(game: &mut Game, y: f32) -> Entity {
    game.spawn((Collider::Dynamic, ball(), Mass::new(10.0), at(0.0, y, 0.0)))
}

#[test]
fn a_joint_waits_for_its_ends_and_outlasts_their_colliders() {
    let mut game = Game::rapier();
    let (hook, load) = (game.spawn(at(0.0, 3.0, 0.0)), game.spawn(Transform::IDENTITY));
    let joint = game.spawn((Joint::fixed(), JointBodies::between(load, hook)));
    game.steps(2);
    assert_eq!(game.physics().joint(joint).err(), Some(PhysicsError::NoJoint(joint)));
    game.entity(load).insert((Collider::Dynamic, ball(), Mass::new(10.0)));
    for _ in 0..2 {
        game.entity(hook).insert(Collider::Static);
        game.steps(30);
        near(game.physics().joint(joint).unwrap().load().force.y, 10.0 * G, 1.0);
        game.entity(hook).remove::<Collider>();
        game.steps(4);
        assert!(game.get::<Velocity>(load).linear.y < -0.5);
    }
    game.assert_no_fault();
}

#[test]
fn a_joint_whose_other_end_is_despawned_does_not_hold_on_to_the_world() {
    let mut game = Game::rapier();
    let (hook, load) = (game.spawn(Collider::Static), weight(&mut game, -2.0));
    game.entity(load).insert((Joint::fixed(), JointBodies::to(hook)));
    game.steps(50);
    game.entity(hook).despawn();
    game.steps(64);
    near(game.get::<Velocity>(load).linear.y, -G, 0.2);
}

#[test]
fn a_new_motor_does_not_move_the_zero_of_a_door() {
    let mut game = Game::rapier();
    let hinge = Joint::hinge(Vec3::Y).with_anchor(Vec3::X * -0.5).with_range(0.0, 1.5);
    let door = game.spawn((
        Collider::Dynamic,
        cube(),
        Mass::new(10.0),
        hinge.clone().with_velocity_motor(3.0, 500.0),
    ));
    game.steps(48);
    near(game.physics().joint(door).unwrap().angle(), 1.5, 0.02);
    game.entity(door).insert(hinge.with_velocity_motor(-1.0, 500.0));
    game.steps(32);
    game.edit::<Joint>(door).motors[0].target_velocity = -3.0;
    game.steps(48);
    close(game.position(door), Vec3::ZERO, 0.02);
}

#[test]
fn a_joint_breaks_once_and_can_be_mended() {
    let mut game = Game::rapier();
    let load = weight(&mut game, 0.0);
    let joint = game
        .spawn((Joint::fixed().with_break_force(50.0), JointBodies { body: Some(load), connected: None }));
    game.listen::<JointBroke>().taking_notes::<f32>();
    game.entity(joint).observe(|on: On<JointBroke>, mut notes: ResMut<Notes<f32>>| notes.0.push(on.force.y));
    game.steps(10);
    assert_eq!(game.heard::<JointBroke>().iter().map(|it| it.entity).collect::<Vec<_>>(), [joint]);
    near(game.notes::<f32>()[0], 10.0 * G, 2.0);
    assert!(!game.get::<Joint>(joint).is_enabled && game.position(load).y < -0.05);

    let mut mended = game.edit::<Joint>(joint);
    (mended.is_enabled, mended.break_force) = (true, None);
    game.steps(40);
    close(game.position(load), Vec3::ZERO, 0.01);
}

#[test]
fn a_joint_can_be_disabled_moved_to_another_body_and_removed() {
    let mut game = Game::rapier().weightless();
    let [a, b] = [weight(&mut game, 0.0), weight(&mut game, 5.0)];
    let joint = game.spawn((Joint::fixed(), JointBodies { body: Some(a), connected: None }));
    let moving = |game: &mut Game| {
        [a, b].into_iter().for_each(|it| game.edit::<Velocity>(it).linear = Vec3::X);
        game.steps(2);
        [a, b].map(|it| game.get::<Velocity>(it).linear.x > 0.5)
    };
    assert_eq!(moving(&mut game), [false, true]);
    game.entity(joint).insert(Disabled);
    assert_eq!(moving(&mut game), [true, true]);
    game.entity(joint).remove::<Disabled>().insert(JointBodies { body: Some(b), connected: None });
    assert_eq!(moving(&mut game), [true, false]);
    game.entity(joint).remove::<Joint>();
    assert_eq!(moving(&mut game), [true, true]);
}
