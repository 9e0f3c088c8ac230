//! Children, scale and changes of parent.

use crate::support::*;

#[test]
fn child_shapes_make_one_body() {
    let mut game = Game::rapier().weightless();
    let body = game.spawn((Collider::Dynamic, Transform::from_scale(Vec3::splat(2.0))));
    let arm = game.spawn((ChildOf(body), at(3.0, 0.0, 0.0)));
    let far = game.spawn((ChildOf(arm), cube(), at(1.0, 0.0, 0.0).with_scale(Vec3::new(3.0, 1.0, 1.0))));
    game.spawn((ChildOf(body), cube()));
    let weigh = |game: &mut Game| {
        let physics = game.physics();
        let collider = physics.collider(body).unwrap();
        (collider.mass().round(), collider.center_of_mass().x)
    };
    assert_eq!(weigh(&mut game), (32_000.0, 6.0));
    game.edit::<Transform>(arm).translation.x = 1.0;
    assert_eq!(weigh(&mut game), (32_000.0, 3.0));
    game.entity(arm).insert(Disabled);
    assert_eq!(weigh(&mut game), (8000.0, 0.0));
    game.entity(arm).remove::<Disabled>();
    assert_eq!(weigh(&mut game), (32_000.0, 3.0));
    game.entity(far).despawn();
    assert_eq!(weigh(&mut game), (8000.0, 0.0));
}

#[test]
fn a_shape_goes_to_the_nearest_collider_as_those_come_and_go() {
    let mut game = Game::lite();
    let top = game.spawn(at(0.0, 1.0, 0.0));
    let middle = game.spawn((ChildOf(top), at(0.0, 1.0, 0.0)));
    let shape = game.spawn((ChildOf(middle), cube()));
    let assert_owner = |game: &mut Game, owner| {
        let hit = game.ray(Vec3::Y * 9.0, Dir3::NEG_Y).unwrap();
        assert_eq!((hit.entity, hit.shape, hit.point.y), (owner, shape, 2.5));
        assert_eq!(
            game.physics().engine().statistics().colliders,
            game.world_mut().query::<&Collider>().iter(game.world()).count().max(1)
        );
    };
    assert_owner(&mut game, shape);
    for owner in [top, middle, shape] {
        game.entity(owner).insert(Collider::Kinematic);
        assert_owner(&mut game, owner);
    }
    for (old, owner) in [(shape, middle), (middle, top), (top, shape)] {
        game.entity(old).remove::<Collider>();
        assert_owner(&mut game, owner);
    }
    game.entity(shape).remove::<ColliderShape>();
    assert_eq!(game.physics().engine().entity_count(), 0);
}

#[test]
fn a_ball_that_undoes_its_parents_stretch_stays_as_it_is() {
    let mut game = Game::lite();
    let stretch = Vec3::new(4.0, 0.5, 1.0);
    let body = game.spawn((Collider::Kinematic, Transform::from_scale(stretch)));
    game.spawn((ChildOf(body), ball(), at(0.0, 2.0, 0.0).with_scale(stretch.recip())));
    near(game.top(0.0, 0.0).unwrap(), 1.5, 1e-4);
}

#[test]
fn a_scale_of_zero_switches_a_shape_off_and_a_negative_one_mirrors() {
    let mut game = Game::lite();
    let body = game.spawn(Collider::Kinematic);
    let shape = game.spawn((ChildOf(body), cube().with_position(Vec3::X * 3.0)));
    for scaled in [body, shape] {
        for (x, expected) in [(0.0, [None, None]), (-1.0, [Some(0.5), None]), (1.0, [None, Some(0.5)])] {
            game.edit::<Transform>(scaled).scale.x = x;
            assert_eq!([game.top(-3.0, 0.0), game.top(3.0, 0.0)], expected);
        }
    }
    game.assert_no_fault();
}

#[test]
fn a_body_can_be_picked_up_and_thrown() {
    let mut game = Game::rapier().weightless();
    let hand = game.spawn((
        Collider::Kinematic,
        Velocity::linear(Vec3::X),
        Transform::from_rotation(Quat::from_rotation_y(1.0)),
    ));
    let stone = game.spawn((Collider::Dynamic, ball(), at(0.0, 0.0, 2.0)));
    game.steps(1);
    game.entity(stone).insert(Collider::Kinematic).set_parent_in_place(hand);
    game.steps(64);
    close(game.get::<GlobalTransform>(stone).translation(), Vec3::new(1.0, 0.0, 2.0), 1e-3);
    game.entity(stone).remove_parent_in_place().insert((Collider::Dynamic, Velocity::linear(Vec3::Y)));
    game.entity(hand).despawn();
    game.steps(64);
    close(game.position(stone), Vec3::new(1.0, 1.0, 2.0), 1e-3);
}

#[test]
fn a_body_that_is_let_go_keeps_the_motion_of_the_hand() {
    let mut game = Game::rapier().weightless();
    let hand = game.spawn((Collider::Kinematic, Velocity::linear(Vec3::X)));
    let stone = game.spawn((ChildOf(hand), Collider::Kinematic, ball(), at(0.0, 0.0, 2.0)));
    game.steps(2);
    game.entity(stone).remove_parent_in_place().insert(Collider::Dynamic);
    game.steps(1);
    close(game.get::<Velocity>(stone).linear, Vec3::X, 1e-3);
}

#[test]
fn a_parent_and_its_child_can_swap_places_in_one_frame() {
    let mut game = Game::lite();
    let a = game.spawn((Collider::Kinematic, cube(), at(5.0, 0.0, 0.0)));
    let b = game.spawn((Collider::Kinematic, cube(), at(0.0, 0.0, 5.0), ChildOf(a)));
    game.steps(1);
    game.entity(b).remove::<ChildOf>().add_child(a);
    assert_eq!(game.ray(Vec3::new(0.0, 0.0, 5.0), Dir3::Y).map(|it| it.entity), Some(b));
    assert_eq!(game.ray(Vec3::new(5.0, 0.0, 5.0), Dir3::Y).map(|it| it.entity), Some(a));
    game.assert_no_fault();
}

#[test]
fn bevys_primitives_become_shapes_of_their_size() {
    let shapes: [(ColliderShape, f32); 5] = [
        (Sphere::new(0.7).into(), 0.7),
        (Cuboid::new(1.0, 3.0, 1.0).into(), 1.5),
        (Capsule3d::new(0.5, 2.0).into(), 1.5),
        (Cylinder::new(0.5, 4.0).into(), 2.0),
        (Cone { radius: 0.5, height: 5.0 }.into(), 2.5),
    ];
    let mut game = Game::lite();
    let entity = game.spawn(());
    for (shape, top) in shapes {
        game.entity(entity).insert(shape);
        near(game.top(0.0, 0.0).unwrap(), top, 1e-2);
    }
}
